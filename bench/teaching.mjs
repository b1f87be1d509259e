// What examples on one site teach the others, on the set "asked" in ../shared: their `asked` without and with them.
// Usage: node bench/teaching.mjs [CASE...] [--all] [--detail]
// Each case's first site is the teacher; with --all, each site is in turn. --detail names the fields that moved.
// Each is measured with the schema as it is, and with its columns under names that mean nothing.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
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

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: "boolean" }, detail: { type: "boolean" } },
});

const NAMINGS = { "own names": (name) => name, "meaningless names": (_, at) => `zq${String.fromCharCode(97 + at)}` };
const MOVED = 0.03;

const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** A case's schema, examples and answers, with each column called as `naming` says. */
function caseIn(dir, naming) {
  const [{ fields }, gold] = [readJson(dir, "schema.json"), readJson(dir, "gold.json")];
  const names = new Map(fields.map(({ name }, at) => [name, naming(name, at)]));
  const renamed = (row) => Object.fromEntries(Object.entries(row).map(([key, cell]) => [names.get(key) ?? key, cell]));
  const records = gold.records.map((record) => ({ ...record, values: renamed(record.values) }));
  return {
    schema: { fields: fields.map((field) => ({ ...field, name: names.get(field.name) })) },
    examples: rowsOf(dir, "examples.csv").map(renamed),
    gold: { ...gold, names: renamed(gold.names), records },
  };
}

/** The cell F1 of each site's attributes, in the results that `out` holds. */
function scoresOf(dir, out, gold) {
  const scores = [];
  const say = (figure, field, score) => figure === "asked" && scores.push({ field: field.split(" <- ")[0], score });
  const run = (args) => {
    if (!args.includes("--schema") || args.includes("--examples")) throw new Error("not needed");
  };
  asked({ dir, out, gold, run, say });
  return scores;
}

/** For each teacher, the other sites' mean without its examples and with them. */
function measure(dir, { schema, examples, gold }, scratch) {
  const sites = [...new Set(examples.map(({ _site }) => _site))];
  if (sites.length < 2) return [];
  const [out, schemaFile, table] = ["out", "schema.json", "examples.csv"].map((name) => join(scratch, name));
  symlinkSync(out, `${out}-asked`);
  writeFileSync(schemaFile, JSON.stringify(schema));
  const scored = (...more) => {
    // One folder, so that the pages are learned once.
    sitefuse("run", join(dir, "input"), "--schema", schemaFile, ...more, "--jobs", 1, "-o", out);
    return scoresOf(dir, out, gold);
  };
  const untaught = scored();
  return sites.slice(0, flags.all ? undefined : 1).map((teacher) => {
    writeFileSync(table, Papa.unparse(examples.filter(({ _site }) => _site === teacher)));
    const fields = scored("--examples", table)
      .map(({ field, score }, at) => ({ field, before: untaught[at].score, after: score }))
      .filter(({ field }) => !field.startsWith(`${teacher} `));
    return { teacher, fields, ...meanOf(fields) };
  });
}

function meanOf(results) {
  return { before: mean(results.map(({ before }) => before)), after: mean(results.map(({ after }) => after)) };
}

function print(name, { before, after }) {
  console.log(name.padEnd(40), before.toFixed(3), after.toFixed(3));
}

const folder = unpack("asked");
const cases = readdirSync(folder).filter((name) => existsSync(join(folder, name, "examples.csv")));
for (const [title, naming] of Object.entries(NAMINGS)) {
  console.log(`${title}: the other sites of`.padEnd(40), "asked", "taught");
  const means = (positionals.length > 0 ? positionals : cases).flatMap((name) => {
    const [dir, scratch] = [join(folder, name), mkdtempSync(join(tmpdir(), "sitefuse-bench-"))];
    try {
      const results = measure(dir, caseIn(dir, naming), scratch);
      for (const result of results) {
        print(`${name}, ${result.teacher}`, result);
        for (const one of flags.detail ? result.fields : [])
          if (Math.abs(one.after - one.before) > MOVED || one.after < 0.7) print(`  ${one.field}`, one);
      }
      return results.length > 0 ? meanOf(results) : [];
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
  print("mean of the cases", meanOf(means));
}
