// A featured record stands apart from the list, in markup of its own. It is known by being like the list's records.
import { commonest, count, maxBy, share } from "../../core/collections.ts";
import { ancestors, contains, lineage } from "../../html/outline.ts";
import type { NodeId, Page } from "../../html/page.ts";
import { readText } from "../../html/reading.ts";
import { stableClasses, stableId } from "../../html/selectors.ts";
import type { AxisStep } from "../../html/xpath/ast.ts";
import {
  along,
  anywhere,
  attribute,
  attributeIs,
  classIs,
  element,
  printXPath,
  unionOf,
  where,
} from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileRule } from "../../wrapper/apply.ts";
import type { Alternative } from "../../wrapper/model.ts";
import type { DraftField } from "../draft.ts";
import { isAdvert, isInHeading } from "./markup.ts";
import { stepTo } from "./pick.ts";
import { type Layout, leavesIn, spanOf } from "./records/layout.ts";
import type { Survey } from "./records/regions.ts";
import { printSteps } from "./steps.ts";

interface LearnedList {
  records: string;
  fields: DraftField[];
}

/** What a field's values are like in the list. */
interface Model {
  field: DraftField;
  /** The share of records that have one. */
  support: number;
  values: Set<string>;
  look?: string;
  className?: string;
}

interface Block {
  page: Page;
  node: NodeId;
  /** By field: the element that holds its value. */
  holders: Map<Model, NodeId>;
}

/** The share of the fields that nearly all records have which a featured one must have, and the fewest. */
const LIKE_SHARE = 0.6;
const LIKE_FIELDS = 3;
const USUAL_SUPPORT = 0.8;

export function withFeatured({ layouts, isNew }: Survey, listing: LearnedList): LearnedList {
  const starts = layouts.map(({ page }) => compileXPath(listing.records).nodes(page));
  const records = layouts.flatMap(({ page }, at) => starts[at].slice(0, 20).map((node) => ({ page, node })));
  const models = listing.fields.filter(({ list }) => !list).map((field) => modelOf(field, records));
  const usual = models.filter(({ field, support }) => support >= USUAL_SUPPORT && !isAddress(field));
  const blocks = layouts.flatMap((layout, at) =>
    blocksBefore(layout, starts[at], isNew)
      .map((node) => ({ page: layout.page, node, holders: holdersIn(layout, node, models) }))
      .filter(
        ({ holders }) =>
          count(usual, (model) => holders.has(model)) >= Math.max(LIKE_FIELDS, usual.length * LIKE_SHARE),
      ),
  );
  const step = blocks.length > 0 ? stepFor(blocks, layouts) : undefined;
  if (!step) return listing;
  const fields = listing.fields.map((field) => {
    const own = blocks.flatMap(
      (block) =>
        alternativeFor(
          block,
          models.find((model) => model.field === field),
          step,
        ) ?? [],
    );
    const best = maxBy(own, ({ xpath }) => count(own, (other) => other.xpath === xpath));
    return best ? { ...field, rule: [best, ...field.rule] } : field;
  });
  return { records: unionOf([listing.records, printXPath(anywhere(step))]), fields };
}

function isAddress({ rule }: DraftField): boolean {
  return Boolean(rule[0].steps?.some((step) => "url" in step));
}

function modelOf(field: DraftField, records: { page: Page; node: NodeId }[]): Model {
  const [read, xpath] = [compileRule([{ xpath: field.rule[0].xpath }]), compileXPath(field.rule[0].xpath)];
  const values = records.map(({ page, node }) => read(page, node)).filter(Boolean);
  const classes = records.flatMap(({ page, node }) =>
    xpath
      .nodes(page, node)
      .slice(0, 1)
      .flatMap((found) => (Number.isInteger(found) ? stableClasses(page, found).slice(0, 1) : [])),
  );
  const look = commonest(values.map(lookOf));
  const steady = look?.includes("9") && look !== "9" && share(values, (value) => lookOf(value) === look) >= 0.5;
  return {
    field,
    support: values.length / records.length,
    values: new Set(values),
    look: steady ? look : undefined,
    className: commonest(classes),
  };
}

