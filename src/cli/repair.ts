import type { Command } from "commander";
import type { RepairSummary } from "../commands/repair.ts";
import { counted } from "../core/text.ts";
import { forceFlag } from "./flags/output.ts";
import { addTableFlags } from "./flags/table.ts";
import { fraction, namedValue, positiveNumber, repeated } from "./options.ts";
import { say, terminalMonitor } from "./terminal.ts";

const EXAMPLES = `
Examples:
  sitefuse repair table.csv --schema schema.json -o out
  sitefuse repair --wrapper wrapper.json --pages pages/ --schema schema.json -o out
  sitefuse repair shop.sqlite --table scraped --schema schema.json --commit clean -o out`;

export function addRepair(program: Command): void {
  const command = program
    .command("repair")
    .description("repair a badly extracted table, and the wrapper that made it")
    .argument("[table]", "a CSV, TSV, xlsx or JSON Lines file, an SQLite file, or a PostgreSQL URL")
    .requiredOption("-o, --out <folder>", "where to write the results")
    .option("--schema <file>", "the fields wanted (default: proposed from the table, and written out for editing)")
    .option("--wrapper <file>", "the wrapper that made the table: .json or .oxp")
    .option(
      "--pages <input>",
      "a folder, WARC or example URL; without a table, the wrapper is run on it (repeatable)",
      repeated,
    )
    .option("--base-url <url>", "where the saved pages came from")
    .option("--var <name=value>", "a variable of an OXPath wrapper (repeatable)", namedValue)
    .option("--table <name>", "the database table to read")
    .option("--query <sql>", "a query to read instead")
    .option("--commit <name>", "also write the result to this new table of the database")
    .option("--column <name>", "repair only this input column, and pass the others through (repeatable)", repeated)
    .option("--expressions <file>", "use the expressions in this repairs.json, which you may have edited")
    .option("--coverage <share>", "the share of rows that the likely sequences must cover (default: 0.85)", fraction)
    .option("-j, --jobs <n>", "threads for large tables (default: one for each core)", positiveNumber)
    .option("--raw-csv", "do not put ' before cells that a spreadsheet would run")
    .addOption(forceFlag())
    .addHelpText("after", EXAMPLES);
  addTableFlags(command).action(async (input: string | undefined, { var: variables, column: columns, ...flags }) => {
    const { repair } = await import("../commands/repair.ts");
    say(summaryText(await repair({ ...flags, input, variables, columns, ...terminalMonitor() })));
    if (!flags.schema) say("To change the fields, edit schema.json there and run this again.");
  });
}

function summaryText({ out, rows, fields, files }: RepairSummary): string {
  const width = Math.max(...fields.map(({ name }) => name.length));
  const lines = fields.map(({ name, kind, filled, errorRate, evidence }) => {
    const doubt = evidence === "position" ? ", chosen by position" : "";
    return `  ${name.padEnd(width)}  ${kind.padEnd(7)}  ${filled} filled, ${(100 * errorRate).toFixed(1)}% estimated errors${doubt}`;
  });
  return [`Repaired ${counted(rows, "row")}:`, ...lines, `Wrote ${files.join(", ")} to ${out}`].join("\n");
}
