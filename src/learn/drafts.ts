// Between drafts, wrappers and the columns that they fill.

import type { Wrapper } from "../wrapper/model.ts";
import type { ColumnCandidate, Field } from "../wrapper/site.ts";
import type { Draft } from "./draft.ts";
import type { TaughtField } from "./examples/model.ts";

/** Labels kept in a wrapper file, for the reader and for `extract`. */
const LABELS_KEPT = 3;

/** The draft as a wrapper with a column for each field, followed by one for each of their rivals, and each spare. */
export function trialWrapper({ fields, spares = [], ...frame }: Draft): Wrapper {
  const own = fields.map(({ name, list, rule }) => ({ name, list, rule }));
  const rivals = fields.flatMap(({ name, list, rivals = [] }) => rivals.map(({ rule }) => ({ name, list, rule })));
  return {
    ...frame,
    version: 2,
    site: "",
    fields: [...own, ...rivals, ...spares.map(({ list, rule }) => ({ name: "", list, rule }))],
  };
}

/** The draft's fields, filled from rows that `trialWrapper` gave. */
export function fillFields(draft: Draft, rows: string[][]): Field[] {
  const column = (at: number): string[] => rows.map((row) => row[at]);
  let next = draft.fields.length;
  return draft.fields.map(({ rivals, ...field }, at) => ({
    ...field,
    values: column(at),
    rivals: rivals?.map((rival) => ({ ...rival, values: column(next++) })),
  }));
}

/** The draft's spares, filled from the same rows. */
export function fillSpares({ spares = [] }: Draft, rows: string[][]): ColumnCandidate[] {
  return spares.map((spare, at) => ({ ...spare, values: rows.map((row) => row[row.length - spares.length + at]) }));
}

export function draftOf({ version, site, health, fields, ...frame }: Wrapper): Draft {
  return {
    ...frame,
    fields: fields.map(({ name, rule, reading, list = false, labels = [] }) => ({
      name,
      rule,
      reading,
      list,
      labels: labels.map((text, rank) => ({ text, distance: rank + 1 })),
    })),
  };
}

/** The wrapper that gives a site's fields as they stand after refinement. */
export function wrapperOf(site: string, { spares, ...draft }: Draft, fields: TaughtField[]): Wrapper {
  return {
    version: 2,
    site,
    ...draft,
    fields: fields.map(({ name, list, labels, rule = [], reading, examples }) => ({
      name,
      list: list || undefined,
      labels: labels.length > 0 ? [...new Set(labels.map(({ text }) => text))].slice(0, LABELS_KEPT) : undefined,
      rule,
      reading,
      examples,
    })),
  };
}
