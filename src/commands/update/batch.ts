// The pages that an update is given: which sites and earlier pages they stand for, and what they hold.
import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { addTo, count } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import type { FixedAttribute } from "../../integrate/match/given.ts";
import { driftWarnings } from "../../io/output/drift.ts";
import type { EarlierFolder } from "../../io/output/past/earlier.ts";
import { fixedIn } from "../../io/output/schema.ts";
import { ARCHIVE_NAME } from "../../io/packed/archive.ts";
import { HOST_NAME } from "../../io/pages/files.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import { type FoundSites, findSites, type InputOptions, readInputs } from "../../io/pages/sites.ts";
import { draftOf } from "../../learn/drafts.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { EarlierRecord } from "../../maintain/drift/model.ts";
import { type PagePlan, planPages } from "../../maintain/update/pages.ts";
import { type Revision, revise } from "../../maintain/update/revise.ts";
import type { Runner } from "../../runtime/model.ts";
import { applyDraft, learnSite } from "../../runtime/sites/harvest.ts";
import { type Watched, watchSites } from "../../runtime/sites/watch.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { RunOptions } from "../run.ts";
import { withNewExamples } from "../stages/corrections.ts";
import { harvestSites, type PipelineOptions } from "../stages/pipeline.ts";
import { recordsFor } from "../stages/records-option.ts";
import { REFUSED, withoutRefused } from "../teach/kinds.ts";
import type { Retaught } from "../teach/wrappers.ts";

export interface Batch extends Pick<FoundSites, "unread">, Pick<Retaught, "examples"> {
  /** Of the sites that the folder knows. */
  known: Watched[];
  revisions: Map<string, Revision>;
  /** Of the others. */
  newcomers: Harvest[];
  /** By site: the pages that were given, read or not. */
  given: Map<string, Set<string>>;
  /** The folder's wrappers and columns, after its new examples. */
  wrappers: Wrapper[];
  attributes: FixedAttribute[];
}

type BatchOptions = PipelineOptions &
  Pick<RunOptions, "records" | "rules" | "refine"> & { complete?: boolean; heal?: boolean };

const GONE_FOR_GOOD = /status 4(?:04|10)\b/;

export async function readBatch(earlier: EarlierFolder, before: Wrapper[], options: BatchOptions): Promise<Batch> {
  const { schema } = earlier;
  const { sites: delivered, renamed, unread } = await givenSites(before, options);
  const taught = await withNewExamples(
    [options.out],
    { wrappers: before, attributes: fixedIn(schema) },
    delivered,
    options,
  );
  const { wrappers, attributes = [], examples } = taught;
  const sites = sitesToRead(delivered, taught, earlier, options.complete);
  const bySite = new Map(wrappers.map((wrapper) => [wrapper.site, wrapper]));
  const placed = new Set([
    ...schema.sites.map(({ name }) => name),
    ...schema.attributes.flatMap(({ members }) => members.map(({ site }) => site)),
  ]);
  const plans = plansFor(
    sites.filter(({ name }) => placed.has(name) && bySite.has(name)),
    earlier,
    options.complete ?? false,
  );
  // A few errors among a week's few pages are no sign of a new template, so the check does not see them.
  const wrapped = sites.flatMap((site) => {
    const [plan, wrapper] = [plans.get(site.name), bySite.get(site.name)];
    return plan && wrapper ? { ...site, pages: plan.pages, setAside: [], wrapper } : [];
  });
  const fresh = sites.filter(({ name }) => !plans.has(name));
  const touched = new Map([...plans].map(([name, { former, gone }]) => [name, new Set([...former.values(), ...gone])]));
  const past = earlier.sites((site, { page }) => touched.get(site)?.has(page) ?? false);
  const harvestAll = async (runner: Runner): Promise<Harvest[]> => {
    const watching = {
      heal: options.heal,
      earlier: past,
      byPath: true,
      witnesses: () => earlier.sites(),
      schema,
      retaught: taught.changed,
    };
    const learned = fresh.map((site) => harvestNew(site, bySite.get(site.name), options, runner));
    return (await Promise.all([watchSites(wrapped, watching, runner), ...learned])).flat();
  };
  // The ids are for the whole folder, so they are put on the records later.
  const harvests =
    sites.length > 0 ? await harvestSites([...wrapped, ...fresh], { ...options, ids: undefined }, harvestAll) : [];
  const errors = new Map(
    sites.map(({ name, setAside }) => [name, setAside.map((stray) => ({ site: name, ...stray }))]),
  );
  const known = (harvests.slice(0, wrapped.length) as Watched[]).map((harvest) => ({
    ...harvest,
    strays: [...(errors.get(harvest.site.name) ?? []), ...harvest.strays],
  }));
  const revisions = new Map(
    known.map((harvest) => [harvest.site.name, revise(harvest, plans.get(harvest.site.name) as PagePlan<PageRef>)]),
  );
  if (renamed !== undefined) checkSameSite(renamed, known[0], options);
  const drift = known.flatMap((harvest) => harvest.drift);
  for (const warning of driftWarnings(drift, "keeps its earlier values")) options.onWarning?.(warning);
  for (const [site, { spared }] of revisions) {
    if (spared.length === 0) continue;
    options.onWarning?.(
      `${site}: no record on ${counted(spared.length, "page")} such as ${spared[0]}, so the earlier records stay`,
    );
  }
  const given = new Map(
    sites.map(({ name, pages, setAside }) => [name, new Set([...pages, ...setAside].map(({ page }) => page))]),
  );
  return { known, revisions, newcomers: harvests.slice(known.length), given, unread, wrappers, attributes, examples };
}

