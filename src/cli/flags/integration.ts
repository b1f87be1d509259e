import { type Command, Option } from "commander";
import { fraction } from "../options.ts";

/** The flags behind `IntegrationOptions`, under the same names. */
export function addIntegrationFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--matcher <name>", "how fields are matched across sites; the last two are the Flint paper's")
        .choices(["closest-pairs", "naive", "split-and-merge"])
        .default("closest-pairs"),
    )
    .option("--threshold <score>", "the score from which fields match, from 0 to 1 (default: 0.5)", fraction)
    .option("--no-refine", "keep weak rules instead of replacing them by ones that other sites confirm");
}
