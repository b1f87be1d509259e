// Runs the command on generated sites, and scores its attributes as section 6.1 of the Flint paper does.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const entry = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** The share of a field's cells that must be what the site printed for an attribute, for it to be that attribute. */
const RIGHT_SHARE = 0.9;

const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / (numbers.length || 1);
const fold = (text = "") => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const rowsOf = (...path) =>
  Papa.parse(readFileSync(join(...path), "utf8"), { header: true, skipEmptyLines: true }).data;

export function sitefuse(...args) {
  execFileSync(process.execPath, [entry, ...args.map(String)], { stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Calls `use` with a folder of generated sites, which is removed afterwards. */
export function withSites(flags, use) {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    sitefuse("generate", "-o", join(folder, "sites"), ...flags);
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function runAndScore(folder, { ids, flags = [] }) {
  const given = ids ? ["--ids", join(folder, "sites", "truth", "ids.csv")] : [];
  sitefuse("run", join(folder, "sites", "pages"), "-o", join(folder, "out"), ...given, ...flags);
  return scoreRun(folder);
}

/** Means over the true attributes, each against the column that fits it best, and the mean cohesion of all columns. */
export function scoreRun(folder) {
  const { attributes } = JSON.parse(readFileSync(join(folder, "out", "schema.json"), "utf8"));
  const sites = sitesOf(folder);
  const truths = Object.keys(sites[0][0].truth).filter((name) => !name.startsWith("_"));
  const sizes = attributes.map(({ name }) => sites.filter((rows) => rows.some(({ found }) => found[name])).length);
  const scores = truths.map((truth) => {
    const publishers = sites.filter((rows) => rows.some((row) => row.truth[truth]));
    const fits = attributes.map(({ name }, at) => {
      const right = publishers.filter((rows) => holds(rows, name, truth)).length;
      const f = (2 * right) / (sizes[at] + publishers.length);
      return { precision: right / (sizes[at] || 1), recall: right / publishers.length, f };
    });
    return fits.reduce((a, b) => (b.f > a.f ? b : a), { precision: 0, recall: 0, f: 0 });
  });
  const [precision, recall, f] = ["precision", "recall", "f"].map((key) => mean(scores.map((score) => score[key])));
  return { precision, recall, f, cohesion: mean(attributes.map(({ cohesion }) => cohesion)) };
}

/** By site, each page's true and found cells. */
function sitesOf(folder) {
  const folded = (row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, fold(cell)]));
  const found = new Map(rowsOf(folder, "out", "records.csv").map((row) => [`${row._site}/${row._page}`, folded(row)]));
  const sites = new Map();
  for (const row of rowsOf(folder, "sites", "truth", "records.csv")) {
    if (!sites.has(row._site)) sites.set(row._site, []);
    sites.get(row._site).push({ truth: folded(row), found: found.get(`${row._site}/${row._page}`) ?? {} });
  }
  return [...sites.values()];
}

function holds(rows, column, truth) {
  let [right, cells] = [0, 0];
  for (const row of rows) {
    if (row.found[column] || row.truth[truth]) cells++;
    if (row.truth[truth] && row.found[column] === row.truth[truth]) right++;
  }
  return right >= RIGHT_SHARE * cells;
}
