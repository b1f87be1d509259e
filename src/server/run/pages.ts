// The saved page behind a claim, and the value that a user points at in it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { range, spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { collapse, splitList } from "../../core/text.ts";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { UNSEEN } from "../../html/reading.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { fileStems } from "../../io/output/file-names.ts";
import { loadPage } from "../../io/pages/load.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import { findSites } from "../../io/pages/sites.ts";
import { cutColumn } from "../../learn/cut.ts";
import { ruleForNode } from "../../learn/detail/pick.ts";
import { ruleInRecord } from "../../learn/listing/pick.ts";
import { compileRule, compileStrayTest } from "../../wrapper/apply.ts";
import { parseWrapper } from "../../wrapper/file.ts";
import type { Rule, Wrapper, WrapperField } from "../../wrapper/model.ts";
import { memo } from "../memo.ts";
import type { Context } from "../protocol.ts";
import { inertHtml, type Marks } from "../saved-page.ts";
import { PICK_SAMPLE_PAGES } from "../tuning.ts";
import { recipeOf } from "./recipe.ts";
import type { RecordId } from "./record-id.ts";
import { openRun, type Run } from "./store.ts";

const indexes = memo<SitePages[]>();
const samples = memo<(Page | undefined)[]>();

function wrapperFile({ schema }: Run, site: string): string {
  const file = schema.sites.find(({ name }) => name === site)?.file ?? fileStems([site]).get(site);
  return join("wrappers", `${file}.json`);
}

export async function readWrapper(run: Run, site: string): Promise<Wrapper> {
  const path = join(run.out, wrapperFile(run, site));
  return parseWrapper(await readFile(path, "utf8"), path);
}

async function locate(
  run: Run,
  { site, page }: RecordId,
  { places }: Context,
): Promise<{ refs: PageRef[]; ref: PageRef }> {
  const sites = await indexes([run.out, run.stamp], async () => {
    const { options, unreachable } = recipeOf(run, places);
    if (unreachable) throw new InputError(`The page cannot be shown. ${unreachable}`);
    return findSites(options);
  });
  const refs = (sites.length === 1 ? sites[0] : sites.find(({ name }) => name === site))?.pages ?? [];
  const ref = refs.find((candidate) => candidate.page === page);
  if (!ref) throw new InputError(`${page} is not among the pages of ${site} that the last command was given.`);
  return { refs, ref };
}

export async function openPage(
  run: Run,
  record: RecordId,
  context: Context,
): Promise<{ page: Page; wrapper: Wrapper; url?: string }> {
  const { ref } = await locate(run, record, context);
  return { page: await loadPage(ref), wrapper: await readWrapper(run, record.site), url: ref.url };
}

/** The texts under a node that a reader sees. */
export function shownTexts(page: Page, root: NodeId): NodeId[] {
  const isShown = (tag: string): boolean => !UNSEEN.has(tag) && tag !== "title";
  return range(page.end(root) - root)
    .map((offset) => root + offset)
    .filter((node) => page.isText(node) && isShown(page.tag(page.parent(node))) && page.data(node).trim() !== "");
}

/** Where the wrapper's rules start from, for each record of a page. One without any value is not counted. */
function recordStarts(page: Page, { records, fields }: Wrapper): NodeId[] {
  if (!records) return [DOCUMENT];
  const readers = fields.map(({ rule }) => compileRule(rule));
  return compileXPath(records)
    .nodes(page)
    .filter((start) => readers.some((read) => read(page, start)));
}

export function recordStart(page: Page, wrapper: Wrapper, record: number): NodeId {
  return recordStarts(page, wrapper)[record - 1] ?? DOCUMENT;
}

/** The texts and images that show a field's value: in what its rule selects, or else anywhere on the page. */
export function showing(page: Page, { rule, list }: WrapperField, start: NodeId): Marks {
  const alternative = rule.find((one) => compileRule([one], list)(page, start));
  if (!alternative) return new Map();
  const cell = compileRule([alternative], list)(page, start);
  const values = list ? splitList(cell) : [cell];
  const xpath = compileXPath(alternative.xpath.replace(/\/@[\w:-]+$/, ""));
  const selected = (xpath.selectsNodes ? xpath.nodes(page, start) : []).filter((node) => node < page.size);
  const overlaps = (node: NodeId): boolean => {
    const text = collapse(page.data(node));
    return text !== "" && values.some((value) => text.includes(value) || value.includes(text));
  };
  const inside = selected.flatMap((node) =>
    page.tag(node) === "img" ? [node] : shownTexts(page, node).filter(overlaps),
  );
  const anywhere = (): NodeId[] =>
    shownTexts(page, start)
      .filter((node) => values.includes(collapse(page.data(node))))
      .slice(0, values.length);
  return new Map((inside.length > 0 ? inside : anywhere()).map((node) => [node, list ? "" : cell]));
}

export async function savedPage(
  { out, record, attribute }: { out: string; record: RecordId; attribute?: string },
  context: Context,
): Promise<{ html: string; url?: string; rule?: Rule; isShown: boolean }> {
  const run = await openRun(context.places, out);
  const { page, wrapper, url } = await openPage(run, record, context);
  const member = run.schema.attributes
    .find(({ name }) => name === attribute)
    ?.members.find(({ site }) => site === record.site);
  const field = wrapper.fields.find(({ name }) => name === member?.field);
  const marked = field ? showing(page, field, recordStart(page, wrapper, record.record)) : new Map();
  return { html: inertHtml(page, marked), url, rule: field?.rule, isShown: marked.size > 0 };
}

/** The record that a node is in, and what it may stand for: each value that is glued into its text, and last all of it. */
export async function pickValue(
  { out, record, node }: { out: string; record: RecordId; node: NodeId },
  context: Context,
): Promise<{ record: RecordId; values: string[] }> {
  const run = await openRun(context.places, out);
  const { refs, ref } = await locate(run, record, context);
  const chosen = [
    ref,
    ...spread(
      refs.filter((other) => other !== ref),
      PICK_SAMPLE_PAGES,
    ),
  ];
  // An unreadable page was set aside by the run as well.
  const loaded = await samples(chosen, () => Promise.all(chosen.map((one) => loadPage(one).catch(() => undefined))));
  const wrapper = await readWrapper(run, record.site);
  const [clicked] = loaded;
  if (!clicked) throw new InputError(`${record.page} cannot be read.`);
  // After a redesign, the page that was clicked is itself unlike the template.
  const isStray = compileStrayTest(wrapper.template);
  const pages = loaded.flatMap((page) => (page && !isStray(page) === !isStray(clicked) ? page : []));
  const starts = recordStarts(clicked, wrapper);
  const at = Math.max(
    0,
    starts.findLastIndex((start) => start <= node),
  );
  const { rule, list = false } = wrapper.records
    ? { rule: ruleInRecord(clicked, starts, node) }
    : ruleForNode(pages, 0, node);

  // The other pages show where such a text is to be cut.
  const read = compileRule(rule, list);
  const column = pages.flatMap((page) => recordStarts(page, wrapper).map((start) => read(page, start)));
  const parts = (list ? [] : cutColumn(column)).map(({ steps, list }) =>
    compileRule(
      rule.map((one) => ({ ...one, steps: [...(one.steps ?? []), ...steps] })),
      list,
    ),
  );
  const values = [...parts, read].map((one) => one(clicked, starts[at] ?? DOCUMENT)).filter(Boolean);
  return { record: { ...record, record: at + 1 }, values: [...new Set(values)] };
}
