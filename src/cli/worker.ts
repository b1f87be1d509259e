import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { LEASE_SECS } from "../runtime/tuning.ts";
import { positiveNumber } from "./options.ts";
import { say, terminalMonitor } from "./terminal.ts";

const EXAMPLE = `
Example:
  sitefuse worker --redis redis://queue.internal:6379
  sitefuse run /shared/pages --redis redis://queue.internal:6379 -o out`;

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("take work from the commands that are given --redis")
    .requiredOption("--redis <url>", "the queue's Redis server")
    .option("-j, --jobs <n>", "tasks at once (default: one for each core)", positiveNumber)
    .option("--lease <seconds>", "when the jobs of a dead worker go to another", positiveNumber, LEASE_SECS)
    .addHelpText("after", EXAMPLE)
    .action(async (flags: { redis: string }) => {
      const { worker } = await import("../commands/worker.ts");
      const stop = new AbortController();
      for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());
      say("taking work until stopped with Ctrl-C");
      const { pages } = await worker({ ...flags, ...terminalMonitor(), signal: stop.signal });
      say(`stopped after ${counted(pages, "page")}`);
    });
}
