// Runs on generated sites of 500 pages of 50 kB, and on a tenth as many sites, and compares time and memory.
// A rerun from the cache parses nothing, so its processor time is the share that stays on the coordinator.
// Usage: node bench/growth.mjs [SITES] [PAGES_A_SITE]    The Flint paper's size is 300 sites, which takes 2.5 GB of disk.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measured } from "./support/measured.mjs";

const MAX_GROWTH = 12;
const MAX_MEGABYTES = 2000;

const [sites = 30, pages = 500] = process.argv.slice(2).map(Number);

function measure(count) {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const settings = `--sites ${count} --pages ${pages} --coverage 0.8 --error 0.05 --page-bytes 50000 --gzip`;
    measured("generate", "-o", join(folder, "made"), ...settings.split(" "));
    const run = () => measured("run", join(folder, "made", "pages"), "-o", join(folder, "out"));
    const [{ wall, cpu, megabytes }, cached] = [run(), run()];
    console.log(
      `${count} sites, ${count * pages} pages: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of processor time, ` +
        `${megabytes.toFixed(0)} MB; coordinator ${cached.cpu.toFixed(1)} s (${((100 * cached.cpu) / cpu).toFixed(0)}%)`,
    );
    return { wall, cpu, megabytes };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [small, large] = [measure(Math.ceil(sites / 10)), measure(sites)];
const [wall, cpu] = [large.wall / small.wall, large.cpu / small.cpu];
console.log(`growth: ${wall.toFixed(1)}x in time, ${cpu.toFixed(1)}x in processor time (target ${MAX_GROWTH}x)`);
console.log(`peak memory: ${large.megabytes.toFixed(0)} MB (target ${MAX_MEGABYTES} MB)`);
if (wall > MAX_GROWTH || large.megabytes > MAX_MEGABYTES) process.exitCode = 1;
