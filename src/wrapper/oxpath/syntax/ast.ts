// What OXPath adds to XPath's syntax tree.
import { type AxisStep, type Expression, OPERATORS, type Path, type SourceSpan } from "../../../html/xpath/ast.ts";

export type Extension = Variable | Doc | Marker | Optional | Selector | Action | Star | Style;

/** In a string, variables stand as they were written. */
export type OXExpression = Expression<Extension>;
export type OXPath = Path<Extension>;
export type OXStep = AxisStep<Extension> | Extension;
export type OXNode = OXExpression | OXStep;

export interface Variable extends SourceSpan {
  kind: "variable";
  name: string;
}

export type NumericArgument = number | Variable;

export interface Doc extends SourceSpan {
  kind: "doc";
  url: string;
  wait?: NumericArgument;
}

/** `:<name>` makes a record and `:<name=value>` a value. Like the next two, it stands among a step's predicates. */
export interface Marker extends SourceSpan {
  kind: "marker";
  name: string;
  /** The RDF types in `:<name(type)>`, which change nothing in our output. */
  types: string[];
  value?: OXExpression;
  /** Everything between the `=` and the `>`. */
  valueSpan?: SourceSpan;
}

/** `[? condition]` */
export interface Optional extends SourceSpan {
  kind: "optional";
  condition: OXExpression;
}

/** `.class` or `#id` */
export interface Selector extends SourceSpan {
  kind: "selector";
  sign: "." | "#";
  name: string;
}

export const KEYWORDS = [
  "click",
  "nextclick",
  "clkwithchange",
  "dblclick",
  "pressenter",
  "submit",
  "check",
  "uncheck",
  "focus",
  "mouseover",
  "mouseenter",
  "mousemove",
  "mouseout",
  "mousedown",
  "mouseup",
] as const;

export type Keyword = (typeof KEYWORDS)[number];

/** A keyword, a text to type or pick, or the index of an option. */
export type Gesture = { keyword: Keyword } | { text: string } | { index: number };

export interface Action extends SourceSpan {
  kind: "action";
  gesture: Gesture | Variable;
  wait?: NumericArgument;
  /** With a trailing slash, the path goes on from the root of the page that results. */
  absolute: boolean;
  predicates: OXExpression[];
}

export interface Star extends SourceSpan {
  kind: "star";
  path: OXPath;
  least?: NumericArgument;
  most?: NumericArgument;
  predicates: OXExpression[];
}

/** `style::property` */
export interface Style extends SourceSpan {
  kind: "style";
  property: string;
  predicates: OXExpression[];
}

export const OX_OPERATORS = OPERATORS.map((level) => (level.includes("=") ? [...level, "~=", "#="] : level));

/** The level of the loosest operators that a marker's value can hold bare: a `>` would end the marker. */
export const VALUE_LEVEL = OPERATORS.findIndex((level) => level.includes("+"));

/** A node's parts, in the order that they are written in. */
export function partsOf(node: OXNode): OXNode[] {
  switch (node.kind) {
    case "call":
      return node.args;
    case "negation":
      return [node.operand];
    case "binary":
      return [node.left, node.right];
    case "path":
      return [...(typeof node.start === "string" ? [] : [node.start]), ...node.predicates, ...node.steps];
    case "marker":
      return node.value ? [node.value] : [];
    case "optional":
      return [node.condition];
    case "star":
      return [node.path, ...node.predicates];
    default:
      return "predicates" in node ? node.predicates : [];
  }
}

export function allNodes(node: OXNode): OXNode[] {
  return [node, ...partsOf(node).flatMap(allNodes)];
}

export function contains(node: OXNode, kinds: readonly OXNode["kind"][]): boolean {
  return kinds.includes(node.kind) || partsOf(node).some((part) => contains(part, kinds));
}

/** Whether a node can be said in XPath: it extracts nothing, does nothing and repeats nothing. */
export function isPure(node: OXNode): boolean {
  return !contains(node, ["marker", "optional", "action", "doc", "star"]);
}
