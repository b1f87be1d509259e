import { type AxisStep, type Binary, type Expression, isGap, OPERATORS, type Path } from "./ast.ts";
import { numberToString } from "./values.ts";

/** An XPath expression whose value is this text, whatever quotes it holds. */
export function literal(text: string): string {
  if (!text.includes("'")) return `'${text}'`;
  if (!text.includes('"')) return `"${text}"`;
  const parts = text.split(/('+)/).filter((part) => part !== "");
  return `concat(${parts.map(literal).join(", ")})`;
}

/** Prints a tree in the abbreviated syntax, with the fewest parentheses. A dialect overrides it for its own nodes. */
export class XPathPrinter<X extends { kind: string } = never> {
  protected readonly operators = OPERATORS;
  protected readonly comma: string = ", ";

  expression(expression: Expression<X>): string {
    const node = expression as Expression;
    switch (node.kind) {
      case "literal":
        return this.literal(node.value);
      case "number":
        return numberToString(node.value);
      case "call":
        return `${node.name}(${node.args.map((arg) => this.expression(arg)).join(this.comma)})`;
      case "negation":
        return `-${this.#operand(node.operand, this.operators.length)}`;
      case "binary":
        return this.#binary(node);
      case "path":
        return this.#path(node);
    }
  }

  step(step: AxisStep<X> | X): string {
    const { axis, test, predicates } = step as AxisStep;
    if (test === "node()" && predicates.length === 0 && (axis === "self" || axis === "parent")) {
      return axis === "self" ? "." : "..";
    }
    const prefix = axis === "child" ? "" : axis === "attribute" ? "@" : `${axis}::`;
    return prefix + test + this.predicates(predicates);
  }

  predicates(predicates: readonly Expression<X>[]): string {
    return predicates.map((predicate) => this.predicate(predicate)).join("");
  }

  protected predicate(predicate: Expression<X>): string {
    return `[${this.expression(predicate)}]`;
  }

  protected literal(text: string): string {
    return literal(text);
  }

  protected operator(operator: string): string {
    return ` ${operator} `;
  }

  #binary(node: Binary): string {
    const level = this.#level(node);
    return this.#operand(node.left, level) + this.operator(node.operator) + this.#operand(node.right, level + 1);
  }

  #operand(node: Expression, level: number): string {
    const text = this.expression(node);
    // After a bare "/", `*` and `div` would be read as steps.
    return this.#level(node) < level || text === "/" ? `(${text})` : text;
  }

  #level(node: Expression): number {
    if (node.kind === "negation") return this.operators.length;
    if (node.kind !== "binary") return Number.POSITIVE_INFINITY;
    if (node.operator === "|") return this.operators.length + 1;
    return this.operators.findIndex((level) => level.includes(node.operator));
  }

  #path({ start, predicates, steps }: Path): string {
    const parts: string[] = [];
    if (start === "root") parts.push("");
    else if (start !== "context") {
      const text = this.expression(start);
      parts.push(
        (["path", "binary", "negation"].includes(start.kind) ? `(${text})` : text) + this.predicates(predicates),
      );
    }
    let afterGap = false;
    for (const [i, step] of steps.entries()) {
      afterGap = !afterGap && isGap(step) && parts.length > 0 && i < steps.length - 1;
      parts.push(afterGap ? "" : this.step(step));
    }
    return parts.join("/") || "/";
  }
}

export const printer = new XPathPrinter();