function lookOf(text: string): string {
  return text.replace(/\d[\d.,]*/g, "9");
}

/** The largest elements before the list that hold one linked heading, and neither a record nor the page's heading. */
function blocksBefore(
  { page, leaves, leavesBefore, furniture, hidden }: Layout,
  starts: readonly NodeId[],
  isNew: Survey["isNew"],
): NodeId[] {
  if (starts.length === 0) return [];
  const titles = leaves
    .slice(0, leavesBefore[starts[0]])
    .filter(
      (leaf) =>
        leaf.linked && isNew(leaf) && !furniture[leaf.holder] && !hidden[leaf.holder] && isInHeading(page, leaf.holder),
    );
  const others = [starts[0], ...page.tagged("h1")];
  return titles.flatMap((title) => {
    const rivals = [...others, ...titles.flatMap(({ node }) => (node === title.node ? [] : node))];
    const block = ancestors(page, title.node).findLast(
      (outer) => !rivals.some((rival) => contains(page, outer, rival)),
    );
    return block === undefined || isAdvert(page, block) ? [] : block;
  });
}

/** Each field takes the text with its class, its look or one of its values; the title takes the linked heading. */
function holdersIn(layout: Layout, block: NodeId, models: Model[]): Map<Model, NodeId> {
  const { page } = layout;
  const free = new Set(leavesIn(layout, spanOf(page, block)));
  const title = [...free].find(({ linked, holder }) => linked && isInHeading(page, holder));
  const holders = new Map<Model, NodeId>();
  for (const [at, model] of models.entries()) {
    if (isAddress(model.field)) {
      const link = title && lineage(page, title.holder).find((outer) => page.tag(outer) === "a");
      const found =
        model.field.name === "link" ? link : page.tagged("img").find((image) => contains(page, block, image));
      if (found !== undefined) holders.set(model, found);
      continue;
    }
    const best =
      at === 0
        ? title
        : maxBy(free, ({ text, node }) => {
            const signs = [
              stableClasses(page, page.parent(node)).includes(model.className ?? ""),
              lookOf(text) === model.look,
              model.values.has(text),
            ];
            return count(signs, Boolean) || Number.NEGATIVE_INFINITY;
          });
    // A value in bold has the element around that as its holder.
    const own =
      best && [page.parent(best.node), best.holder].find((node) => node > block && readText(page, node) === best.text);
    if (best && own !== undefined && free.delete(best)) holders.set(model, own);
  }
  return holders;
}

/** A step that selects the blocks by an id or a class, and nothing else on the pages. */
function stepFor(blocks: Block[], layouts: Layout[]): AxisStep | undefined {
  const [{ page, node }] = blocks;
  const id = stableId(page, node);
  const tests = [...stableClasses(page, node).map((name) => classIs(name)), ...(id ? [attributeIs("id", id)] : [])];
  return tests
    .map((test) => where(element(page.tag(node)), test))
    .find((step) => {
      const xpath = compileXPath(printXPath(anywhere(step)));
      return layouts.every((layout) =>
        xpath
          .nodes(layout.page)
          .every((found) => blocks.some((block) => block.page === layout.page && block.node === found)),
      );
    });
}

function alternativeFor(
  { page, node, holders }: Block,
  model: Model | undefined,
  step: AxisStep,
): Alternative | undefined {
  const holder = model && holders.get(model);
  if (!model || holder === undefined) return undefined;
  const path = lineage(page, holder)
    .filter((inner) => inner > node)
    .reverse()
    .map((inner) => stepTo(page, inner, page.children(page.parent(inner))));
  const tail = isAddress(model.field) ? [attribute(page.tag(holder) === "a" ? "href" : "src")] : [];
  const { steps } = model.field.rule[0];
  return { xpath: printSteps([along("self", step), ...path, ...tail]), ...(steps && { steps }) };
}
