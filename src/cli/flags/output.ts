import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type Format } from "../../io/output/model.ts";
import { repeated } from "../options.ts";

/** Adds the flags that become `out`, `overrides`, `locale` and the `OutputOptions`. */
export function addOutputFlags(command: Command): Command {
  return addResultFlags(command.requiredOption("-o, --out <folder>", "where the results go"));
}

/** The same without `-o`. */
export function addResultFlags(command: Command): Command {
  return command
    .option("--format <names>", `also write ${FORMATS.join(", ")} (repeatable, or joined by commas)`, formats)
    .option("--database <url>", "keep typed tables in step, in PostgreSQL (postgres://…) or an SQLite file")
    .option("--table-prefix <text>", "put this before the names of the database's tables")
    .option("--overrides <file>", "your decisions on attributes, links and values, as JSON")
    .option("--locale <[site=]tag>", "how to read 03/04/2020, 1.234 and $, such as de or en-GB (repeatable)", repeated)
    .option("--raw-csv", "do not put ' before CSV cells that a spreadsheet would run")
    .option("--strict", "exit 4 if there is any doubt, after writing the results")
    .addOption(forceFlag());
}

export function forceFlag(): Option {
  return new Option("--force", "replace files that you edited, and another command's results");
}

function formats(text: string, earlier: Format[] = []): Format[] {
  const names = text.split(",").map((name) => name.trim().toLowerCase());
  const unknown = names.find((name) => name !== "csv" && !FORMATS.some((format) => format === name));
  if (unknown !== undefined) throw new InvalidArgumentError(`Expected ${FORMATS.join(", ")}.`);
  return FORMATS.filter((format) => names.includes(format) || earlier.includes(format));
}
