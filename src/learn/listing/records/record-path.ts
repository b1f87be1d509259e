// Writes the XPath that selects the first element of each record, and nothing else.

import { count, maxBy, spread, sum, tally } from "../../../core/collections.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { normalizeSpace, stableClasses } from "../../../html/selectors.ts";
import {
  ANY_DEPTH,
  along,
  attribute,
  call,
  classIs,
  element,
  equals,
  not,
  type Operand,
  OWN_TEXT,
  printXPath,
  relative,
  SELF,
  where,
} from "../../../html/xpath/build.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { cellsOf } from "../grid.ts";
import { isControl, isStyleClass } from "../markup.ts";
import { CHILD_COUNT, nthChild } from "../steps.ts";
import { MAX_FILTERS, PATHS_TRIED, SAMPLE_RECORDS } from "../tuning.ts";
import { printRecordPath, type RecordPath } from "./candidates.ts";
import type { Region, Survey } from "./regions.ts";

interface Found {
  page: Page;
  node: NodeId;
  wanted: boolean;
}

/** How far into an element a filter looks for what it holds. */
const FILTER_NODES = 80;
const CONTROL_LENGTH = 30;

const RECORD_WORDS = /item|result|product|card|post|entry|article|record|listing|tile|hit/i;

export function recordPath({ layouts, candidates }: Survey, region: Region): RecordPath {
  const pages = layouts.map(({ page }) => page);
  const wanted = region.records.map((spans) => new Set(spans.map(({ start }) => start)));
  const total = sum(wanted.map(({ size }) => size));
  const tried = candidates
    .flatMap(({ paths, heads }) => {
      const right = sum(heads.map((nodes, at) => count(nodes, (node) => wanted[at].has(node))));
      const fit = (2 * right) / (total + sum(heads.map(({ length }) => length)));
      return right < total * 0.9 ? [] : paths.map((path) => ({ path, promise: fit - frailty(path) }));
    })
    .sort((a, b) => b.promise - a.promise)
    .slice(0, PATHS_TRIED)
    .map(({ path }) => filterPath(path, pages, wanted));
  return (maxBy(tried, ({ merit }) => merit) ?? tried[0]).path;
}

/** A path with the predicates that narrow it to the wanted elements of each page, and how good it then is. */
export function filterPath(
  path: RecordPath,
  pages: Page[],
  wanted: Set<NodeId>[],
): { path: RecordPath; merit: number } {
  const xpath = compileXPath(printRecordPath(path));
  const { filters, left } = filter(
    pages.flatMap((page, at) => xpath.nodes(page).map((node) => ({ page, node, wanted: wanted[at].has(node) }))),
  );
  const accuracy = (2 * count(left, (found) => found.wanted)) / (left.length + sum(wanted.map(({ size }) => size)));
  return {
    path: { scope: path.scope, step: where(path.step, ...filters) },
    merit: accuracy - frailty(path) - filters.length * 0.004,
  };
}

/** Small beside a missed record: among equally right paths, prefers names to positions and short to long. */
function frailty(path: RecordPath): number {
  const step = printXPath(path.step);
  const scope = printRecordPath(path).slice(0, -step.length);
  const classes = [...(scope + step).matchAll(/' ([\w-]+) '/g)].map(([, name]) => name);
  const positions = scope.match(/\[\d+\]/g)?.length ?? 0;
  const steps = scope.split(/\/+/).length;
  const flaws =
    (scope.startsWith("/html") ? 8 : 0) +
    (scope === "//" ? 1.5 : 0) +
    (step.includes("[") ? 0 : 3) +
    count(classes, isStyleClass) / 2;
  const apt = RECORD_WORDS.test(step) ? 0 : 1;
  return (flaws + apt + 2 * positions + steps / 2 + scope.length / 200) / 1000;
}

