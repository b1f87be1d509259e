// XPath's four types and the conversions between them. An expression's type is known before it runs.
import type { Item } from "./items.ts";
import type { PageIndex } from "./page-index.ts";

export type Evaluate<T> = (index: PageIndex, item: Item, position: number, size: number) => T;

export interface NodeSet {
  type: "nodes";
  /** In document order. The array may be shared. */
  run: Evaluate<readonly Item[]>;
  /** Whether it is the same in every context, as a path from the root is. */
  fixed?: boolean;
  /** Cheaper ways to what is most often wanted of a node-set, where there are any. */
  count?: Evaluate<number>;
  exists?: Evaluate<boolean>;
  string?: Evaluate<string>;
}

export type Compiled =
  | NodeSet
  | { type: "string"; run: Evaluate<string>; constant?: string; filled?: Evaluate<boolean> }
  | { type: "number"; run: Evaluate<number> }
  | { type: "boolean"; run: Evaluate<boolean> };

export function mapped<A, B>(run: Evaluate<A>, change: (value: A, index: PageIndex) => B): Evaluate<B> {
  return (index, item, position, size) => change(run(index, item, position, size), index);
}

/** For what is the same in every context: it is worked out once a page. */
export function oncePerPage<T>(run: Evaluate<T>): Evaluate<T> {
  return (index, item) => index.once(run, () => run(index, item, 1, 1));
}

export function combined<A, B, C>(
  left: Evaluate<A>,
  right: Evaluate<B>,
  combine: (a: A, b: B, index: PageIndex) => C,
): Evaluate<C> {
  return (index, item, position, size) =>
    combine(left(index, item, position, size), right(index, item, position, size), index);
}

export function asString(value: Compiled): Evaluate<string> {
  switch (value.type) {
    case "nodes":
      return value.string ?? mapped(value.run, (items, index) => (items.length > 0 ? index.stringValue(items[0]) : ""));
    case "string":
      return value.run;
    case "number":
      return mapped(value.run, numberToString);
    case "boolean":
      return mapped(value.run, String);
  }
}

export function asNumber(value: Compiled): Evaluate<number> {
  if (value.type === "number") return value.run;
  return value.type === "boolean" ? mapped(value.run, Number) : mapped(asString(value), stringToNumber);
}

export function asBoolean(value: Compiled): Evaluate<boolean> {
  if (value.type === "boolean") return value.run;
  if (value.type === "nodes") return value.exists ?? mapped(value.run, (items) => items.length > 0);
  if (value.type === "string" && value.filled) return value.filled;
  return mapped<string | number, boolean>(value.run, Boolean);
}

export function stringToNumber(text: string): number {
  return /^[ \t\r\n]*-?(?:\d+(?:\.\d*)?|\.\d+)[ \t\r\n]*$/.test(text) ? Number(text) : Number.NaN;
}

/** XPath writes no exponents. */
export function numberToString(number: number): string {
  const [, sign, digit, decimals = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(number)) ?? [];
  if (!exponent) return String(number);
  const power = Number(exponent);
  return sign + (power > 0 ? digit + decimals.padEnd(power, "0") : `0.${"0".repeat(-power - 1)}${digit}${decimals}`);
}

/** XPath's whitespace is XML's: a no-break space is not part of it. */
export function normalizeSpace(text: string): string {
  const spaced = text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, " ");
  return spaced.slice(spaced.startsWith(" ") ? 1 : 0, spaced.endsWith(" ") ? -1 : undefined);
}

export function tokensOf(text: string): string[] {
  return text.match(/[^ \t\r\n]+/g) ?? [];
}
