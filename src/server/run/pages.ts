// The saved page behind a claim, and the rule for a value that a user points at in it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { range, spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { collapse, splitList } from "../../core/text.ts";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { UNSEEN } from "../../html/reading.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { loadPage } from "../../io/pages/load.ts";
import type { PageRef, SitePages } from "../../io/pages/model.ts";
import { findSites } from "../../io/pages/sites.ts";
import { cutColumn } from "../../learn/cut.ts";
import { ruleForNode } from "../../learn/detail/pick.ts";
import { ruleInRecord } from "../../learn/listing/pick.ts";
import { compileRule, compileStrayTest } from "../../wrapper/apply.ts";
import { parseWrapper } from "../../wrapper/file.ts";
import type { Rule, Step, Wrapper, WrapperField } from "../../wrapper/model.ts";
import { memo } from "../memo.ts";
import type { Context } from "../protocol.ts";
import { inertHtml, type Marks } from "../saved-page.ts";
import { PICK_SAMPLE_PAGES } from "../tuning.ts";
import type { RecordId } from "./entities.ts";
import { recipeOf } from "./origin.ts";
import { openRun, type Run } from "./store.ts";

const indexes = memo<SitePages[]>();
const samples = memo<(Page | undefined)[]>();

export function wrapperFile({ schema }: Run, site: string): string {
  return join("wrappers", `${schema.sites.find(({ name }) => name === site)?.file}.json`);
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
  const sites = await indexes([run.out, run.stamp], async () => findSites(recipeOf(run, places).options));
  const refs = (sites.length === 1 ? sites[0] : sites.find(({ name }) => name === site))?.pages ?? [];
  const ref = refs.find((candidate) => candidate.page === page);
  if (!ref) throw new InputError(`${page} is no longer among the saved pages of ${site}.`);
  return { refs, ref };
}

/** Where the wrapper's rules start from for a record. One without any value is not counted. */
function recordStart(page: Page, { records, fields }: Wrapper, record: number): NodeId {
  if (!records) return DOCUMENT;
  const readers = fields.map(({ rule }) => compileRule(rule));
  return (
    compileXPath(records)
      .nodes(page)
      .filter((start) => readers.some((read) => read(page, start)))[record - 1] ?? DOCUMENT
  );
}

/** The texts and images that show a field's value: in what its rule selects, or else anywhere on the page. */
function showing(page: Page, { rule, list }: WrapperField, start: NodeId): Marks {
  const alternative = rule.find((one) => compileRule([one], list)(page, start));
  if (!alternative) return new Map();
  const cell = compileRule([alternative], list)(page, start);
  const values = list ? splitList(cell) : [cell];
  const xpath = compileXPath(alternative.xpath.replace(/\/@[\w:-]+$/, ""));
  const selected = (xpath.selectsNodes ? xpath.nodes(page, start) : []).filter((node) => node < page.size);
  const shown = (root: NodeId): NodeId[] =>
    range(page.end(root) - root)
      .map((offset) => root + offset)
      .filter(
        (node) =>
          page.isText(node) && !UNSEEN.has(page.tag(page.parent(node))) && page.tag(page.parent(node)) !== "title",
      );
  const overlaps = (node: NodeId): boolean => {
    const text = collapse(page.data(node));
    return text !== "" && values.some((value) => text.includes(value) || value.includes(text));
  };
  const inside = selected.flatMap((node) => (page.tag(node) === "img" ? [node] : shown(node).filter(overlaps)));
  const anywhere = (): NodeId[] =>
    shown(start)
      .filter((node) => values.includes(collapse(page.data(node))))
      .slice(0, values.length);
  return new Map((inside.length > 0 ? inside : anywhere()).map((node) => [node, list ? "" : cell]));
}

export async function savedPage(
  { out, record, attribute }: { out: string; record: RecordId; attribute: string },
  context: Context,
): Promise<{ html: string; url?: string; rule?: Rule; isShown: boolean }> {
  const run = await openRun(context.places, out);
  const { ref } = await locate(run, record, context);
  const [page, wrapper] = await Promise.all([loadPage(ref), readWrapper(run, record.site)]);
  const member = run.schema.attributes
    .find(({ name }) => name === attribute)
    ?.members.find(({ site }) => site === record.site);
  const field = wrapper.fields.find(({ name }) => name === member?.field);
  const marked = field ? showing(page, field, recordStart(page, wrapper, record.record)) : new Map();
  return { html: inertHtml(page, marked), url: ref.url, rule: field?.rule, isShown: marked.size > 0 };
}

export interface Picked {
  rule: Rule;
  list: boolean;
  /** What the rule gives for a sample of the site's records, those of the page that was clicked first. */
  examples: { page: string; value: string }[];
}

/** A rule for each value that is glued into the text, and last one for all of it. */
export async function pickValue(
  { out, record, node }: { out: string; record: RecordId; node: NodeId },
  context: Context,
): Promise<Picked[]> {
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
  const isStray = compileStrayTest(wrapper.template);
  const sample = loaded.flatMap((page, i) => (page && !isStray(page) ? [{ page, name: chosen[i].page }] : []));
  const pages = sample.map(({ page }) => page);
  const starts = compileXPath(wrapper.records ?? "/");
  const tried = ({ rule, list }: Omit<Picked, "examples">): Picked => {
    const read = compileRule(rule, list);
    const examples = sample.flatMap(({ page, name }) =>
      starts.nodes(page).map((start) => ({ page: name, value: read(page, start) })),
    );
    return { rule, list, examples };
  };
  const whole = tried(
    wrapper.records
      ? { rule: ruleInRecord(pages[0], starts.nodes(pages[0]), node), list: false }
      : ruleForNode(pages, 0, node),
  );
  const pieces = whole.list
    ? []
    : cutColumn(whole.examples.map(({ value }) => value)).filter(({ steps }) => steps.length > 0);
  const cut = (steps: Step[]): Rule => whole.rule.map((one) => ({ ...one, steps: [...(one.steps ?? []), ...steps] }));
  return [...pieces.map(({ steps, list = false }) => tried({ rule: cut(steps), list })), whole];
}
