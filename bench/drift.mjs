// How often `extract` notices a redesign, how often it cries wolf, and how much `--heal` puts right.
// Usage: node bench/drift.mjs [--sites N] [--verbose]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import Papa from "papaparse";

const { values: options } = parseArgs({
  options: { sites: { type: "string", default: "100" }, verbose: { type: "boolean" } },
});
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

/** Absolute rules count positions, so they are the ones that come to hold a neighbour's values. */
const FAMILIES = [
  { name: "players", generate: "--preset players --nulls 0.1 --coverage 0.8", run: [] },
  { name: "recipes", generate: "--preset recipes --labels opaque --error 0.05", run: [] },
  { name: "quotes, absolute rules", generate: "--preset finance", run: ["--rules", "absolute", "--no-refine"] },
  { name: "listings", generate: "--preset players --nulls 0.1", listings: true, run: [] },
];
/** A field is learned, or whole, if this share of its cells is right. */
const WHOLE = 0.9;

function sitefuse(...args) {
  const { status, stderr } = spawnSync(process.execPath, [cli, ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
  if (status !== 0 && status !== 3) throw new Error(stderr);
}

const readCsv = (...path) =>
  Papa.parse(readFileSync(join(...path), "utf8"), { header: true, skipEmptyLines: true }).data;
const fold = (text = "") => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A function that gives the share of a site's printed values of an attribute that a column holds. */
function grader(made, out, site) {
  const rows = new Map(readCsv(out, "sites", `${site}.csv`).map((row) => [`${row._page} ${row._record}`, row]));
  const truth = readCsv(made, "truth", "records.csv").filter((row) => row._site === site);
  return (attribute, column) => {
    const stated = truth.filter((row) => row[attribute]);
    const right = stated.filter(
      (row) => fold(rows.get(`${row._page} ${row._record}`)?.[column]) === fold(row[attribute]),
    );
    return right.length / stated.length;
  };
}

function trial(folder, family, seed, sites) {
  const at = (name) => join(folder, `${seed}-${name}`);
  const common = [...family.generate.split(" "), "--seed", seed, "--sites", sites, "--pages", 30];
  if (family.listings) common.push("--listings", sites);
  sitefuse("generate", "-o", at("first"), ...common);
  sitefuse("generate", "-o", at("later"), ...common, "--edition", 1);
  sitefuse("generate", "-o", at("redesigned"), ...common, "--edition", 1, "--redesign", "mixed");
  sitefuse("run", join(at("first"), "pages"), "-o", at("learned"), ...family.run);
  const extract = (made, out, ...flags) => {
    sitefuse("extract", at("learned"), join(at(made), "pages"), "-o", at(out), ...flags);
    return JSON.parse(readFileSync(join(at(out), "drift.json"), "utf8")).fields;
  };
  const [calm, alarms] = [extract("later", "calm"), extract("redesigned", "alarmed")];
  const healing = extract("redesigned", "healed", "--heal");
  const published = readCsv(at("first"), "truth", "fields.csv");

  return readCsv(at("redesigned"), "truth", "sites.csv").map(({ site, redesigns }) => {
    const [before, after, healed] = [
      grader(at("first"), at("learned"), site),
      grader(at("redesigned"), at("alarmed"), site),
      grader(at("redesigned"), at("healed"), site),
    ];
    const columns = Object.keys(readCsv(at("learned"), "sites", `${site}.csv`)[0]);
    const attributes = published.filter((field) => field.site === site).map(({ attribute }) => attribute);
    const fields = attributes.flatMap((attribute) => {
      const column = columns.find((name) => before(attribute, name) >= WHOLE);
      return column ? [{ attribute, column }] : [];
    });
    const find = (drift, column) => drift.find((entry) => entry.site === site && (!column || entry.field === column));
    const broken = fields
      .filter(({ attribute, column }) => after(attribute, column) < WHOLE)
      .map(({ attribute, column }) => {
        const right = healed(attribute, column) >= WHOLE;
        const outcome = right ? "healed" : find(healing, column)?.outcome === "unplaced" ? "empty" : "wrong";
        return { column, named: Boolean(find(alarms, column)), outcome };
      });
    const result = {
      broken,
      caught: Boolean(find(alarms)),
      falseAlarm: find(calm),
      unlearned: attributes.length - fields.length,
    };
    const flawed =
      result.falseAlarm || result.unlearned > 0 || broken.some(({ named, outcome }) => !named || outcome !== "healed");
    if (options.verbose && flawed) console.log(family.name, site, redesigns, JSON.stringify(result));
    return result;
  });
}

const folder = mkdtempSync(join(tmpdir(), "sitefuse-drift-"));
try {
  const each = Math.ceil(Number(options.sites) / FAMILIES.length);
  const sites = FAMILIES.flatMap((family, at) => trial(folder, family, at + 1, each));
  const breaking = sites.filter(({ broken }) => broken.length > 0);
  const fields = breaking.flatMap(({ broken }) => broken);
  const of = (items, holds) => `${items.filter(holds).length} of ${items.length}`;
  console.log(`redesigns that break a field: ${of(sites, ({ broken }) => broken.length > 0)}`);
  console.log(`  caught: ${of(breaking, ({ caught }) => caught)}`);
  console.log(`  broken fields named: ${of(fields, ({ named }) => named)}`);
  for (const outcome of ["healed", "empty", "wrong"]) {
    console.log(`  after --heal, ${outcome}: ${of(fields, (field) => field.outcome === outcome)}`);
  }
  console.log(`false alarms on unchanged sites with new data: ${of(sites, ({ falseAlarm }) => falseAlarm)}`);
} finally {
  rmSync(folder, { recursive: true });
}
