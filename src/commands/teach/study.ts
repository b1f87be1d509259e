// One site's examples: their rows, and the search for the rules that give them.

import { count, spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { SchemaField } from "../../core/schema.ts";
import { counted, fold, snakeCase } from "../../core/text.ts";
import { candidatesOf } from "../../integrate/columns/choose.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { Lead } from "../../learn/candidates/model.ts";
import { columnFor } from "../../learn/examples/columns.ts";
import { CLOSENESS, meaningOf } from "../../learn/examples/compare.ts";
import { type Example, type GivenCell, type Lesson, NO_VALUE } from "../../learn/examples/model.ts";
import { fitOf } from "../../learn/examples/offers.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Runner } from "../../runtime/model.ts";
import { studySite } from "../../runtime/sites/lessons.ts";
import { isNothing } from "../../values/column.ts";
import type { FieldExample } from "../../wrapper/model.ts";
import type { Site } from "../../wrapper/site.ts";

export interface SourcedCell extends GivenCell {
  source: string;
}

export interface Topic {
  column: SchemaField;
  given: SourcedCell[];
}

/** The examples of a column that one search goes by. */
const CELLS_A_SEARCH = 16;
const MOST_LEADS = 8;
const ERRORS_NAMED = 10;

/** A function that gives the site's examples of a column. Throws for one whose record is not there. */
export function cellsOn(
  { site, strays }: Pick<Harvest, "site" | "strays">,
  examples: Example[],
): (column: string) => SourcedCell[] {
  const own = examples.filter((example) => example.site === site.name && Object.keys(example.values).length > 0);
  const rowOf = new Map(own.length > 0 ? site.records.map(({ page, record }, row) => [`${record} ${page}`, row]) : []);
  const rows = own.map(({ page, record, source }) => {
    const row = rowOf.get(`${record} ${page}`);
    if (row !== undefined) return row;
    const held = site.records.filter((origin) => origin.page === page).length;
    const reason = strays.find((stray) => stray.page === page)?.reason;
    throw new InputError(
      `${source}: ${page} of ${site.name} has ${held > 0 ? `${counted(held, "record")}, and no record ${record}` : `no record: ${reason}`}`,
    );
  });
  return (column) => {
    const key = snakeCase(column);
    return own.flatMap(({ values, source }, at) =>
      Object.hasOwn(values, key) ? { row: rows[at], value: values[key], source } : [],
    );
  };
}

export function placed({ records }: Site, { row, value }: GivenCell): FieldExample {
  return { page: records[row].page, record: records[row].record, value };
}

/** The site with the rules that give its examples among its spares, and a message for each that its page does not hold. */
export async function studyTopics(
  pages: SitePages,
  { site: first, draft }: Pick<Harvest, "site" | "draft">,
  topics: Topic[],
  runner: Runner,
): Promise<{ site: Site; absent: Map<SourcedCell, string> }> {
  let site = first;
  const absent = new Map<SourcedCell, string>();
  const isMet = (cell: GivenCell): boolean => cell.value === "" || candidatesOf(site).some((one) => fitOf(one, cell));
  for (let open = topics.filter(({ given }) => given.some(({ value }) => value)); open.length > 0; ) {
    const searched = open.map(({ given }) => {
      const unmet = given.filter((cell) => !isMet(cell));
      return [...new Set([...unmet, ...spread(given, CELLS_A_SEARCH)])].slice(0, CELLS_A_SEARCH);
    });
    const lessons = open.map(({ column }, at): Lesson => {
      const multiple = column.multiple || open[at].given.some(({ value }) => value.includes(" | "));
      return {
        column: { ...column, multiple },
        cells: searched[at].map((cell) => placed(site, cell)),
        leads: leadsFor(site, searched[at]),
      };
    });
    const studied = await studySite(pages, { site, draft }, lessons, runner);
    site = studied.site;
    for (const [at, { column }] of open.entries()) {
      for (const cell of searched[at].filter((one) => !isMet(one))) {
        const { page, record } = placed(site, cell);
        const { nearest } =
          studied.absent.find((one) => one.column === column.name && one.page === page && one.record === record) ?? {};
        const place = draft.records ? `record ${record} of ${page}` : page;
        const hint =
          nearest && !isNothing(cell.value) ? `the nearest text is "${nearest}"` : `if it has none, write ${NO_VALUE}`;
        absent.set(
          cell,
          `${cell.source}: ${place} of ${site.name} does not hold the ${column.name} "${cell.value}"; ${hint}`,
        );
      }
    }
    if (absent.size >= ERRORS_NAMED) break;
    open = open
      .map((topic, at) => ({
        ...topic,
        given: topic.given.filter((cell) => !searched[at].includes(cell) && !isMet(cell)),
      }))
      .filter(({ given }) => given.length > 0);
  }
  return { site, absent };
}

export function errorOf(messages: string[]): InputError {
  const more = messages.length > ERRORS_NAMED ? ["and more"] : [];
  return new InputError([...messages.slice(0, ERRORS_NAMED), ...more].join("\n"));
}

/** The rules that the site has already, and whose texts have the values in them. */
function leadsFor(site: Site, given: GivenCell[]): Lead[] {
  const valued = given.filter(({ value }) => value !== "");
  const rules = [
    ...site.fields.flatMap((field) => [
      field,
      ...(field.rivals ?? []).map((rival) => ({ ...field, ...rival, setting: undefined })),
    ]),
  ];
  return rules
    .filter((one) => valued.every((cell) => fold(one.values[cell.row]).includes(fold(cell.value)) || fitOf(one, cell)))
    .slice(0, MOST_LEADS)
    .map(({ rule = [], list, setting }) => ({
      rule,
      list,
      labels: setting?.labels.filter(({ channel }) => channel !== "lent"),
    }));
}

/**
 * A column as the pages show it. "A | B" is a list unless a page spells it so. Where the type was only `guessed` from
 * the examples, 19.97 is money if it stands for "$19.97".
 */
export function columnOnPages(
  column: SchemaField,
  sites: { site: Site; given: GivenCell[] }[],
  guessed: boolean,
): SchemaField {
  const spelled = sites.flatMap(({ site, given }) =>
    given.map((cell) => {
      const texts = candidatesOf(site).flatMap((one) =>
        !one.list && fitOf(one, cell) === CLOSENESS.asGiven ? one.values[cell.row] : [],
      );
      return { value: cell.value, texts };
    }),
  );
  const isList = spelled.some(({ value, texts }) => value.includes(" | ") && !texts.includes(value));
  const measures = spelled.flatMap(({ texts }) => texts.find((text) => meaningOf(text)?.unit) ?? []);
  const isMeasure = guessed && column.type === "number" && measures.length === count(spelled, ({ value }) => value);
  return {
    ...column,
    ...(isList && { multiple: true }),
    ...(isMeasure && { type: columnFor("", measures).type.replace("text", "number") }),
  };
}
