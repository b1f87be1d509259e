import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const USAGE = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

/** Runs the command, and gives its seconds, its seconds of processor time and its peak memory. */
export function measured(...args) {
  const start = performance.now();
  const printed = execFileSync(process.execPath, ["--import", USAGE, cli, ...args], { stdio: "pipe" });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed);
  return { wall: (performance.now() - start) / 1e3, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1e3 };
}
