import { type Command, InvalidArgumentError, Option } from "commander";
import { finish } from "./finish.ts";
import { addIntegrationFlags } from "./flags/integration.ts";
import { addOutputFlags } from "./flags/output.ts";
import { addPageFlags, type PageFlags, pageOptions } from "./flags/page.ts";

const EXAMPLES = `
Examples:
  sitefuse run pages/ -o out
  sitefuse run pages/ --examples examples.csv -o out
  sitefuse run shops.warc.gz --site acme=saved/acme --base-url acme=https://acme.example/ -o out`;

function recordsFlag(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, site = "*", choice] = /^(?:(.+)=)?(one|many)$/.exec(text) ?? [];
  if (!choice) throw new InvalidArgumentError("Expected one, many, SITE=one or SITE=many.");
  return { ...earlier, [site]: choice };
}

export function addRun(program: Command): void {
  const command = program.command("run").description("learn a wrapper for each site, and write one table");
  addPageFlags(addOutputFlags(command))
    .option("--schema <file>", "the columns that you want, as for `repair` (default: those that the sites share)")
    .option("--columns <list>", "the same with no file, such as name,price:money,genres[]")
    .option(
      "--examples <table>",
      "right values for a few pages, as rows of records.csv; without a schema, its columns are the ones wanted",
    )
    .option("--all-fields", "give a column to the fields that only one site has, too")
    .option(
      "--records <kind>",
      "records on a page: one, many, or SITE=many (repeatable; default: the pages decide)",
      recordsFlag,
    )
    .addOption(
      new Option("--rules <kind>", "the rules to start from (default: anchored)").choices(["anchored", "absolute"]),
    );
  addIntegrationFlags(command);
  command.addHelpText("after", EXAMPLES).action(async (inputs: string[], flags: PageFlags) => {
    const { run } = await import("../commands/run.ts");
    finish(await run(pageOptions(inputs, flags)), { strict: command.opts().strict, fromPages: true });
  });
}
