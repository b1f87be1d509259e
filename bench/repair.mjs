// Compares each field's estimated error rate with the true one: within 5 points for nine fields in ten.
// Then repairs a generated table at two sizes. Ten times the rows may take at most twelve times as long.
// Usage: node bench/repair.mjs [estimate | scale [ROWS]]
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { register } from "tsx/esm/api";

const [part, rows = 10_000] = process.argv.slice(2);
const small = Number(rows);
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
const types = {
  name: "person",
  street: "street_address",
  city: "city",
  state: "region",
  zip: "postcode",
  phone: "phone",
};

/** Processor time counts all threads, and other programs do not disturb it. */
const PRINT_CPU = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(String(process.cpuUsage().user + process.cpuUsage().system)));`;

let seed = 1;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const pick = (items) => items[below(items.length)];
const syllable = () => pick(["ka", "lo", "mi", "ren", "tor", "vas", "bel", "dun", "shi", "gor", "wick", "ston"]);
const word = () => `${syllable()}${syllable()}${syllable()}`.replace(/^./, (first) => first.toUpperCase());

/** Nearly every cell is distinct, so that nothing is saved by remembering. */
function record() {
  const name = `${pick(["Anna", "Tom", "Priya", word()])} ${word()}`;
  const street = `${1 + below(9000)} ${word()} ${pick(["Street", "Ave", "Road"])}`;
  const phone = below(5) > 0 ? `(${200 + below(700)}) 555-${1000 + below(9000)}` : "";
  return [name, street, word(), pick(["CA", "TX", "OR", "NY"]), String(10_000 + below(89_000)), phone];
}

function measure(size) {
  const truth = Array.from({ length: size }, record);
  const damaged = truth.map(([name, street, city, state, zip, phone]) => [
    `Contact: ${name}${phone && ` Tel: ${phone}`}`,
    `${street}, ${city}, ${state} ${zip}`,
  ]);
  writeFileSync(join(folder, "table.csv"), Papa.unparse([["a", "b"], ...damaged]));
  const started = performance.now();
  const command = [cli, "repair", "table.csv", "--schema", "schema.json", "-o", "out"];
  const cpu = execFileSync(process.execPath, ["--import", PRINT_CPU, ...command], { cwd: folder, stdio: "pipe" }) / 1e6;
  const seconds = (performance.now() - started) / 1000;
  const [, ...rows] = Papa.parse(readFileSync(join(folder, "out", "repaired.csv"), "utf8"), {
    skipEmptyLines: true,
  }).data;
  const right = truth.filter((cells, row) => cells.join() === rows[row]?.join()).length / size;
  console.log(
    `${String(size).padStart(7)} rows  ${seconds.toFixed(1)} s  ${cpu.toFixed(1)} s of CPU  ${(100 * right).toFixed(2)}% of the rows right`,
  );
  return { seconds, cpu, right };
}

function scale() {
  const fields = Object.entries(types).map(([name, type]) => ({ name, type }));
  writeFileSync(join(folder, "schema.json"), JSON.stringify({ fields }));
  const [few, many] = [small, 10 * small].map(measure);
  const ratio = many.seconds / few.seconds;
  const met = ratio <= 12 && many.right >= 0.99;
  console.log(`time ratio on ${availableParallelism()} cores: ${ratio.toFixed(1)}  target 12${met ? "" : "  MISSED"}`);
  console.log(`CPU ratio: ${(many.cpu / few.cpu).toFixed(1)}`);
  if (!met) process.exitCode = 1;
}

/** The made-up rows have another seed than those that the estimate was fitted on. */
async function estimate() {
  register();
  const { groupBy, mean, share } = await import("../src/core/collections.ts");
  const { repairTable } = await import("../src/maintain/repair/repair.ts");
  const { LEFT_OUT, madeUpTables, sharedTables, trueErrorRate } = await import("../fit/damaged/tables.ts");
  const percent = (part) => (100 * part).toFixed(1);
  const groupOf = ({ domain, damage }) => {
    if (domain.startsWith("shared")) return damage === "given" ? "labelled tables" : "labelled tables, respelled";
    return LEFT_OUT.includes(domain) ? "made-up domains left out of the fit" : "other made-up domains";
  };
  const fields = [];
  for (const made of [...madeUpTables(100, 2), ...(existsSync("../shared") ? sharedTables(150) : [])]) {
    const result = await repairTable(made.table, made.schema);
    const own = result.fields.map(({ name, errorRate }, at) => ({
      name,
      made,
      errorRate,
      truth: trueErrorRate(result.rows, made, at),
    }));
    const shown = own.map(({ name, errorRate, truth }) => `${name} ${percent(errorRate)}/${percent(truth)}`);
    console.log(`${made.domain}, ${made.damage}:`.padEnd(34), shown.join("  "));
    fields.push(...own);
  }
  console.log("Each is the estimated and the true percentage of wrong cells.");
  const isNear = ({ errorRate, truth }) => Math.abs(errorRate - truth) <= 0.05;
  const groups = [groupOf, ({ damage }) => damage, () => "all"].flatMap((keyOf) => [
    ...groupBy(fields, ({ made }) => keyOf(made)),
  ]);
  for (const [name, own] of groups) {
    const wrong = percent(mean(own.map(({ truth }) => truth)));
    console.log(
      `${name}: ${own.length} fields, ${wrong}% wrong, ${percent(share(own, isNear))}% estimated within 5 points`,
    );
  }
  if (share(fields, isNear) < 0.9) {
    console.log("target 90%  MISSED");
    process.exitCode = 1;
  }
}

try {
  if (part !== "scale") await estimate();
  if (part !== "estimate") scale();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
