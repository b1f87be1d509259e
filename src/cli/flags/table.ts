import { type Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../options.ts";

/** Adds the flags that become `TableOptions`. */
export function addTableFlags(command: Command): Command {
  return command
    .option("--encoding <name>", "the tables' encoding, such as windows-1252 (default: UTF-8)", encoding)
    .option("--delimiter <character>", 'what separates cells, or "tab" (default: found from the rows)', delimiter)
    .option("--header-row <number>", "the row with the columns' names; 0 for none (default: found)", wholeNumber)
    .option("--sheet <name>", "which sheet of a workbook to read, by name or number; or which list in a JSON file");
}

export const PAGE_ENCODING = "of pages that are not UTF-8 and name no other, such as windows-1252";

export function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Expected an encoding such as utf-8, utf-16le, windows-1252 or shift_jis.");
  }
}

function delimiter(text: string): string {
  if (text === "tab" || text === "\\t") return "\t";
  if (text.length !== 1 || /["\r\n]/.test(text)) throw new InvalidArgumentError('Expected one character, or "tab".');
  return text;
}
