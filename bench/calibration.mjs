// Whether `confidence` comes true as often as it says, through `fuse`: on the labelled tables in ../shared,
// and on generated ones.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { hasLabelledSets, withFused } from "./support/labelled.mjs";
import { rowsOf, sitefuse, withSites } from "./support/mappings.mjs";

const EDGES = [0, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1];
const CASES = ["fusion/flights", "fusion-lists/booksellers"];
const SEEDS = [1, 2, 3];
const SCENES = {
  "3 sites, 0.7 to 0.95": ["--sites", 3, "--overlap", 0.6, "--accuracy", "0.7-0.95"],
  "8 sites, 0.5 to 0.95": ["--sites", 8, "--overlap", 0.3, "--accuracy", "0.5-0.95"],
  "the same, 3 copiers": ["--sites", 8, "--overlap", 0.6, "--accuracy", "0.5-0.95", "--copiers", 3],
  "2 sites, 0.8 to 0.95": ["--sites", 2, "--overlap", 0.6, "--accuracy", "0.8-0.95"],
};

const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;
const fold = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const keyOf = ({ _site, _page }) => `${_site}/${_page}`;
const byKey = (rows, key) => new Map(rows.map((row) => [key(row), row]));

/** A cell is right if the record that it came from states its entity's true value. */
function judgedCells(folder) {
  const [tables, out] = [join(folder, "sites", "tables"), join(folder, "out")];
  sitefuse("fuse", ...readdirSync(tables).map((file) => join(tables, file)), "-o", out);
  const truth = (file) => rowsOf(folder, "sites", "truth", file);
  const entities = byKey(truth("entities.csv"), ({ _entity }) => _entity);
  const [printed, stated] = [byKey(truth("records.csv"), keyOf), byKey(truth("stated.csv"), keyOf)];
  const found = byKey(rowsOf(out, "records.csv"), keyOf);
  // The first attribute is the name, which is never wrong.
  const attributes = Object.keys([...entities.values()][0]).slice(2);
  return rowsOf(out, "provenance.csv").flatMap((cell) => {
    const key = keyOf(cell);
    const name = attributes.find((own) => printed.get(key)[own] === found.get(key)[cell.attribute]);
    if (!name) return [];
    const right = stated.get(key)[name] === entities.get(stated.get(key)._entity)[name];
    return { confidence: Number(cell.confidence), right: Number(right) };
  });
}

/** The same where the answers list the spellings of each true value. An entity is judged where most of its records went. */
function labelledCells(out, { records, truth }) {
  const found = byKey(rowsOf(out, "records.csv"), keyOf);
  const cells = byKey(rowsOf(out, "provenance.csv"), ({ _entity, attribute }) => `${_entity} ${attribute}`);
  return Object.entries(truth).flatMap(([entity, values]) => {
    const ids = records
      .filter((one) => one.entity === entity)
      .map(({ site, page }) => found.get(`${site}/${page}`)._entity);
    const size = (id) => ids.filter((other) => other === id).length;
    const id = ids.reduce((best, other) => (size(other) > size(best) ? other : best));
    return Object.entries(values).flatMap(([attribute, spellings]) => {
      const cell = cells.get(`${id} ${attribute}`);
      const right = cell && spellings.map(fold).includes(fold(found.get(keyOf(cell))[attribute]));
      return cell ? { confidence: Number(cell.confidence), right: Number(right) } : [];
    });
  });
}

function report(title, cells) {
  const [marked, right] = ["confidence", "right"].map((key) => mean(cells.map((cell) => cell[key])).toFixed(3));
  console.log(`${title}: ${cells.length} cells marked ${marked}, right ${right}`);
  let gap = 0;
  for (const [i, high] of EDGES.slice(1).entries()) {
    const bin = cells.filter(({ confidence }) => (i === 0 || confidence > EDGES[i]) && confidence <= high);
    if (bin.length === 0) continue;
    const [said, right] = ["confidence", "right"].map((key) => mean(bin.map((cell) => cell[key])));
    gap += (Math.abs(said - right) * bin.length) / cells.length;
    console.log(
      `  to ${high.toFixed(2)}: ${`${bin.length}`.padStart(6)} marked ${said.toFixed(2)}, right ${right.toFixed(2)}`,
    );
  }
  console.log(`  mean gap ${gap.toFixed(3)}`);
}

for (const name of hasLabelledSets ? CASES : []) report(name, withFused(name, labelledCells));
const all = Object.entries(SCENES).flatMap(([title, flags]) => {
  const cells = SEEDS.flatMap((seed) => withSites(["--tables", "--pages", 200, "--seed", seed, ...flags], judgedCells));
  report(title, cells);
  return cells;
});
report("all generated", all);
