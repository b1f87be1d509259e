// Runs the command on generated sites, and scores its attributes as section 6.1 of the Flint paper does.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";

export const entry = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** The share of a field's cells that must be what the site printed for an attribute, for it to be that attribute. */
const RIGHT_SHARE = 0.9;

const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / (numbers.length || 1);
// Some sites print "N/A" or "-" for a value that they lack.
const fold = (text = "") => (text === "N/A" ? "" : text).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const folded = (row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, fold(cell)]));
const columnsOf = (row) => Object.keys(row).filter((name) => !name.startsWith("_"));
export const rowsOf = (...path) =>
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

/** The scores of the run in the folder, with the mean cohesion of all its columns. */
export function scoreRun(folder) {
  const { attributes } = JSON.parse(readFileSync(join(folder, "out", "schema.json"), "utf8"));
  const score = mappingScorer(folder);
  return {
    ...score(attributes.map(({ members }) => members)),
    cohesion: mean(attributes.map(({ cohesion }) => cohesion)),
  };
}

/**
 * Returns a function that scores lists of `{ site, field }`, by name, over the fields that the run extracted:
 * means over the true attributes, each against the mapping that fits it best.
 */
export function mappingScorer(folder) {
  const printed = new Map();
  for (const { _site, _page, ...row } of rowsOf(folder, "sites", "truth", "records.csv")) {
    if (!printed.has(_site)) printed.set(_site, new Map());
    printed.get(_site).set(_page, folded(row));
  }
  const publishers = new Map();
  const meanings = new Map();
  for (const [site, pages] of printed) {
    const table = join(folder, "out", "sites", `${site}.csv`);
    const found = new Map(existsSync(table) ? rowsOf(table).map((row) => [row._page, folded(row)]) : []);
    const rows = [...pages].map(([page, truth]) => ({ truth, found: found.get(page) ?? {} }));
    const truths = columnsOf(rows[0].truth).filter((name) => rows.some(({ truth }) => truth[name]));
    for (const name of truths) publishers.set(name, (publishers.get(name) ?? 0) + 1);
    for (const field of columnsOf([...found.values()][0] ?? {})) {
      const meaning = truths.find((name) => holds(rows, field, name));
      meanings.set(`${site}/${field}`, meaning);
    }
  }
  return (mappings) => {
    const scores = [...publishers].map(([truth, wanted]) => {
      const fits = mappings.map((members) => {
        const right = members.filter(({ site, field }) => meanings.get(`${site}/${field}`) === truth).length;
        return {
          precision: right / members.length,
          recall: right / wanted,
          f: (2 * right) / (members.length + wanted),
        };
      });
      return fits.reduce((a, b) => (b.f > a.f ? b : a), { precision: 0, recall: 0, f: 0 });
    });
    const [precision, recall, f] = ["precision", "recall", "f"].map((key) => mean(scores.map((score) => score[key])));
    return { precision, recall, f };
  };
}

function holds(rows, column, truth) {
  let [right, cells] = [0, 0];
  for (const row of rows) {
    if (row.found[column] || row.truth[truth]) cells++;
    if (row.truth[truth] && row.found[column] === row.truth[truth]) right++;
  }
  return right >= RIGHT_SHARE * cells;
}
