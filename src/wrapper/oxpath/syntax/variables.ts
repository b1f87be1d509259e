import { XPathError } from "../../../html/xpath/scanner.ts";
import type { NumericArgument, Variable } from "./ast.ts";

const IN_TEXT = /\$\$\{|\$\{([\p{L}_][\p{L}\p{N}_.-]*)\}/gu;

/** A text as it has to be written in a string, for nothing in it to be taken for a variable. */
export function escapeVariables(text: string): string {
  return text.replaceAll("${", () => "$${");
}

/** The values of a wrapper's variables. A value is only ever a text or a number, never a piece of the expression. */
export class Variables {
  /** The names that were asked for. */
  readonly used = new Set<string>();
  readonly #values: Map<string, string> | undefined;

  /** Without values, every variable has a stand-in: enough to check a wrapper. */
  constructor(values?: Record<string, string>) {
    this.#values = values && new Map(Object.entries(values));
  }

  value({ name, from }: Pick<Variable, "name" | "from">): string {
    this.used.add(name);
    const value = this.#values ? this.#values.get(name) : "1";
    if (value === undefined) throw new XPathError(`\${${name}} has no value: give it with --var ${name}=VALUE`, from);
    return value;
  }

  /** Counts the variables of a text as used, without asking for their values. */
  note(text: string): void {
    for (const [, name] of text.matchAll(IN_TEXT)) if (name) this.used.add(name);
  }

  fill(text: string, from: number): string {
    return text.replace(IN_TEXT, (_, name?: string) => (name ? this.value({ name, from }) : "${"));
  }

  amount(amount: NumericArgument | undefined, otherwise: number): number {
    if (typeof amount !== "object") return amount ?? otherwise;
    const value = this.value(amount);
    if (/^\d{1,6}(?:\.\d+)?$/.test(value)) return Number(value);
    throw new XPathError(`\${${amount.name}} has to be a number, but is ${JSON.stringify(value)}`, amount.from);
  }
}
