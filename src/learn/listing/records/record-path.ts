// Writes the XPath that selects the first element of each record, and nothing else.
import { count, maxBy, spread, sum, tally } from "../../../core/collections.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { hasClass, stableClasses, tagTest } from "../../../html/selectors.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { cellsOf } from "../grid.ts";
import { isStyleClass } from "../markup.ts";
import { MAX_FILTERS, PATHS_TRIED, SAMPLE_RECORDS } from "../tuning.ts";
import type { Path } from "./candidates.ts";
import type { Region, Survey } from "./regions.ts";

interface Found {
  page: Page;
  node: NodeId;
  wanted: boolean;
}

/** How far into an element a filter looks for what it holds. */
const FILTER_NODES = 80;

const RECORD_WORDS = /item|result|product|card|post|entry|article|record|listing|tile|hit/i;

export function recordPath({ layouts, candidates }: Survey, region: Region): Path {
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
export function filterPath(path: Path, pages: Page[], wanted: Set<NodeId>[]): { path: Path; merit: number } {
  const xpath = compileXPath(path.scope + path.step);
  const { filters, left } = filter(
    pages.flatMap((page, at) => xpath.nodes(page).map((node) => ({ page, node, wanted: wanted[at].has(node) }))),
  );
  const accuracy = (2 * count(left, (found) => found.wanted)) / (left.length + sum(wanted.map(({ size }) => size)));
  return {
    path: { scope: path.scope, step: path.step + filters.map((test) => `[${test}]`).join("") },
    merit: accuracy - frailty(path) - filters.length * 0.004,
  };
}

/** Small beside a missed record: among equally right paths, prefers names to positions and short to long. */
function frailty({ scope, step }: Path): number {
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
function filter(found: Found[]): { filters: string[]; left: Found[] } {
  const filters: string[] = [];
  let left = found;
  while (filters.length < MAX_FILTERS && left.some(({ wanted }) => !wanted)) {
    const [records, others] = [true, false].map((side) =>
      spread(
        left.filter(({ wanted }) => wanted === side),
        SAMPLE_RECORDS,
      ),
    );
    const [ofRecords, ofOthers] = [records, others].map((side) =>
      tally(side.flatMap(({ page, node }) => traitsOf(page, node))),
    );
    // An advert that says it is one is left out by its own mark; anything else by what it lacks.
    const gains = [...new Set([...ofRecords.keys(), ...ofOthers.keys()])].flatMap((trait) => {
      const [inRecords, inOthers] = [ofRecords.get(trait) ?? 0, ofOthers.get(trait) ?? 0];
      const brittle = trait.startsWith("count") ? 0.6 : 0;
      return [
        { test: trait, gain: others.length - inOthers - 2 * (records.length - inRecords) - brittle },
        {
          test: `not(${trait})`,
          gain: inOthers - 2 * inRecords - brittle - (trait.startsWith("contains") ? -0.1 : 0.1),
        },
      ];
    });
    const best = maxBy(gains, ({ gain }) => gain);
    if (!best || best.gain <= 0) break;
    const xpath = compileXPath(best.test);
    filters.push(best.test);
    left = left.filter(({ page, node }) => xpath.holds(page, node));
  }
  return { filters, left };
}

/** The XPath tests that hold for an element, the most general first. */
function traitsOf(page: Page, node: NodeId): string[] {
  const traits = new Set(stableClasses(page, node).map((name) => hasClass(name).slice(1, -1)));
  for (const child of page.children(node)) if (page.isElement(child)) traits.add(tagTest(page.tag(child)));
  if (page.tag(node) === "tr") for (const trait of rowTraits(page, node)) traits.add(trait);
  for (let inner = node + 1; inner < Math.min(page.end(node), node + FILTER_NODES); inner++) {
    if (!page.isElement(inner)) continue;
    const tag = tagTest(page.tag(inner));
    if (tag !== "tbody") traits.add(`.//${tag}`);
    for (const name of stableClasses(page, inner)) traits.add(`.//${tag}${hasClass(name)}`);
  }
  for (const name of ["id", "class"]) if (page.attribute(node, name) !== undefined) traits.add(`@${name}`);
  if (/[^ \t\r\n]/.test(page.stringValue(node))) traits.add("normalize-space()");
  traits.add(`count(*) = ${count(page.children(node), (child) => page.isElement(child))}`);
  return [...traits];
}

function rowTraits(page: Page, row: NodeId): string[] {
  const section = page.tag(page.parent(row));
  let first = page.parent(row) + 1;
  while (page.tag(first) !== "tr") first = page.end(first);
  let depth = 0;
  for (let above = row; above > 0; above = page.parent(above)) if (page.tag(above) === "table") depth++;
  return [
    ...(cellsOf(page, row).length > 1 ? ["*[2]"] : []),
    ...(section === "thead" || section === "tfoot" ? [`parent::${section}`] : []),
    ...(first < row ? ["preceding-sibling::tr[1]"] : []),
    `count(ancestor::table) = ${depth}`,
  ];
}
