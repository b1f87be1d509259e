import Papa from "papaparse";
import { commonest, count, maxBy, share } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { unguard } from "../output/csv.ts";
import { checkSize, MAX_CELLS, over, SAMPLE_ROWS } from "./tuning.ts";

/** The earlier wins a tie: commas are common inside values, tabs are not. */
const DELIMITERS = ["\t", ";", ",", "|"];
/** For a table of one column. */
const NO_DELIMITER = "\x1f";
const SAMPLE_CHARS = 1 << 20;

/** The rows of CSV and its relatives, as they stand. */
export function delimitedRows(file: string, given?: string): string[][] {
  // Files that were appended to on several systems mix their line ends.
  const lines = file.replace(/\r\n?/g, "\n");
  const [excelHint = "", declared] = /^"?sep=(.)"?\n/i.exec(lines) ?? [];
  const text = lines.slice(excelHint.length);
  const delimiter = given ?? declared ?? findDelimiter(text.slice(0, SAMPLE_CHARS));
  checkDelimiters(text, delimiter);
  const rows: string[][] = [];
  let width = 0;
  Papa.parse<string[]>(delimiter === "," ? withoutPadding(text) : text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole file before the first row can be counted.
    fastMode: false,
    step: ({ data, errors }) => {
      rows.push(data.map(unguard));
      width = Math.max(width, data.length);
      checkSize(rows.length, width);
      if (errors.length > 0) {
        throw new InputError(`row ${rows.length} has a quote that is not closed; inside quotes, write a quote as ""`);
      }
    },
  });
  return rows;
}

/** A row is parsed whole before its width is known, and one row may be all of the file. */
function checkDelimiters(text: string, delimiter: string): void {
  for (let found = 0, at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + 1)) {
    if (++found > MAX_CELLS) throw over(MAX_CELLS, "cells");
  }
}

/** People type `a, "b, c"`, where RFC 4180 would take the space for the start of an unquoted cell. */
function withoutPadding(text: string): string {
  return text.includes(`, "`)
    ? text.replace(/(^|,) *("[^"]*(?:""[^"]*)*")/gm, (_, start, quoted) => start + quoted)
    : text;
}

/** The delimiter that gives the most rows the same number of cells. */
function findDelimiter(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => ({ delimiter, score: regularRows(sample, delimiter) }));
  const best = maxBy(scores, ({ score }) => score);
  return best && best.score > 0 ? best.delimiter : NO_DELIMITER;
}

function regularRows(sample: string, delimiter: string): number {
  const rows = Papa.parse<string[]>(sample, { delimiter, preview: SAMPLE_ROWS, skipEmptyLines: true }).data;
  const split = rows.filter((row) => row.length > 1);
  if (split.length === 0) return 0;
  const width = commonest(split.map((row) => row.length));
  const regular = count(split, (row) => row.length === width);
  const score = regular ** 2 / (rows.length - rows.indexOf(split[0]));
  if (rows[0].length > 1) return score;
  // Below a first line without it, the mark is the punctuation of a lone column if it is rare or a space follows.
  const isPunctuation = split.length * 2 < rows.length || share(split, (row) => row[1].startsWith(" ")) > 0.5;
  return isPunctuation ? 0 : score;
}
