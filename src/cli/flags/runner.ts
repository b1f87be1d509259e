import type { Command } from "commander";
import { WAIT_SECS } from "../../runtime/tuning.ts";
import { positiveNumber } from "../options.ts";

/** Adds the flags that say where the work is done. */
export function addRunnerFlags(command: Command): Command {
  return command
    .option("-j, --jobs <n>", "threads that share the work (default: one for each core)", positiveNumber)
    .option("--redis <url>", "hand the work to `sitefuse worker` processes through this Redis")
    .option(
      "--redis-wait <seconds>",
      `how long to wait for a worker, or for Redis to return (default: ${WAIT_SECS})`,
      positiveNumber,
    );
}