/** With the earlier pages that a new rule has to read again, and without those that the examples refuse. */
function sitesToRead(
  delivered: SitePages[],
  { earlierPages, examples }: Retaught,
  earlier: EarlierFolder,
  complete = false,
): SitePages[] {
  const refusals = examples.filter(({ wanted }) => wanted === false);
  const held = new Set<string>();
  if (earlierPages.length + refusals.length > 0)
    for (const [site, { page }] of earlier.records()) held.add(`${site}\n${page}`);
  const names = [...delivered, ...earlierPages].map(({ name }) => name);
  const refusing = refusals.filter(({ site, page }) => held.has(`${site}\n${page}`)).map(({ site }) => site);
  return [...new Set([...names, ...refusing])].flatMap((name) => {
    const own = delivered.find((site) => site.name === name);
    // The pages of a site that was not given must not be taken for all that it has.
    if (complete && !own) return [];
    const given = new Set([...(own?.pages ?? []), ...(own?.setAside ?? [])].map(({ page }) => page));
    const isHeld = (page: string): boolean => held.has(`${name}\n${page}`);
    const again = complete
      ? []
      : earlierPages.find((site) => site.name === name)?.pages.filter(({ page }) => isHeld(page) && !given.has(page));
    const site = { name, setAside: [], ...own, pages: [...(own?.pages ?? []), ...(again ?? [])] };
    return withoutRefused(site, refusals, (page) => given.has(page) || isHeld(page));
  });
}

/** The user may have put a wrapper for the new site into the folder. */
function harvestNew(
  site: SitePages,
  wrapper: Wrapper | undefined,
  options: BatchOptions,
  runner: Runner,
): Promise<Harvest> {
  if (wrapper) return applyDraft(site, draftOf(wrapper), runner);
  const { rules, records, refine } = options;
  return learnSite(site, { rules, records: recordsFor(site.name, records), rivals: refine !== false }, runner);
}

/** As in `extract`, a lone folder of pages is for a lone wrapper. `renamed` is then the name that it would have had. */
async function givenSites(wrappers: Wrapper[], options: InputOptions): Promise<FoundSites & { renamed?: string }> {
  const { inputs = [], sites: named = {}, baseUrls = {} } = options;
  if (inputs.length + Object.keys(named).length === 0) return { sites: [], unread: {} };
  const { sites: found, unread } = await readInputs({ ...options, baseUrls: {} });
  const [{ name: first }] = found;
  const isLone = found.length === 1 && wrappers.length === 1 && first !== wrappers[0].site;
  const renamed = isLone && inputs.some((input) => isNamedAfter(first, input)) ? first : undefined;
  const nameOf = (name: string): string => (name === renamed ? wrappers[0].site : name);
  const bases = found.flatMap(({ name }) => {
    const base = baseUrls[name] ?? baseUrls[nameOf(name)];
    return base === undefined ? [] : [[name, base]];
  });
  const located =
    bases.length > 0
      ? await findSites({ ...options, onWarning: undefined, baseUrls: Object.fromEntries(bases) })
      : found;
  return { sites: located.map((site) => ({ ...site, name: nameOf(site.name) })), renamed, unread };
}

/** Unlike a host or a folder inside the input, the folder that holds the pages may be called anything. */
function isNamedAfter(site: string, input: string): boolean {
  if (ARCHIVE_NAME.test(input)) return !HOST_NAME.test(site);
  const isFile = statSync(input, { throwIfNoEntry: false })?.isFile();
  return basename(isFile ? dirname(resolve(input)) : resolve(input)) === site;
}

function plansFor(sites: SitePages[], earlier: EarlierFolder, complete: boolean): Map<string, PagePlan<PageRef>> {
  const held = new Map(sites.map(({ name }): [string, EarlierRecord[]] => [name, []]));
  const named = new Set(
    sites.flatMap(({ pages, setAside }) => [
      ...pages.flatMap(({ page, url = page }) => [page, url]),
      ...setAside.map(({ page }) => page),
    ]),
  );
  // Only the earlier pages that a given one may stand for are held, so that memory follows the batch.
  const matters = ({ page, url = page }: EarlierRecord): boolean => complete || named.has(page) || named.has(url);
  for (const [site, record] of earlier.records())
    if (record.record === 1 && held.has(site) && matters(record)) addTo(held, site, record);
  return new Map(
    sites.map(({ name, pages, setAside }) => {
      const refused = setAside.map(({ page, reason }) => ({
        page,
        gone: reason === REFUSED || GONE_FOR_GOOD.test(reason),
      }));
      return [name, planPages(held.get(name) ?? [], { pages, refused, complete })];
    }),
  );
}

/** Another site's pages must not replace this one's because their files have the same names. */
function checkSameSite(folder: string, { site, past, drift }: Watched, { onWarning }: InputOptions): void {
  const advice = `say which with --site ${site.name}=PATH or --site ${folder}=PATH`;
  if (drift.length > 0) onWarning?.(`"${folder}" was taken for ${site.name}, and may be a new site; ${advice}`);
  else if (past && count(past.rows, (row) => row !== undefined) < past.earlier.records.length / 2)
    throw new InputError(
      `"${folder}" would replace records of ${site.name} by others, and may be a new site; ${advice}`,
    );
}
