// Reads the tables of an output folder a block at a time, as they may be larger than memory.
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InputError } from "../../../core/errors.ts";
import { parseOutputCsv } from "../read.ts";

const BLOCK_BYTES = 1 << 16;

/** The header, and then each row. A file that does not exist has neither. */
function* allRows(path: string): Generator<string[]> {
  if (!existsSync(path)) return;
  const delimiter = path.endsWith(".tsv") ? "\t" : ",";
  const [file, buffer, decoder] = [openSync(path, "r"), Buffer.allocUnsafe(BLOCK_BYTES), new StringDecoder()];
  try {
    let text = "";
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      text += decoder.write(buffer.subarray(0, size));
      const end = endOfLastRow(text);
      yield* parseOutputCsv(text.slice(0, end), delimiter);
      text = text.slice(end);
    }
    yield* parseOutputCsv(text, delimiter);
  } finally {
    closeSync(file);
  }
}

/** A line end inside quotes ends no row. */
function endOfLastRow(text: string): number {
  const stretches = text.split('"');
  let start = text.length + 1;
  for (let at = stretches.length - 1; at >= 0; at--) {
    start -= stretches[at].length + 1;
    const end = at % 2 === 0 ? stretches[at].lastIndexOf("\n") : -1;
    if (end >= 0) return start + end + 1;
  }
  return 0;
}

export function headerOf(path: string): string[] {
  const [header = []] = allRows(path);
  return header;
}

/** The rows below the header, with these columns. One that the table lacks is empty, unless it is `needed`. */
export function* rowsOf(path: string, columns: string[], needed = columns.slice(0, 1)): Generator<string[]> {
  let places: number[] | undefined;
  let isSame = false;
  for (const row of allRows(path)) {
    if (places) yield isSame && row.length === places.length ? row : places.map((place) => row[place] ?? "");
    else {
      const missing = needed.find((name) => !row.includes(name));
      if (missing)
        throw new InputError(`${path} has no column ${missing}: it must be comma-separated, as it was written`);
      places = columns.map((name) => row.indexOf(name));
      isSame = places.every((place, at) => place === at);
    }
  }
}
