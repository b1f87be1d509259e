import { inOrder } from "./items.ts";
import {
  asBoolean,
  asNumber,
  asString,
  type Compiled,
  combined,
  type Evaluate,
  mapped,
  type NodeSet,
  oncePerPage,
  stringToNumber,
} from "./values.ts";

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  div: (a, b) => a / b,
  mod: (a, b) => a % b,
};

type Scalar = string | number | boolean;

const COMPARISONS: Record<string, (a: Scalar, b: Scalar) => boolean> = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function union(left: NodeSet, right: NodeSet): NodeSet {
  return {
    type: "nodes",
    fixed: left.fixed && right.fixed,
    run: combined(left.run, right.run, (a, b) => inOrder(a.concat(b))),
  };
}

export function operation(operator: string, left: Compiled, right: Compiled): Compiled {
  if (operator in ARITHMETIC) {
    return { type: "number", run: combined(asNumber(left), asNumber(right), ARITHMETIC[operator]) };
  }
  if (operator in COMPARISONS) return { type: "boolean", run: comparison(operator, left, right) };
  const [first, second] = [asBoolean(left), asBoolean(right)];
  const decisive = operator === "or";
  return {
    type: "boolean",
    run: (index, item, position, size) =>
      first(index, item, position, size) === decisive ? decisive : second(index, item, position, size),
  };
}

/** Section 3.4 of the recommendation: a node-set compares true if any of its nodes does. */
function comparison(operator: string, left: Compiled, right: Compiled): Evaluate<boolean> {
  const holds = COMPARISONS[operator];
  const has = (type: Compiled["type"]): boolean => left.type === type || right.type === type;
  const equality = operator === "=" || operator === "!=";
  if (has("boolean") && (equality || has("nodes"))) return combined(asBoolean(left), asBoolean(right), holds);
  const numeric = !equality || has("number");
  const scalar: (value: Compiled) => Evaluate<Scalar> = numeric ? asNumber : asString;
  if (!has("nodes")) return combined(scalar(left), scalar(right), holds);
  const scalars = (value: Compiled): Evaluate<Scalar[]> =>
    value.type === "nodes"
      ? mapped(value.run, (items, index) =>
          items.map((item) => (numeric ? stringToNumber(index.stringValue(item)) : index.stringValue(item))),
        )
      : mapped(scalar(value), (one) => [one]);
  // The side that stays the same is prepared once, as a test for the values of the other.
  const [still, other] = isFixed(left) ? [left, right] : [right, left];
  const compare = still === right ? holds : (a: Scalar, b: Scalar): boolean => holds(b, a);
  const test = mapped(scalars(still), (values): ((value: Scalar) => boolean) => {
    if (operator === "=" && values.length > 1) {
      const known = new Set(values);
      return (value) => known.has(value) && !Number.isNaN(value);
    }
    const rivals = values.length > 2 ? extremes(values) : values;
    return (value) => rivals.some((rival) => compare(value, rival));
  });
  return combined(scalars(other), isFixed(still) ? oncePerPage(test) : test, (values, passes) => values.some(passes));
}

function isFixed(value: Compiled): boolean {
  return value.type === "nodes" && value.fixed === true;
}

/** If any of some values differs from, exceeds or is under another, then their least, their greatest or NaN does. */
function extremes(values: Scalar[]): Scalar[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort((a, b) => (a < b ? -1 : a > b ? 1 : 0));
  return [...sorted.slice(0, 1), ...sorted.slice(-1), ...(sorted.length < values.length ? [Number.NaN] : [])];
}
