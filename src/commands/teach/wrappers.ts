// `extract` and `update`: the examples that a folder has gained since its wrappers were learned.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { byText, groupBy, spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { claimName, counted, snakeCase } from "../../core/text.ts";
import { chooseAlone } from "../../integrate/columns/taught.ts";
import { chosenAttribute, type FixedAttribute } from "../../integrate/match/given.ts";
import { readManifest } from "../../io/output/manifest.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { findSites } from "../../io/pages/sites.ts";
import { draftOf } from "../../learn/drafts.ts";
import { columnFor, loadTaught } from "../../learn/examples/columns.ts";
import type { Example } from "../../learn/examples/model.ts";
import { givesAsTyped } from "../../learn/examples/offers.ts";
import { fieldHealth } from "../../maintain/drift/health.ts";
import { inlineRunner } from "../../runtime/local.ts";
import { applyToPages } from "../../runtime/sites/passes.ts";
import type { Wrapper, WrapperField } from "../../wrapper/model.ts";
import { savedOptions } from "../stages/saved-options.ts";
import { isSameExample } from "./renew.ts";
import { cellsOn, columnOnPages, errorOf, placed, type SourcedCell, studyTopics, type Topic } from "./study.ts";
import { placeExamples, readSyllabus, valuesOf } from "./table.ts";

export interface Retaught {
  wrappers: Wrapper[];
  /** Absent for a wrapper file on its own. */
  attributes?: FixedAttribute[];
  /** By site: the fields that have a new rule. */
  changed: Map<string, string[]>;
  /** Of those sites, where they were taught by the pages that the folder was made from. */
  earlierPages: SitePages[];
  /** All that the folders hold, new or not. */
  examples: Example[];
}

/** The pages, besides the examples', on which a rule is chosen and its health is measured. */
const SAMPLE_PAGES = 60;

/** `saved` are the folders' files of examples, and `sites` are the command's pages, under their wrappers' names. */
export async function reteach(
  saved: string[],
  known: Pick<Retaught, "wrappers" | "attributes">,
  sites: SitePages[],
  options: Monitor,
): Promise<Retaught> {
  const { examples: all } = await readSyllabus(saved, undefined, undefined, options);
  const lone = known.wrappers.length === 1 ? known.wrappers[0].site : "";
  const examples = all.map((example) => ({ ...example, site: example.site || lone }));
  const result: Retaught = {
    wrappers: [...known.wrappers],
    attributes: known.attributes?.map((attribute) => ({ ...attribute, members: [...attribute.members] })),
    changed: new Map(),
    earlierPages: [],
    examples,
  };
  let earlier: SitePages[] | undefined;
  for (const [name, own] of groupBy(examples, ({ site }) => site)) {
    const at = result.wrappers.findIndex(({ site }) => site === name);
    const news = own.filter((example) => !isLearned(example, own, result.wrappers[at], result.attributes));
    if (news.length === 0) continue;
    earlier ??= await earlierSites(saved, lone);
    // A row is copied from the pages that the folder was made from, whose values may since have changed.
    const [before, now] = [earlier, sites].map((found) => found.filter((site) => site.name === name));
    const source = [before, now].find((one) => placeExamples(news, one).missing.length === 0) ?? now;
    const { placed: usable, missing } = at < 0 ? { placed: [], missing: news } : placeExamples(news, source);
    if (missing.length > 0) {
      const cause =
        at < 0 ? `there is no wrapper for ${name} yet` : `${missing[0].page} is not among the pages of ${name}`;
      options.onWarning?.(
        `${missing[0].source}: ${cause}, so ${counted(missing.length, "example")} cannot be learned now`,
      );
    }
    if (usable.length === 0) continue;
    await teachWrapper(result, at, source[0], usable, options);
    if (source === before && result.changed.has(name)) result.earlierPages.push(before[0]);
  }
  return result;
}

function fieldFor(wrapper: Wrapper, column: string, attributes?: FixedAttribute[]): WrapperField | undefined {
  const attribute = attributes?.find(({ name }) => snakeCase(name) === column);
  const member = attribute?.members.find(({ site }) => site === wrapper.site)?.field;
  return wrapper.fields.find(({ name }) => (attributes ? name === member : snakeCase(name) === column));
}

/** `own` are all the site's examples, of which a later one may replace this one. */
function isLearned(example: Example, own: Example[], wrapper?: Wrapper, attributes?: FixedAttribute[]): boolean {
  const { page, record, values } = example;
  const later = own.slice(own.indexOf(example) + 1).filter((other) => other.page === page && other.record === record);
  return Object.entries(values).every(([column, value]) => {
    const field = wrapper && fieldFor(wrapper, column, attributes);
    if (later.some((other) => Object.hasOwn(other.values, column))) return true;
    return field ? field.examples?.some((cell) => isSameExample(cell, { page, record, value })) : value === "";
  });
}

