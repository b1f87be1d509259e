// Learned rules are built here as syntax trees and printed once, so no text from a page can break their syntax.
import { type Axis, type AxisStep, type Expression, GAP, type Path } from "./ast.ts";
import { parseXPath } from "./parser.ts";
import { XPathPrinter } from "./printer.ts";

/** A step stands for the path of that step alone, a string for a literal, and a number for itself. */
export type Operand = Expression | AxisStep | string | number;

/** A built node was written nowhere. */
const SPAN = { from: 0, to: 0 };
/** Any other name, such as `fb:like` or `@click`, would be taken for a namespace or for syntax. */
const PLAIN_NAME = /^[a-z_][\w-]*$/i;

function operand(given: Operand): Expression {
  if (typeof given === "string") return { kind: "literal", value: given, ...SPAN };
  if (typeof given === "number") return { kind: "number", value: given, ...SPAN };
  return given.kind === "step" ? relative(given) : given;
}

function step(axis: Axis, test: string): AxisStep {
  return { kind: "step", axis, test, predicates: [], ...SPAN };
}

function named(axis: Axis, name: string): AxisStep {
  return PLAIN_NAME.test(name) ? step(axis, name) : where(step(axis, "*"), equals(call("name"), name));
}

/** `*` */
export const ANY_ELEMENT = step("child", "*");
/** `node()` */
export const ANY_NODE = step("child", "node()");
/** `text()` */
export const ANY_TEXT = step("child", "text()");
/** `.` */
export const SELF = step("self", "node()");
/** `..` */
export const PARENT = step("parent", "node()");
/** The `//` between two steps. */
export const ANY_DEPTH: AxisStep = { ...GAP, ...SPAN };
/** `normalize-space()`. As a predicate, it holds for a node that is not blank. */
export const OWN_TEXT = call("normalize-space");

/** The children with this tag. */
export function element(tag: string): AxisStep {
  return named("child", tag);
}

export function attribute(name: string): AxisStep {
  return named("attribute", name);
}

/** The same test and predicates on another axis. */
export function along(axis: Axis, given: AxisStep): AxisStep {
  return { ...given, axis };
}

/** The step with further predicates. A number is a position. */
export function where(given: AxisStep, ...predicates: Operand[]): AxisStep {
  return { ...given, predicates: [...given.predicates, ...predicates.map(operand)] };
}

/** `a/b`, or `.` without steps. */
export function relative(...steps: AxisStep[]): Path {
  return { kind: "path", start: "context", predicates: [], steps: steps.length > 0 ? steps : [SELF], ...SPAN };
}

/** `/a/b` */
export function absolute(...steps: AxisStep[]): Path {
  return { kind: "path", start: "root", predicates: [], steps, ...SPAN };
}

/** `//a/b` */
export function anywhere(...steps: AxisStep[]): Path {
  return absolute(ANY_DEPTH, ...steps);
}

/** Further steps from the nodes that an expression selects. */
export function extend(start: Expression, ...steps: AxisStep[]): Path {
  if (start.kind === "path") return { ...start, steps: [...start.steps, ...steps] };
  return { kind: "path", start, predicates: [], steps, ...SPAN };
}

/** `(start)[predicate]`, where a position counts among all the selected nodes. */
export function among(start: Expression, ...predicates: Operand[]): Path {
  return { kind: "path", start, predicates: predicates.map(operand), steps: [], ...SPAN };
}

export function call(name: string, ...args: Operand[]): Expression {
  return { kind: "call", name, args: args.map(operand), ...SPAN };
}

type Operator = "or" | "and" | "=" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "div" | "mod" | "|";

/** The operands with the operator between them; a lone operand as it is. */
export function infix(operator: Operator, ...operands: Operand[]): Expression {
  return operands.map(operand).reduce((left, right) => ({ kind: "binary", operator, left, right, ...SPAN }));
}

export function equals(left: Operand, right: Operand): Expression {
  return infix("=", left, right);
}

export function not(condition: Operand): Expression {
  return call("not", condition);
}

/** `@name='value'` */
export function attributeIs(name: string, value: string): Expression {
  return equals(attribute(name), value);
}

/** One of an element's classes, as `stableClasses` gives it. `alone` says that it is the whole attribute. */
export function classIs(name: string, alone = false): Expression {
  if (name.endsWith("__")) return call("contains", attribute("class"), name);
  if (alone) return attributeIs("class", name);
  return call("contains", call("concat", " ", call("normalize-space", attribute("class")), " "), ` ${name} `);
}

/** Rules are long, and people write them without spaces. */
class RulePrinter extends XPathPrinter {
  protected override readonly comma = ",";

  protected override operator(operator: string): string {
    return ["=", "!=", "+"].includes(operator) ? operator : super.operator(operator);
  }
}

const printer = new RulePrinter();

/** The text of a rule. It also serves as a key for the tree. */
export function printXPath(tree: Operand): string {
  return printer.expression(operand(tree));
}

/** The rule that selects what any of these rules does. */
export function unionOf(xpaths: readonly string[]): string {
  return printXPath(infix("|", ...xpaths.map(parseXPath)));
}
