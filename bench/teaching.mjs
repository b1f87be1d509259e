// What examples on one site teach the others, on the set "asked" in ../shared: their `asked` without and with them.
// Each case's first site is the teacher; with --all, each site is in turn. Further arguments name the cases.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { rowsOf, sitefuse } from "./support/mappings.mjs";

const TOOLS = new URL("../../shared/tools/lib/", import.meta.url);
if (!existsSync(TOOLS)) {
  console.log("skipped: the labelled sets are not in ../shared");
  process.exit(0);
}
const [{ asked }, { unpack }] = await Promise.all(
  ["asked.mjs", "setup.mjs"].map((name) => import(new URL(name, TOOLS))),
);

const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;

/** The cell F1 of each site's attributes, in the results that `out` holds. */
function scoresOf(dir, out) {
  const scores = [];
  const say = (figure, field, score) => figure === "asked" && scores.push({ site: field.split(" ")[0], score });
  const run = (args) => {
    if (!args.includes("--schema") || args.includes("--examples")) throw new Error("not needed");
  };
  asked({ dir, out, gold: JSON.parse(readFileSync(join(dir, "gold.json"), "utf8")), run, say });
  return scores;
}

/** For each teacher, the other sites' mean without its examples and with them. */
function measure(dir, scratch) {
  const examples = rowsOf(dir, "examples.csv");
  const sites = [...new Set(examples.map(({ _site }) => _site))];
  if (sites.length < 2) return [];
  const out = join(scratch, "out");
  symlinkSync(out, `${out}-asked`);
  const scored = (...flags) => {
    // One folder, so that the pages are learned once.
    sitefuse("run", join(dir, "input"), "--schema", join(dir, "schema.json"), ...flags, "-o", out);
    return scoresOf(dir, out);
  };
  const untaught = scored();
  return sites.slice(0, process.argv.includes("--all") ? undefined : 1).map((teacher) => {
    const table = join(scratch, "examples.csv");
    writeFileSync(table, Papa.unparse(examples.filter(({ _site }) => _site === teacher)));
    const ofOthers = (scores) => mean(scores.flatMap(({ site, score }) => (site === teacher ? [] : score)));
    return { teacher, before: ofOthers(untaught), after: ofOthers(scored("--examples", table)) };
  });
}

const folder = unpack("asked");
const cases = readdirSync(folder).filter((name) => existsSync(join(folder, name, "examples.csv")));
const named = cases.filter((name) => process.argv.includes(name));
const print = (name, { before, after }) => console.log(name.padEnd(30), before.toFixed(3), after.toFixed(3));
const meanOf = (results) => ({
  before: mean(results.map(({ before }) => before)),
  after: mean(results.map(({ after }) => after)),
});
console.log("the other sites of".padEnd(30), "asked", "taught");
const means = (named.length > 0 ? named : cases).flatMap((name) => {
  const scratch = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const results = measure(join(folder, name), scratch);
    for (const result of results) print(`${name}, ${result.teacher}`, result);
    return results.length > 0 ? meanOf(results) : [];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
print("mean of the cases", meanOf(means));
