import type { Command } from "commander";
import { HEAL, reportDrift } from "./extract.ts";
import { addResultFlags } from "./flags/output.ts";
import { addPageFlags, type PageFlags, pageOptions } from "./flags/page.ts";

const EXAMPLES = `
Examples:
  sitefuse update out this-week/
  sitefuse update out mirror/ --complete --heal
  sitefuse update out --database postgres://db.example/shop   # crawls the folder's URLs again

Settings that are not given stay as they were. Exits 3 if a field has drifted and was not healed.`;

interface Flags extends PageFlags {
  complete?: boolean;
  heal?: boolean;
}

export function addUpdate(program: Command): void {
  const command = program
    .command("update")
    .description("bring new or changed pages into an output folder")
    .argument("<out>", "the output folder of run, extract or update")
    .option("--complete", "the sites given are whole: remove the records of pages that they lack")
    .option("--heal", HEAL);
  addPageFlags(addResultFlags(command))
    .addHelpText("after", EXAMPLES)
    .action(async (out: string, inputs: string[], flags: Flags) => {
      const { update } = await import("../commands/update.ts");
      await reportDrift(await update(pageOptions(inputs, { ...flags, out })), flags);
    });
}
