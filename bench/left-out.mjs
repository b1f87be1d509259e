// The set `asked`, each case scored by a build whose scorers were fitted without that case's domain.
// Usage: node bench/left-out.mjs [CASE...] [--taught]
// It refits the decisions whose observations `npm run fit` has left in out/fit. --taught also scores `--examples`.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const TOOLS = "../shared/tools/lib";
const OBSERVED = "out/fit";
const COPIED = ["src", "fit", "test/support", "package.json", "tsconfig.json", "tsdown.config.ts"];
const NOT_TAUGHT = "not asked for";

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { taught: { type: "boolean" } } });

function skip(reason) {
  console.log(`skipped: ${reason}`);
  process.exit(0);
}

if (!existsSync(TOOLS)) skip("the labelled sets are not in ../shared");
const decisions = readdirSync("fit/decisions").map((file) => basename(file, ".ts"));
const observed = decisions.filter((name) => existsSync(join(OBSERVED, `${name}.json`)));
if (observed.length === 0) skip(`there are no observations in ${OBSERVED}: run "npm run fit" first`);

const tool = (file) => import(pathToFileURL(resolve(TOOLS, file)).href);
const [{ asked }, { unpack }, { mean }] = await Promise.all(["asked.mjs", "setup.mjs", "measures.mjs"].map(tool));
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const domainsOf = new Map(
  observed.map((name) => [name, new Set(readJson(OBSERVED, `${name}.json`).map(({ domain }) => domain))]),
);

/** Builds the command in `copy`, and returns the decisions that had seen the domain. */
function buildWithout(domain, copy) {
  for (const path of COPIED) cpSync(path, join(copy, path), { recursive: true });
  mkdirSync(join(copy, "out"));
  for (const path of ["node_modules", OBSERVED]) symlinkSync(resolve(path), join(copy, path));
  const execute = (program, ...args) =>
    execFileSync(resolve("node_modules/.bin", program), args, { cwd: copy, stdio: "pipe" });
  const refitted = observed.filter((name) => domainsOf.get(name).has(domain));
  if (refitted.length > 0) execute("tsx", "fit/fit.ts", ...refitted, "--reuse", "--without", domain);
  execute("tsdown", "--no-dts");
  return refitted;
}

function score(dir, copy) {
  const run = (args) => {
    // The evaluator scores its commands apart, so refusing this one costs only its own figure.
    if (args.includes("--examples") && !flags.taught) throw new Error(NOT_TAUGHT);
    execFileSync(process.execPath, [join(copy, "dist/cli.js"), ...args], { stdio: "pipe", maxBuffer: 1 << 28 });
  };
  const say = (figure, what) => {
    if (figure !== "failed" || what === NOT_TAUGHT) return;
    console.log(`  failed: ${what}`);
    process.exitCode = 1;
  };
  const { taught, ...figures } = asked({ dir, out: join(copy, "out/run"), gold: readJson(dir, "gold.json"), run, say });
  return flags.taught ? { ...figures, taught } : figures;
}

function shown(figures) {
  return figures.map(([name, value]) => `${name} ${value.toFixed(name === "columns" ? 0 : 3)}`).join(", ");
}

const set = unpack("asked");
const cases = readdirSync(set).filter((name) => name !== "set.json");
const unknown = positionals.find((name) => !cases.includes(name));
if (unknown) {
  console.error(`There is no case "${unknown}". There are: ${cases.join(", ")}.`);
  process.exit(2);
}
const unobserved = decisions.filter((name) => !observed.includes(name));
if (unobserved.length > 0) console.log(`not refitted, for want of observations: ${unobserved.join(", ")}`);

const results = (positionals.length > 0 ? positionals : cases).map((name) => {
  const copy = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    console.log(`${name}, refitted: ${buildWithout(name, copy).join(", ") || "nothing"}`);
    const figures = score(join(set, name), copy);
    console.log(`  ${shown(Object.entries(figures))}`);
    return figures;
  } finally {
    rmSync(copy, { recursive: true });
  }
});
const overall = [...new Set(results.flatMap(Object.keys))].map((figure) => {
  const values = results.flatMap((figures) => figures[figure] ?? []);
  return [figure, figure === "columns" ? Math.max(...values) : mean(values)];
});
console.log(`means (columns: the most)\n  ${shown(overall)}`);
