// Holds back 1% of the pages of generated sites, runs on the rest, and compares an update by that 1% with the run.
// It also counts the new records that are put with a wrong entity, or not with their right one.
// Usage: node bench/update.mjs [PAGES] [SITES] [PAGE_BYTES]    The targets are for 150,000 pages, which take 2.5 GB of disk.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { measured } from "./support/measured.mjs";

const TARGET = { pages: 150_000, time: 0.15, memory: 1 / 3 };

const [total = 10_000, sites = 10, bytes = 50_000] = process.argv.slice(2).map(Number);
const pages = Math.round(total / sites);
const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
const at = (...path) => join(folder, ...path);
const rowsOf = (path) => Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function holdBack() {
  const held = new Set();
  for (const site of readdirSync(at("made/pages"))) {
    mkdirSync(at("later", site), { recursive: true });
    for (const page of readdirSync(at("made/pages", site)).filter((_, nth) => nth % 100 === 50)) {
      renameSync(at("made/pages", site, page), at("later", site, page));
      held.add(`${site}/${page}`);
    }
  }
  return held;
}

/** The share of the new records whose entity is the one that most records of the same thing have. */
function rightlyLinked(held) {
  const place = (row) => `${row._site}/${row._page}`;
  const truth = new Map(rowsOf(at("made/truth/records.csv")).map((row) => [place(row), row._entity]));
  const records = rowsOf(at("out/records.csv"));
  const [things, entities] = [new Map(), new Map()];
  for (const row of records.filter((one) => !held.has(place(one)))) {
    things.set(truth.get(place(row)), row._entity);
    entities.set(row._entity, truth.get(place(row)));
  }
  const isRight = (row) =>
    entities.has(row._entity)
      ? entities.get(row._entity) === truth.get(place(row))
      : !things.has(truth.get(place(row)));
  return records.filter((row) => held.has(place(row)) && isRight(row)).length / held.size;
}

try {
  const settings = `--sites ${sites} --pages ${pages} --coverage 0.8 --error 0.05 --page-bytes ${bytes} --gzip`;
  measured(["generate", "-o", at("made"), ...settings.split(" ")]);
  const held = holdBack();
  const first = measured(["run", at("made/pages"), "-o", at("out")]);
  rmSync(at("out/.cache"), { recursive: true });
  const later = measured(["update", at("out"), at("later")]);
  for (const [name, { wall, cpu, serial, megabytes }] of Object.entries({ run: first, update: later }))
    console.log(
      `${name}: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of processor time, ${serial.toFixed(1)} s of it serial, ${megabytes.toFixed(0)} MB`,
    );
  const [, touched = "all"] = /linked and fused ([\d,]+)/.exec(readFileSync(at("out/report.html"), "utf8")) ?? [];
  console.log(`entities linked and fused: ${touched} of ${rowsOf(at("out/entities.csv")).length}`);
  const [time, memory] = [later.wall / first.wall, later.megabytes / first.megabytes];
  console.log(
    `${held.size} new pages on ${sites * pages - held.size}: ${percent(rightlyLinked(held))} in the right entity`,
  );
  console.log(
    `time: ${percent(time)} of the run (target ${percent(TARGET.time)}); processor time: ${percent(later.cpu / first.cpu)}`,
  );
  console.log(`memory: ${percent(memory)} of the run (target ${percent(TARGET.memory)})`);
  if (total >= TARGET.pages && (time > TARGET.time || memory > TARGET.memory)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
