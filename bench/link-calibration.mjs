// Whether a link's `score` is the probability that it is right, on the labelled tables in ../shared.
import { pairwise } from "./support/domains.mjs";
import { hasLabelledSets, withFused } from "./support/labelled.mjs";
import { rowsOf } from "./support/mappings.mjs";

const CASES = ["linkage/restaurants", "linkage/products", "linkage-many/people", "linkage-many/music"];
const BOUNDS = [0.05, 0.3, 0.55, 0.9, 0.99, 1.01];

if (!hasLabelledSets) {
  console.log("skipped: the labelled sets are not in ../shared");
  process.exit(0);
}

/** The rows of links.csv, each with whether it is right. */
function linksOf(name) {
  return withFused(name, (out, { records }) => {
    const entityOf = new Map(records.map(({ site, page, entity }) => [`${site}/${page}`, entity]));
    const labels = rowsOf(out, "records.csv").map((row) => [row._entity, entityOf.get(`${row._site}/${row._page}`)]);
    const links = rowsOf(out, "links.csv").map((link) => ({
      score: Number(link.score),
      right: entityOf.get(`${link.site_a}/${link.page_a}`) === entityOf.get(`${link.site_b}/${link.page_b}`),
    }));
    console.log(
      `${name}: F1 ${pairwise(labels).f.toFixed(4)}, Brier ${mean(links, ({ score, right }) => (score - right) ** 2)}`,
    );
    return links;
  });
}

function mean(links, of) {
  return (links.reduce((total, link) => total + of(link), 0) / links.length).toFixed(3);
}

const links = CASES.flatMap(linksOf);
console.log("| Score from | Pairs | Mean score | Right |\n| --- | --- | --- | --- |");
for (const [at, low] of BOUNDS.slice(0, -1).entries()) {
  const own = links.filter(({ score }) => score >= low && score < BOUNDS[at + 1]);
  console.log(`| ${low} | ${own.length} | ${mean(own, ({ score }) => score)} | ${mean(own, ({ right }) => right)} |`);
}
