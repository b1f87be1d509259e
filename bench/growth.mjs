// Runs a command on generated data and on a tenth as much, and compares time and memory.
// The serial share is the main thread's part of the processor time: what no number of workers takes away.
// Usage: node bench/growth.mjs                     both, at a size that takes minutes
//        node bench/growth.mjs run [PAGES]         sites of 500 pages of 50 kB; 150,000 take 2.5 GB of disk
//        node bench/growth.mjs fuse [RECORDS]      ten tables; the targets are for 1,000,000
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sitefuse } from "./support/mappings.mjs";
import { measured } from "./support/measured.mjs";

const TARGET = { growth: 12, megabytes: 2000, serialShare: 0.1 };

const COMMANDS = {
  run: {
    usualSize: 15_000,
    settings: (pages) => `--sites ${Math.ceil(pages / 500)} --pages 500 --page-bytes 50000 --gzip`,
    inputs: (made) => [join(made, "pages")],
  },
  fuse: {
    usualSize: 200_000,
    settings: (records) => `--sites 10 --pages ${Math.ceil(records / 10)} --tables`,
    inputs: (made) => readdirSync(join(made, "tables")).map((file) => join(made, "tables", file)),
  },
};

const percent = (share) => `${(100 * share).toFixed(0)}%`;

function measure(command, size) {
  const { settings, inputs } = COMMANDS[command];
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  const made = join(folder, "made");
  try {
    sitefuse("generate", "-o", made, ...`${settings(size)} --coverage 0.8 --error 0.05`.split(" "));
    const figures = measured([command, ...inputs(made), "-o", join(folder, "out")]);
    const { wall, cpu, serial, megabytes } = figures;
    console.log(
      `${command}, ${size} records: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of processor time, ` +
        `${serial.toFixed(1)} s of it serial (${percent(serial / cpu)}), ${megabytes.toFixed(0)} MB`,
    );
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [chosen, given] = process.argv.slice(2);
if (chosen !== undefined && !Object.hasOwn(COMMANDS, chosen)) throw new Error(`expected run or fuse, not "${chosen}"`);

for (const command of chosen ? [chosen] : Object.keys(COMMANDS)) {
  const size = Number(given ?? COMMANDS[command].usualSize);
  const [small, large] = [measure(command, Math.ceil(size / 10)), measure(command, size)];
  const [wall, cpu] = [large.wall / small.wall, large.cpu / small.cpu];
  console.log(`growth: ${wall.toFixed(1)}x in time, ${cpu.toFixed(1)}x in processor time (target ${TARGET.growth}x)`);
  console.log(`peak memory: ${large.megabytes.toFixed(0)} MB (target ${TARGET.megabytes} MB)`);
  console.log(`serial share: ${percent(large.serial / large.cpu)} (target ${percent(TARGET.serialShare)})`);
  if (wall > TARGET.growth || large.megabytes > TARGET.megabytes) process.exitCode = 1;
}
