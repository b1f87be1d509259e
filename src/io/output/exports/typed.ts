// The type that a column has in formats that have types, judged by its values as well as by its attribute.
import { maxBy } from "../../../core/collections.ts";
import { splitList } from "../../../core/text.ts";
import type { OutputTable, TableColumn } from "../tables.ts";

/** An `instant` has a zone and a `datetime` has none. */
export type ExportKind = "text" | "boolean" | "integer" | "number" | "date" | "time" | "datetime" | "instant";

export interface ExportColumn extends TableColumn {
  kind: ExportKind;
  /** The values that are not of the kind, such as "Call us" among prices. */
  misfits: number;
}

export type TypedTable = OutputTable<ExportColumn>;

const FORMS: Record<ExportKind, RegExp> = {
  text: /^/,
  boolean: /^(?:true|false)$/,
  integer: /^-?\d{1,15}$/,
  number: /^-?\d{1,300}(?:\.\d+)?$/,
  date: /^\d{4}-\d\d-\d\d$/,
  time: /^\d\d:\d\d(?::\d\d)?$/,
  datetime: /^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/,
  instant: /^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/,
};

/** One odd value must not turn a column of numbers into text. */
const MAX_MISFIT_SHARE = 0.1;

/** Whether a number has digits that JSON readers and spreadsheets, which hold doubles, would change. */
function isTooLong(value: string): boolean {
  if (value.length < 16 || !FORMS.number.test(value) || value.replace(/^[-0.]+|\.|0+$/g, "").length <= 15) return false;
  return /\d{16}/.test(value.split(".")[0]) || String(Number(value)) !== value;
}

function candidates({ type, unsettled }: TableColumn): ExportKind[] {
  if (type === "text" || type === "url" || unsettled) return [];
  if (type === "boolean" || type === "time") return [type];
  if (type === "date") return ["date", "datetime", "instant"];
  return type === "integer" ? ["integer", "number"] : ["number"];
}

export function typeTable(table: OutputTable): TypedTable {
  const counts = table.columns.map((column) => candidates(column).map((kind) => ({ kind, fit: 0, misfits: 0 })));
  const checked = [...table.columns.keys()].filter((c) => counts[c].length > 0 && !table.columns[c].exact);
  const tooLong = new Set<number>();
  const see = (value: string, c: number): void => {
    if (isTooLong(value)) tooLong.add(c);
    for (const tally of counts[c]) {
      if (FORMS[tally.kind].test(value)) tally.fit++;
      else tally.misfits++;
    }
  };
  for (const row of checked.length > 0 ? table.rows() : []) {
    for (const c of checked) {
      if (table.columns[c].list) for (const value of splitList(row[c])) see(value, c);
      else if (row[c]) see(row[c], c);
    }
  }
  const columns = table.columns.map((column, c): ExportColumn => {
    const best = maxBy(counts[c], ({ fit }) => fit);
    // A date that gives only a month is right as it is, and no date type could hold it.
    const allowed = column.type === "date" || column.type === "time" ? 0 : MAX_MISFIT_SHARE;
    const holds = best && !tooLong.has(c) && best.misfits <= allowed * (best.fit + best.misfits);
    return holds ? { ...column, kind: best.kind, misfits: best.misfits } : { ...column, kind: "text", misfits: 0 };
  });
  return { ...table, columns };
}

/** How a format holds each kind. A kind that it leaves out stays text. */
export type Conversions<T> = Partial<Record<ExportKind | "misfit", (value: string) => T>>;

/** Whether a value of a typed column is not of its kind. */
export function isMisfit(value: string, { kind, misfits }: ExportColumn): boolean {
  return misfits > 0 && value !== "" && !FORMS[kind].test(value);
}

/** A cell in a format's own terms: null where it is empty, and an array for a list. */
export function convert<T>(cell: string, column: ExportColumn, to: Conversions<T>): T | string | null | (T | string)[] {
  const one = (value: string): T | string => {
    const conversion = to[isMisfit(value, column) ? "misfit" : column.kind];
    return conversion ? conversion(value) : value;
  };
  return cell === "" ? null : column.list ? splitList(cell).map(one) : one(cell);
}

export const JSON_VALUES: Conversions<number | boolean> = {
  boolean: (value) => value === "true",
  integer: Number,
  number: Number,
};

/** A date, or a time without a zone, read as UTC so that the machine's zone cannot shift it. */
export function utcDate(value: string): Date {
  return new Date(FORMS.datetime.test(value) ? `${value}Z` : value);
}

export function millisOfDay(time: string): number {
  return Date.parse(`1970-01-01T${time}Z`);
}
