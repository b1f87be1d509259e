// The syntax tree of XPath 1.0. `X` stands for the nodes that a dialect adds, wherever an expression or a step can be.

/** Where a node was written: offsets into the source, the end excluded. */
export interface SourceSpan {
  from: number;
  to: number;
}

export type Expression<X = never> = Literal | NumberLiteral | Call<X> | Negation<X> | Binary<X> | Path<X> | X;

export interface Literal extends SourceSpan {
  kind: "literal";
  value: string;
}

export interface NumberLiteral extends SourceSpan {
  kind: "number";
  value: number;
}

export interface Call<X = never> extends SourceSpan {
  kind: "call";
  name: string;
  args: Expression<X>[];
}

export interface Negation<X = never> extends SourceSpan {
  kind: "negation";
  operand: Expression<X>;
}

export interface Binary<X = never> extends SourceSpan {
  kind: "binary";
  operator: string;
  left: Expression<X>;
  right: Expression<X>;
}

export interface Path<X = never> extends SourceSpan {
  kind: "path";
  start: "root" | "context" | Expression<X>;
  /** The predicates on a start that is an expression, as in `(//h1)[1]`. */
  predicates: Expression<X>[];
  /** `//` is a step of its own, `descendant-or-self::node()`. */
  steps: (AxisStep<X> | X)[];
}

export interface AxisStep<X = never> extends SourceSpan {
  kind: "step";
  axis: Axis;
  /** As written: a name, `*`, or a node type such as `text()`. */
  test: string;
  predicates: Expression<X>[];
}

export const AXES = [
  "ancestor",
  "ancestor-or-self",
  "attribute",
  "child",
  "descendant",
  "descendant-or-self",
  "following",
  "following-sibling",
  "namespace",
  "parent",
  "preceding",
  "preceding-sibling",
  "self",
] as const;

export type Axis = (typeof AXES)[number];

/** The binary operators, from the loosest to the tightest. Negation and then `|` bind tighter still. */
export const OPERATORS: readonly (readonly string[])[] = [
  ["or"],
  ["and"],
  ["=", "!="],
  ["<=", "<", ">=", ">"],
  ["+", "-"],
  ["*", "div", "mod"],
];

/** The step that `//` abbreviates. */
export const GAP: Omit<AxisStep, keyof SourceSpan> = {
  kind: "step",
  axis: "descendant-or-self",
  test: "node()",
  predicates: [],
};

export function isGap({ axis, test, predicates }: AxisStep): boolean {
  return axis === GAP.axis && test === GAP.test && predicates.length === 0;
}
