import type { Command } from "commander";
import { addOutputFlags } from "./output-flags.ts";
import { addPageFlags, type PageFlags, pageOptions } from "./page-flags.ts";
import { say } from "./terminal.ts";

const EXAMPLES = `
Examples:
  sitefuse extract out new-pages/ -o out-2
  sitefuse extract out/wrappers/acme.json saved/acme -o acme`;

export function addExtract(program: Command): void {
  const command = program
    .command("extract")
    .description("apply wrappers that exist to new pages")
    .argument("<from>", "the output folder of an earlier run, or one wrapper file");
  addPageFlags(addOutputFlags(command));
  command.addHelpText("after", EXAMPLES).action(async (from: string, inputs: string[], flags: PageFlags) => {
    const [{ extract }, { summaryText }] = await Promise.all([
      import("../commands/extract.ts"),
      import("../output/summary.ts"),
    ]);
    say(summaryText(await extract({ from, ...pageOptions(inputs, flags) })));
  });
}
