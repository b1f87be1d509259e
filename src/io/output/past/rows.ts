// Reads the tables of an output folder a block at a time, as they may be larger than memory.
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InputError } from "../../../core/errors.ts";
import { CsvStream } from "../read.ts";

/** The first block is small, as the header may be all that is wanted. Each is twice the last. */
const BLOCK_BYTES = { first: 1 << 10, most: 1 << 16 };

/** The rows of each block, from the header on. A file that does not exist has none. */
function* blocksOf(path: string): Generator<string[][]> {
  if (!existsSync(path)) return;
  const stream = new CsvStream(path.endsWith(".tsv") ? "\t" : ",");
  const [file, buffer, decoder] = [openSync(path, "r"), Buffer.allocUnsafe(BLOCK_BYTES.most), new StringDecoder()];
  try {
    for (let wanted = BLOCK_BYTES.first, size = 1; size > 0; wanted = Math.min(2 * wanted, BLOCK_BYTES.most)) {
      size = readSync(file, buffer, 0, wanted, null);
      const rows = stream.read(decoder.write(buffer.subarray(0, size)), size === 0);
      if (rows.length > 0) yield rows;
    }
  } finally {
    closeSync(file);
  }
}

export function headerOf(path: string): string[] {
  const [[header] = [[]]] = blocksOf(path);
  return header;
}

/** The rows below the header, with these columns. One that the table lacks is empty, unless it is `needed`. */
export function* rowsOf(path: string, columns: string[], needed = columns.slice(0, 1)): Generator<string[]> {
  let select: ((row: string[]) => string[]) | undefined;
  for (const rows of blocksOf(path)) {
    select ??= selector(path, rows.shift() ?? [], columns, needed);
    yield* rows.map(select);
  }
}

function selector(path: string, header: string[], columns: string[], needed: string[]): (row: string[]) => string[] {
  const missing = needed.find((name) => !header.includes(name));
  if (missing) throw new InputError(`${path} has no column ${missing}: it must be comma-separated, as it was written`);
  const places = columns.map((name) => header.indexOf(name));
  const isSame = places.every((place, at) => place === at);
  return (row) =>
    isSame && row.length === places.length ? row : places.map((place) => (place < 0 ? "" : (row[place] ?? "")));
}