/** Predicates that keep the records and drop what stands among them, the most effective first. */
function filter(found: Found[]): { filters: Operand[]; left: Found[] } {
  const filters: Operand[] = [];
  let left = found;
  while (filters.length < MAX_FILTERS && left.some(({ wanted }) => !wanted)) {
    const [records, others] = [true, false].map((side) =>
      spread(
        left.filter(({ wanted }) => wanted === side),
        SAMPLE_RECORDS,
      ),
    );
    const traits = new Map<string, Operand>();
    const keysOf = ({ page, node }: Found): string[] => {
      const own = traitsOf(page, node);
      for (const [key, build] of own) if (!traits.has(key)) traits.set(key, build());
      return [...own.keys()];
    };
    const [ofRecords, ofOthers] = [records, others].map((side) => tally(side.flatMap(keysOf)));
    // An advert that says it is one is left out by its own mark; anything else by what it lacks.
    const gains = [...traits].flatMap(([trait, test]) => {
      const [inRecords, inOthers] = [ofRecords.get(trait) ?? 0, ofOthers.get(trait) ?? 0];
      const brittle = trait.startsWith("count ") ? 0.6 : 0;
      return [
        { test, gain: others.length - inOthers - 2 * (records.length - inRecords) - brittle },
        {
          test: not(test),
          gain: inOthers - 2 * inRecords - brittle - (trait.startsWith("class ") ? -0.1 : 0.1),
        },
      ];
    });
    const best = maxBy(gains, ({ gain }) => gain);
    if (!best || best.gain <= 0) break;
    const xpath = compileXPath(printXPath(best.test));
    filters.push(best.test);
    left = left.filter(({ page, node }) => xpath.holds(page, node));
  }
  return { filters, left };
}

/** The tests that hold for an element, the most general first, each by a key and not yet built. */
function traitsOf(page: Page, node: NodeId): Map<string, () => Operand> {
  const traits = new Map<string, () => Operand>();
  for (const name of stableClasses(page, node)) traits.set(`class ${name}`, () => classIs(name));
  const children = page.children(node).filter((child) => page.isElement(child));
  for (const child of children) traits.set(`child ${page.tag(child)}`, () => element(page.tag(child)));
  if (page.tag(node) === "tr") for (const [key, test] of rowTraits(page, node)) traits.set(key, () => test);
  for (let inner = node + 1; inner < Math.min(page.end(node), node + FILTER_NODES); inner++) {
    if (!page.isElement(inner)) continue;
    const tag = page.tag(inner);
    if (tag !== "tbody") traits.set(`holds ${tag}`, () => relative(SELF, ANY_DEPTH, element(tag)));
    for (const name of stableClasses(page, inner))
      traits.set(`holds ${tag} ${name}`, () => relative(SELF, ANY_DEPTH, where(element(tag), classIs(name))));
  }
  for (const name of ["id", "class"])
    if (page.attribute(node, name) !== undefined) traits.set(`has ${name}`, () => attribute(name));
  const text = normalizeSpace(page.stringValue(node));
  if (text !== "") traits.set("text", () => OWN_TEXT);
  if (text.length < CONTROL_LENGTH && isControl(text)) traits.set(`says ${text}`, () => equals(OWN_TEXT, text));
  return traits.set(`count ${children.length}`, () => equals(CHILD_COUNT, children.length));
}

function rowTraits(page: Page, row: NodeId): Map<string, Operand> {
  const section = page.tag(page.parent(row));
  let first = page.parent(row) + 1;
  while (page.tag(first) !== "tr") first = page.end(first);
  let depth = 0;
  for (let above = row; above > 0; above = page.parent(above)) if (page.tag(above) === "table") depth++;
  const traits = new Map<string, Operand>();
  if (cellsOf(page, row).length > 1) traits.set("cells", nthChild(2));
  if (section === "thead" || section === "tfoot") traits.set(`in ${section}`, along("parent", element(section)));
  if (first < row) traits.set("later", along("preceding-sibling", where(element("tr"), 1)));
  return traits.set(`count tables ${depth}`, equals(call("count", along("ancestor", element("table"))), depth));
}
