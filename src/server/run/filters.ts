// A filter's value is read like any other value of its column, so "250 lb" and "1/1/2000" mean what they say.
import { InputError } from "../../core/errors.ts";
import { splitList, words } from "../../core/text.ts";
import { readTyped } from "../../integrate/overrides/values.ts";
import { isNumeric } from "../../values/types.ts";
import { attributeIn, type Run } from "./store.ts";

export type Test = "contains" | "is" | "is above" | "is below" | "is between" | "is empty" | "is filled";

export interface Filter {
  attribute: string;
  test: Test;
  text: string;
  /** The upper end of "is between". Both ends count. */
  until?: string;
}

export const collator = new Intl.Collator("en", { numeric: true });
export const plain = (text: string): string => words(text).join(" ");

const EXAMPLES: Record<string, string> = { date: "a date such as 2000-01-31", time: "a time such as 19:10" };

/** Throws if the value cannot be compared with the column's. */
export function rowTest(run: Run, { attribute, test, text, until = "" }: Filter): (row: string[]) => boolean {
  const described = attributeIn(run, attribute);
  const { type, list, unit, currencyColumn = "" } = described;
  const [column, currency] = [attribute, currencyColumn].map((name) => run.entities.header.indexOf(name));
  const items = (row: string[]): string[] => (list ? splitList(row[column]) : row[column] ? [row[column]] : []);

  /** Gives NaN, which is neither above nor below, for a value of another type or currency. */
  const comparedWith = (typed: string): ((value: string, row: string[]) => number) => {
    const normal = readTyped(typed, { type, unit: unit ?? undefined }, currency < 0 ? undefined : "");
    if (type === "text" || type === "url" || (test === "is" && normal?.unread))
      return (value) => collator.compare(value.toLowerCase(), typed.toLowerCase());
    if (!normal || normal.unread) {
      const expected = EXAMPLES[type] ?? `a number${unit ? ` such as 12.5 ${unit}` : ""}`;
      throw new InputError(`"${typed}" is not a clear value of ${attribute}. Write ${expected}.`);
    }
    // A date or time is compared only as far as it is given: all of 2000 "is" 2000.
    if (!isNumeric(type))
      return (value) =>
        /^\d{4}(?:-|$)|^\d\d:/.test(value)
          ? collator.compare(value.slice(0, normal.value.length), normal.value)
          : Number.NaN;
    const code = /^[A-Z]{3}$/.test(normal.unit ?? "") && currency >= 0 ? normal.unit : undefined;
    return (value, row) => (code && row[currency] !== code ? Number.NaN : Number(value) - Number(normal.value));
  };
  const holds = (typed: string, wanted: (order: number) => boolean): ((value: string, row: string[]) => boolean) => {
    const compare = comparedWith(typed);
    return (value, row) => wanted(compare(value, row));
  };
  const some =
    (...tests: ReturnType<typeof holds>[]) =>
    (row: string[]): boolean =>
      items(row).some((value) => tests.every((one) => one(value, row)));

  switch (test) {
    case "is empty":
      return (row) => row[column] === "";
    case "is filled":
      return (row) => row[column] !== "";
    case "contains": {
      const wanted = plain(text);
      return (row) => (wanted ? plain(row[column]).includes(wanted) : row[column].includes(text));
    }
    case "is": {
      const isEqual = holds(text, (order) => order === 0);
      return some((value, row) => value === text || isEqual(value, row));
    }
    case "is above":
      return some(holds(text, (order) => order > 0));
    case "is below":
      return some(holds(text, (order) => order < 0));
    case "is between":
      return some(
        holds(text, (order) => order >= 0),
        holds(until, (order) => order <= 0),
      );
  }
}