/** The pages that the folders were made from, as far as they are still on this disk. */
async function earlierSites(saved: string[], lone: string): Promise<SitePages[]> {
  const found: SitePages[] = [];
  for (const folder of saved.toReversed().map(dirname)) {
    try {
      const { inputs, sites: named = {}, baseUrls, encoding } = savedOptions(folder, readManifest(folder)?.origin);
      const sites = await findSites({
        inputs: inputs?.filter(existsSync),
        sites: Object.fromEntries(Object.entries(named).filter(([, input]) => existsSync(input))),
        baseUrls,
        encoding,
      });
      found.push(...sites.map((site) => (lone && sites.length === 1 ? { ...site, name: lone } : site)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return found.filter((site, at) => found.findIndex(({ name }) => name === site.name) === at);
}

async function teachWrapper(
  result: Retaught,
  at: number,
  source: SitePages,
  examples: Example[],
  { onWarning }: Monitor,
): Promise<void> {
  const { attributes } = result;
  const wrapper = result.wrappers[at];
  const named = new Set(
    [...examples, ...wrapper.fields.flatMap((field) => field.examples ?? [])].map(({ page }) => page),
  );
  const pages = [
    ...new Set([...source.pages.filter(({ page }) => named.has(page)), ...spread(source.pages, SAMPLE_PAGES)]),
  ];
  const [runner, sample] = [await inlineRunner(), { ...source, pages }];
  const harvest = await applyToPages(sample, { ...draftOf(wrapper), lists: undefined }, runner);
  const read = cellsOn(harvest, examples);
  const fields = [...wrapper.fields];
  const placeOf = (column: string): number =>
    wrapper.fields.indexOf(fieldFor(wrapper, column, attributes) as WrapperField);
  const topics = [...new Set(examples.flatMap(({ values }) => Object.keys(values)))].flatMap((name): Topic[] => {
    const [field, cells] = [harvest.site.fields[placeOf(name)], read(name)];
    const rowOf = (page: string, record: number): number =>
      harvest.site.records.findIndex((origin) => origin.page === page && origin.record === record);
    const held = (fields[placeOf(name)]?.examples ?? []).map(({ page, record, value }) => ({
      row: rowOf(page, record),
      value,
      source: "",
    }));
    const kept = (fields[placeOf(name)]?.examples ?? []).filter((_, nth) =>
      cells.every(({ row }) => row !== held[nth].row),
    );
    if (field)
      fields[placeOf(name)] = {
        ...fields[placeOf(name)],
        examples: [...kept, ...cells.map((cell) => placed(harvest.site, cell))],
      };
    if (cells.every((cell) => (field ? givesAsTyped(field, cell) : cell.value === ""))) return [];
    // The earlier examples count as far as their pages still say so, and "no such value" needs some value to go by.
    const isSound = (cell: SourcedCell): boolean =>
      cell.row >= 0 && givesAsTyped(field, cell) && cells.every(({ row }) => row !== cell.row);
    const given = [...cells, ...held.filter(isSound)];
    if (given.every(({ value }) => value === "")) {
      const usual = field.values
        .map((value, row) => ({ row, value, source: "" }))
        .find((cell) => cell.value && isSound(cell));
      if (usual) given.push(usual);
    }
    const column = columnFor(name, valuesOf(examples, name));
    return [{ column: { ...column, multiple: column.multiple || field?.list || undefined }, given }];
  });
  const { site, absent } = await studyTopics(sample, harvest, topics, runner);
  if (absent.size > 0) throw errorOf([...absent.values()]);

  const wanted = await loadTaught(
    topics.map((topic) => columnOnPages(topic.column, [{ site, given: topic.given }], true)),
  );
  for (const [nth, { column, given }] of topics.entries()) {
    const { field, doubt } = chooseAlone(site, { wanted: wanted[nth], given });
    if (doubt) onWarning?.(`${site.name}: ${column.name} on ${doubt.page}: ${doubt.reason}`);
    const place = placeOf(column.name) < 0 ? fields.length : placeOf(column.name);
    const name = fields[place]?.name ?? claimName(column.name, new Set(fields.map((other) => other.name)));
    fields[place] = {
      name,
      list: field?.list || undefined,
      labels: field?.labels.slice(0, 1).map(({ text }) => text),
      rule: field?.rule ?? [],
      examples: fields[place]?.examples ?? field?.examples,
      health: field && fieldHealth(field.values, site.records),
    };
    result.changed.set(site.name, [...(result.changed.get(site.name) ?? []), name]);
    if (!attributes || !field || placeOf(column.name) >= 0) continue;
    if (attributes.every((attribute) => snakeCase(attribute.name) !== column.name))
      attributes.push({
        ...chosenAttribute([{ ...site, fields: [field] }], column.name, [{ site: 0, field: 0 }], 1),
        members: [],
      });
    const { members } = attributes.find((attribute) => snakeCase(attribute.name) === column.name) as FixedAttribute;
    members.push({ site: site.name, field: name });
    members.sort((a, b) => byText(a.site, b.site));
  }
  result.wrappers[at] = { ...wrapper, version: 2, fields };
}
