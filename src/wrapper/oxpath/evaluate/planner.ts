// Compiles OXPath's expressions. Whatever is pure goes to the XPath compiler whole.
import type { Binary, Call, Expression, SourceSpan } from "../../../html/xpath/ast.ts";
import { Compiler } from "../../../html/xpath/compile.ts";
import { indexOf } from "../../../html/xpath/page-index.ts";
import { asBoolean, asString, type Compiled, type Evaluate } from "../../../html/xpath/values.ts";
import { type Extension, isPure, type OXExpression } from "../syntax/ast.ts";
import type { Variables } from "../syntax/variables.ts";
import { OXPATH } from "./functions.ts";
import { call, Lowering, lowerBinary, text } from "./lower.ts";
import type { Evaluator, Focus } from "./model.ts";
import { planNodes, type Tools } from "./plan-path.ts";
import type { Qualifier } from "./stages.ts";

const COMPARISON = /^(?:!?=|[<>]=?)$/;

const truth = (holds: boolean, span: SourceSpan): Expression => call(String(holds), [], span);

function at<T>(run: Evaluate<T>, { page, item, position, size }: Focus): T {
  return run(indexOf(page), item, position, size);
}

function selectsNodes(node: OXExpression): boolean {
  return node.kind === "path" || node.kind === "doc" || (node.kind === "binary" && node.operator === "|");
}

export class Planner implements Tools {
  readonly variables: Variables;
  readonly lowering: Lowering;
  readonly compiler = new Compiler(OXPATH);

  constructor(variables: Variables) {
    this.variables = variables;
    this.lowering = new Lowering(variables);
  }

  readonly qualifier = (node: OXExpression): Qualifier => {
    if (node.kind === "marker") return { marker: node, value: node.value && this.#value(node.value, asString) };
    if (node.kind === "optional") {
      const attempt = this.condition(node.condition);
      return { positional: false, holds: async (focus, scope) => (await attempt(focus, scope)) || true };
    }
    if (!isPure(node)) return { positional: false, holds: this.condition(node) };
    const { holds, positional } = this.compiler.predicate(this.lowering.expression(node));
    return { positional, holds: (focus) => at(holds, focus) };
  };

  condition(node: OXExpression): Evaluator<boolean> {
    if (isPure(node) || !selectsNodes(node)) return this.#value(node, asBoolean);
    const found = this.#each(node, () => true);
    return async (focus, scope) => (await found(focus, scope)).length > 0;
  }

  /** The string-value of each node, or the one string that any other value is. */
  strings(node: OXExpression): Evaluator<string[]> {
    if (selectsNodes(node)) return this.#each(node, ({ page, item }) => indexOf(page).stringValue(item));
    const value = this.#value(node, asString);
    return async (focus, scope) => [await value(focus, scope)];
  }

  #each<T>(node: OXExpression, read: (found: Pick<Focus, "page" | "item">) => T): Evaluator<T[]> {
    const stage = planNodes(node, this);
    return async ({ page, item }, scope) => {
      const results: T[] = [];
      for await (const batch of stage({ page, contexts: [{ item }], more: scope.parent !== undefined }, scope)) {
        for (const context of batch.contexts) results.push(read({ page: batch.page, item: context.item }));
      }
      return results;
    };
  }

  #value<T>(node: OXExpression, as: (value: Compiled) => Evaluate<T>): Evaluator<T> {
    if (isPure(node)) {
      const run = as(this.compiler.expression(this.lowering.expression(node)));
      return (focus) => at(run, focus);
    }
    const reduce = this.#reduced(node);
    return async (focus, scope) => at(as(this.compiler.expression(await reduce(focus, scope))), focus);
  }

  /** Runs the parts that have effects, and gives the plain XPath that is left with their values put in. */
  #reduced(node: OXExpression): Evaluator<Expression> {
    if (isPure(node)) {
      const lowered = this.lowering.expression(node);
      this.compiler.expression(lowered);
      return () => lowered;
    }
    if (node.kind === "call") return this.#reducedCall(node);
    if (node.kind === "binary" && node.operator !== "|") return this.#reducedBinary(node);
    if (node.kind === "negation") {
      const operand = this.#reduced(node.operand);
      return async (focus, scope) => ({ ...node, operand: await operand(focus, scope) });
    }
    const strings = this.strings(node);
    return async (focus, scope) => text((await strings(focus, scope))[0] ?? "", node);
  }

  #reducedCall(node: Call<Extension>): Evaluator<Expression> {
    const [only] = node.args.length === 1 ? node.args : [];
    if (only && node.name === "count") {
      const found = this.#each(only, () => true);
      return async (focus, scope) => ({ ...node, kind: "number", value: (await found(focus, scope)).length });
    }
    if (only && (node.name === "not" || node.name === "boolean")) {
      const holds = this.condition(only);
      return async (focus, scope) => truth((await holds(focus, scope)) === (node.name === "boolean"), node);
    }
    const standIns = node.args.map((arg) => (isPure(arg) ? this.lowering.expression(arg) : text("", arg)));
    this.compiler.expression({ ...node, args: standIns });
    const parts = node.args.map((arg) => this.#reduced(arg));
    return async (focus, scope) => {
      const args: Expression[] = [];
      for (const part of parts) args.push(await part(focus, scope));
      return { ...node, args };
    };
  }

  #reducedBinary(node: Binary<Extension>): Evaluator<Expression> {
    if (node.operator === "and" || node.operator === "or") {
      const [left, right] = [this.condition(node.left), this.condition(node.right)];
      const decisive = node.operator === "or";
      return async (focus, scope) =>
        truth((await left(focus, scope)) === decisive ? decisive : await right(focus, scope), node);
    }
    const compares = COMPARISON.test(node.operator);
    const [left, right] = [node.left, node.right].map((side) => this.#operands(side, compares));
    return async (focus, scope) => {
      const [lefts, rights] = [await left(focus, scope), await right(focus, scope)];
      if (!compares) return lowerBinary({ ...node, left: lefts[0], right: rights[0] });
      const holds = (left: Expression, right: Expression): boolean =>
        at(asBoolean(this.compiler.expression({ ...node, left, right })), focus);
      return truth(
        lefts.some((one) => rights.some((other) => holds(one, other))),
        node,
      );
    };
  }

  /** In a comparison every node of a node-set counts; elsewhere the first. */
  #operands(node: OXExpression, every: boolean): Evaluator<Expression[]> {
    if (every && !isPure(node) && selectsNodes(node)) {
      const strings = this.strings(node);
      return async (focus, scope) => (await strings(focus, scope)).map((value) => text(value, node));
    }
    const reduce = this.#reduced(node);
    return async (focus, scope) => [await reduce(focus, scope)];
  }
}
