// What a user shows in a page is a row of the folder's examples.csv, as if they had written it there.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fold, snakeCase } from "../../core/text.ts";
import type { FieldName } from "../../integrate/overrides/model.ts";
import { readTyped } from "../../integrate/overrides/values.ts";
import { editExamples } from "../../io/examples.ts";
import { csvText } from "../../io/output/csv.ts";
import { EXAMPLES_FILE } from "../../io/output/manifest.ts";
import { headerOf, rowsOf } from "../../io/output/past/rows.ts";
import { parseOutputCsv } from "../../io/output/read.ts";
import { readTable } from "../../io/tables/read.ts";
import { NO_VALUE } from "../../learn/examples/model.ts";
import { exampleColumn } from "../run/doubts.ts";
import { recordKey } from "../run/record-id.ts";
import type { Run, TextRow } from "../run/store.ts";
import { columnsOf, type FieldsByColumn, freeName, isAmong } from "./columns.ts";
import type { Texts } from "./history.ts";
import type { TeachingCorrection } from "./model.ts";

function nameIn({ schema }: Run, typed: string): string {
  return schema.attributes.some(({ name }) => name === typed) ? typed : freeName(schema, typed);
}

export async function withExample(run: Run, teaching: TeachingCorrection): Promise<Texts> {
  const path = join(run.out, EXAMPLES_FILE);
  const { record } = teaching;
  if (teaching.kind === "example") {
    const column = exampleColumn(run, nameIn(run, teaching.attribute), record.site);
    return { [path]: await editExamples(path, record, { [column]: teaching.value?.trim() || NO_VALUE }) };
  }
  const text = await editExamples(path, record, { _wanted: teaching.wanted ? "yes" : "no" });
  const [kept] = teaching.wanted && !teaching.instead ? pagesOf(run, record.site) : [];
  if (kept === undefined) return { [path]: text };
  // Alone, the page would stand for the one kind that is wanted.
  const [header] = parseOutputCsv(text);
  const said: TextRow = { site: record.site, page: kept, record: "1", wanted: "yes" };
  const line = csvText(
    header.map((name) => (name.startsWith("_") ? (said[snakeCase(name)] ?? "") : "")),
    [],
  );
  return { [path]: text.includes(line) ? text : text + line };
}

function pagesOf({ out }: Run, site: string): Set<string> {
  const rows = [...rowsOf(join(out, "records.csv"), ["_site", "_page"])];
  return new Set(rows.flatMap(([own, page]) => (own === site ? page : [])));
}

/** A function that throws unless the example has come out as it was given. */
export function checkTaught(teaching: TeachingCorrection, before: Run): (after: Run) => void {
  const pages = pagesOf(before, teaching.record.site);
  return (after) =>
    teaching.kind === "wanted" ? checkKind(teaching, pages, after) : checkValue(teaching, before, after);
}

function checkKind(
  { record, wanted, instead }: Extract<TeachingCorrection, { kind: "wanted" }>,
  before: Set<string>,
  after: Run,
): void {
  const now = pagesOf(after, record.site);
  const isLacking = [record.page, ...before].some((page) => !now.has(page));
  if (wanted && !instead && isLacking)
    throw new InputError(
      `Nothing was changed: no one wrapper reads both these pages and the others of ${record.site}. Under Sites, you can use only such pages.`,
    );
  if (now.has(record.page) !== wanted)
    throw new InputError(`Nothing was changed: ${record.page} ${wanted ? "gives no" : "still gives a"} record.`);
}

function checkValue(
  { record, attribute, value }: Extract<TeachingCorrection, { kind: "example" }>,
  before: Run,
  after: Run,
): void {
  const name = nameIn(before, attribute);
  const rows = [...rowsOf(join(after.out, "records.csv"), ["_site", "_page", "_record", name])];
  const row = rows.find(
    ([site, page, number]) => recordKey({ site, page, record: Number(number) }) === recordKey(record),
  );
  const [given, found] = [value ?? "", row?.[3] ?? ""];
  const { type = "text", unit } = after.schema.attributes.find((attribute) => attribute.name === name) ?? {};
  const normal = (text: string): string => fold(readTyped(text, { type, unit: unit ?? undefined })?.value ?? "");
  if (fold(given) !== fold(found) && normal(given) !== normal(found))
    throw new InputError(
      `Nothing was changed: no rule was found that gives ${given ? `"${given}"` : "nothing"} on this page.`,
    );
}

/** Examples go by the names of columns, so they follow their fields into `columns`, or go with them. */
export async function movedExamples(run: Run, columns: FieldsByColumn): Promise<Texts> {
  const path = join(run.out, EXAMPLES_FILE);
  // Those of a run with a schema go by its names, which no correction changes.
  if (!existsSync(path) || run.origin?.options.schema) return {};
  const { header, rows } = await readTable(path);
  const before = columnsOf(run.schema);
  const siteColumn = header.findIndex((name) => name.trim().toLowerCase() === "_site");
  const target = (heading: string, site: string): string | undefined => {
    const fields = heading.trim().startsWith("_") ? undefined : before.get(snakeCase(heading));
    const moved = fields?.find((own) => own.site === site) ?? fields?.[0];
    if (!moved) return heading;
    const [name] = [...columns].find(([, own]) => isAmong(moved, own)) ?? [];
    return name === snakeCase(heading) ? heading : name;
  };
  const moved = rows.map((row) =>
    row.flatMap((cell, c) => {
      const to = target(header[c], row[siteColumn]);
      return to !== undefined && cell !== "" ? [[to, cell] as const] : [];
    }),
  );
  const names = [
    ...new Set([...header.flatMap((name) => target(name, "") ?? []), ...moved.flat().map(([name]) => name)]),
  ];
  const cells = moved.map((row) => names.map((name) => row.find(([own]) => own === name)?.[1] ?? ""));
  return JSON.stringify([names, cells]) === JSON.stringify([header, rows]) ? {} : { [path]: csvText(names, cells) };
}

/** Gives the name that a field has now that its examples have moved into `columns`. */
export function fieldsNow(columns: FieldsByColumn, { out, schema }: Run): (field: FieldName) => FieldName | undefined {
  const headers = new Map(schema.sites.map(({ name, file }) => [name, headerOf(join(out, `sites/${file}.csv`))]));
  const now = columnsOf(schema);
  return (old) => {
    if (headers.get(old.site)?.includes(old.field) ?? true) return old;
    const [name = ""] = [...columns].find(([, fields]) => isAmong(old, fields)) ?? [];
    return now.get(name)?.find(({ site }) => site === old.site);
  };
}
