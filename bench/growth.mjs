// Runs on generated sites of 500 pages of 50 kB, and on a tenth as many sites, and compares time and memory.
// A rerun from the cache parses nothing, so its processor time is the share that stays on the coordinator.
// Usage: node bench/growth.mjs [SITES] [PAGES_A_SITE]    The Flint paper's size is 300 sites, which takes 2.5 GB of disk.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MAX_GROWTH = 12;
const MAX_MEGABYTES = 2000;

const [sites = 30, pages = 500] = process.argv.slice(2).map(Number);
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

function sitefuse(...args) {
  const start = performance.now();
  const printed = execFileSync(process.execPath, ["--import", USAGE, cli, ...args], { stdio: "pipe" });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed);
  return { wall: (performance.now() - start) / 1e3, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1e3 };
}

function measure(count) {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const settings = `--sites ${count} --pages ${pages} --coverage 0.8 --error 0.05 --page-bytes 50000 --gzip`;
    sitefuse("generate", "-o", join(folder, "made"), ...settings.split(" "));
    const run = () => sitefuse("run", join(folder, "made", "pages"), "-o", join(folder, "out"));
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
