import { type Command, Option } from "commander";
import type { OXPathOptions } from "../commands/oxpath.ts";
import { counted } from "../core/text.ts";
import { forceFlag } from "./flags/output.ts";
import { encoding, PAGE_ENCODING } from "./flags/table.ts";
import { namedValue, repeated } from "./options.ts";
import { plain, say, terminalMonitor } from "./terminal.ts";

interface Flags extends Pick<OXPathOptions, "check" | "export" | "pages" | "out" | "format" | "rawCsv"> {
  var?: Record<string, string>;
  baseUrl?: Record<string, string>;
}

const EXAMPLES = `
Examples:
  sitefuse oxpath search.oxp --var query=kites -o kites.csv
  sitefuse oxpath shop.oxp --pages saved/shop -o out
  sitefuse oxpath out/wrappers/shop.json --export -o shop.oxp`;

export function addOxpath(program: Command): void {
  program
    .command("oxpath")
    .description("execute an OXPath wrapper")
    .argument("<file>", "the wrapper")
    .option("-o, --out <path>", "a .json, .xml or .csv file, or a folder for all three (default: standard output)")
    .addOption(new Option("--format <name>", "the one format to write").choices(["json", "xml", "csv"]))
    .option("--var <name=value>", "the value of a variable (repeatable)", namedValue)
    .option("--pages <input>", "run on each of these saved pages instead of doc(…) (repeatable)", repeated)
    .option("--encoding <name>", PAGE_ENCODING, encoding)
    .option("--base-url <name=url>", "where a site's saved pages came from (repeatable)", namedValue)
    .option("--raw-csv", "do not put ' before CSV cells that a spreadsheet would run")
    .addOption(new Option("--check", "only parse and check the wrapper").conflicts("export"))
    .addOption(new Option("--export", "write a sitefuse wrapper (JSON) as OXPath").conflicts(["pages", "format"]))
    .addOption(forceFlag())
    .addHelpText("after", EXAMPLES)
    .action(async (file: string, { var: variables, baseUrl: baseUrls, ...flags }: Flags) => {
      const { oxpath } = await import("../commands/oxpath.ts");
      const { columns, rows, text } = await oxpath({ ...flags, file, variables, baseUrls, ...terminalMonitor() });
      const size = counted(columns.length, "column");
      if (flags.check) say(`${file} is valid OXPath, with ${size}`);
      else if (text !== undefined) print(text);
      else say(`${flags.export ? "a wrapper" : counted(rows, "row")} of ${size} written to ${flags.out}`);
    });
}

/** A reader that stops early, as `head` does, is no failure. */
function print(text: string): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    say(`error: could not write the result: ${error.message}`);
    process.exitCode = 1;
  });
  process.stdout.write(process.stdout.isTTY ? plain(text) : text);
}
