// RFC 4180 text that a spreadsheet can open without running anything.

export type CsvCell = string | number | undefined;

export interface CsvOptions {
  /** Leaves cells that a spreadsheet would run as they are. */
  rawCsv?: boolean;
}

// Leading apostrophes count too, so that guarding can always be undone.
const FORMULA = /^'*(?:[\t\r]| *[=+\-@].)/s;
const SIGNED_NUMBER = /^[+-](?:\d+(?:\.\d+)?|\.\d+)$/;

function needsGuard(cell: string): boolean {
  return FORMULA.test(cell) && !SIGNED_NUMBER.test(cell);
}

/** Undoes the `'` that `csvBlocks` puts before a formula. */
export function unguard(cell: string): string {
  return cell[0] === "'" && needsGuard(cell.slice(1)) ? cell.slice(1) : cell;
}

const BLOCK_BYTES = 1 << 18;
const [SPACE, QUOTE, TILDE, CR, LF] = Buffer.from(' "~\r\n');
/** By ASCII code: whether a formula may start with it. */
const OPENS_FORMULA = Uint8Array.from({ length: 128 }, (_, code) =>
  Number("' =+-@".includes(String.fromCharCode(code))),
);

/** Cells are strings of so many inner forms that V8 would look the method up for each character. */
const { charCodeAt } = String.prototype;

/** Rows as UTF-8. Joining strings and encoding them afterwards takes several times as long. */
class Block {
  size = 0;
  #bytes = Buffer.allocUnsafe(BLOCK_BYTES + BLOCK_BYTES / 4);
  readonly #separator: string;
  readonly #isGuarded: boolean;

  constructor(separator: string, isGuarded: boolean) {
    this.#separator = separator;
    this.#isGuarded = isGuarded;
  }

  add(row: readonly CsvCell[]): void {
    const start = this.size;
    const separator = this.#separator.charCodeAt(0);
    for (let c = 0; c < row.length; c++) {
      const cell = row[c];
      const text = typeof cell === "string" ? cell : String(cell ?? "");
      // A code unit takes three bytes at most, and a guard, quotes and a line end take five.
      if (this.size + 3 * text.length + 8 > this.#bytes.length) this.#grow(3 * text.length + 8);
      if (c > 0) this.#bytes[this.size++] = separator;
      if (!this.#copyPlain(text, separator)) this.#write(typeof cell === "string" ? this.#spelled(text) : text);
    }
    // A lone empty cell is quoted, since readers skip empty lines.
    if (this.size === start) this.#write('""');
    this.#bytes[this.size++] = CR;
    this.#bytes[this.size++] = LF;
  }

  /** Its bytes, after which it is empty. */
  take(): Buffer {
    const bytes = Buffer.from(this.#bytes.subarray(0, this.size));
    this.size = 0;
    return bytes;
  }

  /** False, with nothing added, for a text that is not ASCII or may need a guard or quotes. */
  #copyPlain(text: string, separator: number): boolean {
    const { size } = this;
    const { length } = text;
    const bytes = this.#bytes;
    for (let at = 0; at < length; at++) {
      const code = charCodeAt.call(text, at);
      if (code < SPACE || code > TILDE || code === QUOTE || code === separator) return false;
      bytes[size + at] = code;
    }
    if (length > 1 && OPENS_FORMULA[bytes[size]]) return false;
    this.size += length;
    return true;
  }

  #spelled(cell: string): string {
    const text = this.#isGuarded && needsGuard(cell) ? `'${cell}` : cell;
    return text.includes(this.#separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  #write(text: string): void {
    this.size += this.#bytes.write(text, this.size);
  }

  #grow(bytes: number): void {
    this.#bytes = Buffer.concat([this.#bytes], 2 * this.#bytes.length + bytes);
  }
}

/** A table's bytes, made as they are asked for. */
export function* csvBlocks(
  header: readonly string[],
  rows: Iterable<readonly CsvCell[]>,
  { rawCsv }: CsvOptions = {},
  separator: "," | "\t" = ",",
): Generator<Buffer> {
  const block = new Block(separator, !rawCsv);
  block.add(header);
  for (const row of rows) {
    if (block.size >= BLOCK_BYTES) yield block.take();
    block.add(row);
  }
  yield block.take();
}

export function csvText(header: readonly string[], rows: Iterable<readonly CsvCell[]>, options?: CsvOptions): string {
  return Buffer.concat([...csvBlocks(header, rows, options)]).toString();
}
