import type { AxisStep, Binary, Call, Expression, Literal, SourceSpan } from "../../../html/xpath/ast.ts";
import { parseXPath } from "../../../html/xpath/parser.ts";
import { XPathError } from "../../../html/xpath/scanner.ts";
import { type RenderQuery, VISIBLE } from "../rendering.ts";
import type { Extension, OXExpression, OXStep, Selector } from "../syntax/ast.ts";
import type { Variables } from "../syntax/variables.ts";

const IS_FIELD = parseXPath("self::input or self::select or self::textarea or self::button");
const IS_VISIBLE = parseXPath("is-visible()");
const IS_NO_PROBE = parseXPath("not(contains(name(), ' '))");
/** A number as XPath would print it, so that `007` stays a text. */
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d*[1-9])?$/;

export const text = (value: string, { from, to }: SourceSpan): Literal => ({ kind: "literal", value, from, to });
export const call = (name: string, args: Expression[], { from, to }: SourceSpan): Call => ({
  kind: "call",
  name,
  args,
  from,
  to,
});

/** Says the pure parts of OXPath in XPath, and notes what they need to know of a rendered page. */
export class Lowering {
  readonly probes = new Set<RenderQuery>();
  readonly #variables: Variables;

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  readonly expression = (node: OXExpression): Expression => {
    switch (node.kind) {
      case "literal":
        return text(this.#variables.fill(node.value, node.from), node);
      case "number":
        return node;
      case "variable": {
        const value = this.#variables.value(node);
        return PLAIN_NUMBER.test(value) ? { ...node, kind: "number", value: Number(value) } : text(value, node);
      }
      case "selector":
        return selectorTest(node);
      case "negation":
        return { ...node, operand: this.expression(node.operand) };
      case "binary":
        return lowerBinary({ ...node, left: this.expression(node.left), right: this.expression(node.right) });
      case "call":
        return this.#call(node);
      case "path": {
        const start = typeof node.start === "string" ? node.start : this.expression(node.start);
        return { ...node, start, predicates: node.predicates.map(this.expression), steps: node.steps.map(this.step) };
      }
      default:
        throw new XPathError(`this ${node.kind} cannot stand here`, node.from);
    }
  };

  readonly step = (step: OXStep): AxisStep => {
    if (step.kind !== "step" && step.kind !== "style") throw new XPathError("expected a step", step.from);
    const predicates = step.predicates.map(this.expression);
    if (step.kind === "style") return { ...this.#probe(`style ${step.property}`, step), predicates };
    const { axis, test } = step;
    if (test === "field()") this.probes.add(VISIBLE);
    if (test.endsWith("field()")) {
      return { ...step, test: "*", predicates: [IS_FIELD, ...(test === "field()" ? [IS_VISIBLE] : []), ...predicates] };
    }
    if (axis === "attribute" && /[*(]/.test(test)) predicates.unshift(IS_NO_PROBE);
    // Wrappers copied from a browser's inspector spell names in capitals.
    return { ...step, test: test === test.toUpperCase() ? test.toLowerCase() : test, predicates };
  };

  #call(node: Call<Extension>): Expression {
    const args = node.args.map(this.expression);
    if (/^is-(?:in)?visible$/.test(node.name)) this.probes.add(VISIBLE);
    if (node.name !== "dom-property") return { ...node, args };
    const [name] = args;
    if (args.length !== 1 || name.kind !== "literal")
      throw new XPathError("dom-property() takes a name in quotes", node.from);
    return call("string", [relativePath([this.#probe(`property ${name.value}`, node)], node)], node);
  }

  #probe(probe: RenderQuery, span: SourceSpan): AxisStep {
    this.probes.add(probe);
    return attribute(probe, span);
  }
}

function relativePath(steps: AxisStep[], { from, to }: SourceSpan): Expression {
  return { kind: "path", start: "context", predicates: [], steps, from, to };
}

function attribute(test: string, { from, to }: SourceSpan): AxisStep {
  return { kind: "step", axis: "attribute", test, predicates: [], from, to };
}

function selectorTest(selector: Selector): Expression {
  const [name, operator] = selector.sign === "." ? ["class", "~="] : ["id", "="];
  const left = relativePath([attribute(name, selector)], selector);
  return lowerBinary({ ...selector, kind: "binary", operator, left, right: text(selector.name, selector) });
}

export function lowerBinary(node: Binary): Expression {
  const { operator, left, right } = node;
  if (operator === "#=") return call("contains", [left, right], node);
  if (operator !== "~=") return node;
  const padded = (inner: Expression): Expression =>
    inner.kind === "literal"
      ? text(` ${inner.value} `, node)
      : call("concat", [text(" ", node), inner, text(" ", node)], node);
  return call("contains", [padded(call("normalize-space", [left], node)), padded(right)], node);
}
