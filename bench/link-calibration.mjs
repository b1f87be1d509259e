// Whether a link's `score` is the probability that it is right, on the labelled tables in ../shared.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pairwise } from "./support/domains.mjs";
import { rowsOf, sitefuse } from "./support/mappings.mjs";

const EVALUATE = "../shared/tools/evaluate.mjs";
const CASES = ["linkage/restaurants", "linkage/products", "linkage-many/people", "linkage-many/music"];
const BOUNDS = [0.05, 0.3, 0.55, 0.9, 0.99, 1.01];

if (!existsSync(EVALUATE)) {
  console.log("skipped: the labelled sets are not in ../shared");
  process.exit(0);
}

/** The rows of links.csv, each with whether it is right. */
function linksOf(name) {
  const [set, own] = name.split("/");
  const source = join(execFileSync(process.execPath, [EVALUATE, set, "--where"], { encoding: "utf8" }).trim(), own);
  const { records } = JSON.parse(readFileSync(join(source, "gold.json"), "utf8"));
  const entityOf = new Map(records.map(({ site, page, entity }) => [`${site}/${page}`, entity]));
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const tables = readdirSync(join(source, "input")).map((file) => join(source, "input", file));
    sitefuse("fuse", ...tables, "-o", join(folder, "out"));
    const labels = rowsOf(folder, "out", "records.csv").map((row) => [
      row._entity,
      entityOf.get(`${row._site}/${row._page}`),
    ]);
    const links = rowsOf(folder, "out", "links.csv").map((link) => ({
      score: Number(link.score),
      right: entityOf.get(`${link.site_a}/${link.page_a}`) === entityOf.get(`${link.site_b}/${link.page_b}`),
    }));
    console.log(
      `${name}: F1 ${pairwise(labels).f.toFixed(4)}, Brier ${mean(links, ({ score, right }) => (score - right) ** 2)}`,
    );
    return links;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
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
