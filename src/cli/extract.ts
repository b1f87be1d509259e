import type { Command } from "commander";
import type { ExtractSummary } from "../commands/extract.ts";
import { finish } from "./finish.ts";
import { addOutputFlags } from "./flags/output.ts";
import { addPageFlags, type PageFlags, pageOptions } from "./flags/page.ts";

const EXAMPLES = `
Examples:
  sitefuse extract out new-pages/ -o out-2
  sitefuse extract out/wrappers/acme.json saved/acme -o acme
  sitefuse extract out redesigned-pages/ -o out-3 --heal

Exits 3 if a field has drifted and was not healed.`;

export const HEAL = "learn the new template of a site that has drifted, and carry its columns over";

export function addExtract(program: Command): void {
  const command = program
    .command("extract")
    .description("apply wrappers that exist to new pages")
    .argument("<from>", "the output folder of an earlier run, or one wrapper file")
    .option("--heal", HEAL);
  addPageFlags(addOutputFlags(command));
  command
    .addHelpText("after", EXAMPLES)
    .action(async (from: string, inputs: string[], flags: PageFlags & { heal?: boolean }) => {
      const { extract } = await import("../commands/extract.ts");
      await reportDrift(await extract({ from, ...pageOptions(inputs, flags) }), flags);
    });
}

/** How `extract` and `update` end. */
export async function reportDrift(
  summary: ExtractSummary,
  { heal = false, strict }: { heal?: boolean; strict?: boolean },
): Promise<void> {
  const { driftText } = await import("../maintain/update/summary.ts");
  finish(summary, { strict, fromPages: true, more: driftText(summary, heal) });
}
