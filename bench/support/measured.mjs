import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
// Only Linux tells the processor time of one thread: the first figure of `schedstat`, in nanoseconds.
const USAGE = `data:text/javascript,import { existsSync, readFileSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  const own = "/proc/thread-self/schedstat";
  const mainNs = () => existsSync(own) && Number.parseInt(readFileSync(own, "utf8"));
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify({ ...process.resourceUsage(), mainNs: mainNs() })));`;

/** Runs the command, and gives its seconds, its processor seconds in all and on the main thread, and its peak memory. */
export function measured(args) {
  const start = performance.now();
  const printed = execFileSync(process.execPath, ["--import", USAGE, cli, ...args], { stdio: "pipe" });
  const { userCPUTime, systemCPUTime, maxRSS, mainNs } = JSON.parse(printed);
  return {
    wall: (performance.now() - start) / 1e3,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    serial: mainNs ? mainNs / 1e9 : Number.NaN,
    megabytes: maxRSS / 1e3,
  };
}
