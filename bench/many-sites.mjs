// How `run` grows from 100 sites of the Figure 8 data to 1,000, with no ids given.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { entry, scoreRun, withSites } from "./support/mappings.mjs";

const REPORT = `import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

const [small, large] = [100, 1000].map((sites) =>
  withSites(["--preset", "figure8", "--sites", sites], (folder) => {
    const run = [entry, "run", join(folder, "sites", "pages"), "-o", join(folder, "out")];
    const node = ["--import", `data:text/javascript,${encodeURIComponent(REPORT)}`];
    const usage = JSON.parse(execFileSync(process.execPath, [...node, ...run], { stdio: "pipe", maxBuffer: 1 << 28 }));
    const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    const megabytes = Math.round(usage.maxRSS / 1024);
    console.log(`${sites} sites: ${seconds.toFixed(1)} s of CPU, ${megabytes} MB, F ${scoreRun(folder).f.toFixed(3)}`);
    return seconds;
  }),
);
console.log(`ten times the sites take ${(large / small).toFixed(1)} times as long`);
