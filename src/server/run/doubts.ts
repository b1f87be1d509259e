// The doubts, as questions that a person can answer.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { savedOptions } from "../../commands/stages/saved-options.ts";
import { collapse, fold, splitList } from "../../core/text.ts";
import { readTyped } from "../../integrate/overrides/values.ts";
import { readExamples } from "../../io/examples.ts";
import { EXAMPLES_FILE } from "../../io/output/manifest.ts";
import { rowsOf } from "../../io/output/past/rows.ts";
import { readOutputTable } from "../../io/output/read.ts";
import { valueType } from "../../values/registry.ts";
import type { ColumnType } from "../../values/types.ts";
import type { WrapperField } from "../../wrapper/model.ts";
import type { SiteSetting } from "../correct/model.ts";
import { inScreenWords } from "../messages.ts";
import type { Places } from "../places.ts";
import type { Context } from "../protocol.ts";
import { inertHtml } from "../saved-page.ts";
import { CANDIDATES_SHOWN } from "../tuning.ts";
import { openPage, recordStart, showing, shownTexts } from "./pages.ts";
import { type RecordId, recordKey } from "./record-id.ts";
import { attributeIn, entitiesOfRecords, openRun, type Run } from "./store.ts";

export interface OpenDoubt extends RecordId {
  /** `_entity` for a doubt about links, and `_page` for one about pages that were set aside. */
  attribute: string;
  reason: string;
  /** The likeliest values on that page, where learning had several. */
  suggested: string[];
  /** The options that would settle it. */
  settings: SiteSetting[];
}

/** The worst first, without those whose question an example has answered. */
export async function openDoubts(run: Run, places: Places): Promise<OpenDoubt[]> {
  const path = join(run.out, EXAMPLES_FILE);
  // The next command says what is wrong with the file.
  const { examples = [] } = (existsSync(path) && (await readExamples(path).catch(() => undefined))) || {};
  const rows = rowsOf(join(run.out, "doubts.csv"), ["_site", "attribute", "reason", "_page", "_record", "candidates"]);
  return [...rows].flatMap(([site, attribute, reason, page, number, listed]) => {
    const record = Number(number || 1);
    const column = exampleColumn(run, attribute, site);
    const isAnswered = examples.some(
      (example) =>
        recordKey(example) === recordKey({ site, page, record }) &&
        (attribute === "_page" ? example.wanted !== undefined : Object.hasOwn(example.values, column)),
    );
    const [suggested, settings] = [splitList(listed), settingsIn(reason, site)];
    return isAnswered && settings.length === 0
      ? []
      : { site, attribute, reason: inScreenWords(reason, places), page, record, suggested, settings };
  });
}

/** A reason names them as flags. */
function settingsIn(reason: string, site: string): SiteSetting[] {
  if (reason.includes(`--records ${site}=`))
    return (["one", "many"] as const).map((to) => ({ kind: "records", site, to }));
  const locales = /--locale ([\w-]+) or ([\w-]+) settles/.exec(reason)?.slice(1) ?? [];
  return locales.map((to) => ({ kind: "locale", site, to }));
}

/** Where columns were asked for, examples go by those names, which are then the fields' too. */
export function exampleColumn({ schema, origin }: Run, attribute: string, site: string): string {
  const members = origin?.options.schema ? schema.attributes.find(({ name }) => name === attribute)?.members : [];
  return (members?.find((member) => member.site === site) ?? members?.[0])?.field ?? attribute;
}

/** A column that no site has yet is text in the table, whatever it was asked to be. */
function askedType({ out, origin }: Run, attribute: string): ColumnType {
  const { schema } = savedOptions(out, origin);
  const asked = typeof schema === "object" ? schema.fields.find(({ name }) => name === attribute) : undefined;
  return valueType(asked?.type ?? "text")?.writtenAs ?? "text";
}

export interface SuggestedValue {
  /** As the page spells it. */
  value: string;
  /** What speaks for it. */
  why: string;
  /** The text that shows it, if the page does. */
  node?: number;
}

/** What may be the record's value: its present one, what other sites say, and its site's other fields of that type. */
export async function candidates(
  {
    out,
    record,
    attribute,
    suggested = [],
  }: { out: string; record: RecordId; attribute: string; suggested?: string[] },
  context: Context,
): Promise<{ html: string; candidates: SuggestedValue[] }> {
  const run = await openRun(context.places, out);
  const { page, wrapper } = await openPage(run, record, context);
  const { unit, members, ...described } = attributeIn(run, attribute);
  const type = members.length > 0 ? described.type : askedType(run, attribute);
  const normal = (text: string): string | undefined => {
    const read = readTyped(text, { type, unit: unit ?? undefined });
    return read && !read.unread ? fold(read.value) : undefined;
  };
  const start = recordStart(page, wrapper, record.record);
  const file = run.schema.sites.find(({ name }) => name === record.site)?.file;
  const { header, rows } = await readOutputTable(run.out, `sites/${file}.csv`);
  const own = rows.find(([name, number]) => name === record.page && Number(number) === record.record) ?? [];
  const present = members.find(({ site }) => site === record.site)?.field;
  const placed = new Set(
    run.schema.attributes.flatMap((other) =>
      other.members.flatMap(({ site, field }) => (site === record.site ? field : [])),
    ),
  );
  /** Any value can be read as text, but a date or a weight is not meant. */
  const fits = ({ reading }: WrapperField, value: string): boolean =>
    type === "text" ? !valueType(reading?.type ?? "text")?.writtenAs : normal(value) !== undefined;
  const ofFields = (wanted: (field: WrapperField, value: string) => boolean, why?: string): SuggestedValue[] =>
    wrapper.fields.flatMap((field) => {
      const value = own[header.indexOf(field.name)];
      if (!value || !wanted(field, value)) return [];
      const [node] = showing(page, field, start).keys();
      return { value, node, why: why ?? `the page's "${field.labels?.[0] ?? field.name}"` };
    });

  const claims = run
    .claimsOf(entitiesOfRecords(run).get(recordKey(record)) ?? "")
    .filter((claim) => claim.attribute === attribute && claim._site !== record.site && claim.value);
  const witness = (value: string): string | undefined => {
    const read = claims.length > 0 ? normal(value) : undefined;
    return claims.find((claim) => claim.raw === value || (read && fold(claim.value) === read))?._site;
  };
  const texts = shownTexts(page, start).map((node) => ({ node, value: collapse(page.data(node)) }));
  /** A candidate may be a part of a text, a list, or several texts, of which the last is then marked. */
  const nodeOf = (wanted: string): number | undefined =>
    (
      texts.find(({ value }) => value === wanted) ??
      texts.find(({ value }) => splitList(wanted).every((item) => value.includes(item))) ??
      texts.find(({ value }) => wanted.endsWith(` ${value}`))
    )?.node;
  const confirmed = [...ofFields(() => true), ...texts].flatMap(({ node, value }) => {
    const site = witness(value);
    return site ? { node, value, why: `${site} says the same` } : [];
  });
  const all = [
    ...ofFields(({ name }) => name === present, "its value now"),
    ...confirmed,
    ...suggested.map((value) => ({ value, node: nodeOf(value), why: "a candidate" })),
    ...ofFields((field, value) => !placed.has(field.name) && fits(field, value)),
  ];
  const distinct = all.filter(({ value }, at) => all.findIndex((other) => other.value === value) === at);
  const shown = distinct.slice(0, CANDIDATES_SHOWN);
  const marks = new Map(shown.flatMap(({ node, value }) => (node === undefined ? [] : [[node, value] as const])));
  return { html: inertHtml(page, marks), candidates: shown };
}
