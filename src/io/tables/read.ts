import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { basename, extname, parse as parsePath } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Table } from "../../core/table.ts";
import { counted } from "../../core/text.ts";
import { ARCHIVE_NAME, listArchive } from "../packed/archive.ts";
import { compressionOf, decompress, readWhole } from "../packed/decompress.ts";
import { delimitedRows } from "./delimited.ts";
import { toTable } from "./header.ts";
import { jsonTable } from "./json-lines.ts";
import type { TableOptions } from "./model.ts";
import { MAX_CELL_CHARS, MAX_TABLE_BYTES, TOO_LARGE } from "./tuning.ts";

export type { TableOptions };

const EXPECTED = "expected CSV, TSV, xlsx or JSON";
const COMPRESSED = /\.(?:gz|zst)$/i;

/** A file's name without its extensions of format and compression. */
export function tableName(path: string): string {
  return parsePath(path.replace(ARCHIVE_NAME, "").replace(COMPRESSED, "")).name;
}

/** Reads a table as people really save it. Errors and warnings begin with the path. */
export async function readTable(path: string, options: TableOptions = {}): Promise<Table> {
  try {
    const { name, bytes } = await load(path);
    const plain = await decompress(bytes, compressionOf(bytes), MAX_TABLE_BYTES);
    const table = await parse(plain, extname(name.replace(COMPRESSED, "")).toLowerCase(), {
      ...options,
      onWarning: (message) => options.onWarning?.(`${path}: ${message}`),
    });
    if (table.header.length === 0) throw new InputError("the table is empty");
    const row = table.rows.findIndex((cells) => cells.some((cell) => cell.length > MAX_CELL_CHARS));
    if (row < 0) return table;
    throw new InputError(
      `data row ${row + 1} has a cell over the limit of ${MAX_CELL_CHARS.toLocaleString("en")} characters`,
    );
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** An archive stands for the one file in it. */
async function load(path: string): Promise<{ name: string; bytes: Buffer }> {
  const file = await stat(path).catch((error) => {
    throw error.code === "ENOENT" ? new InputError("no such file") : error;
  });
  if (file.isDirectory()) throw new InputError(`a folder; ${EXPECTED}`);
  if (file.size > MAX_TABLE_BYTES) throw new InputError(TOO_LARGE);
  if (!ARCHIVE_NAME.test(path)) return { name: path, bytes: await readFile(path) };
  const members = await listArchive({ file: path, path: basename(path), size: file.size, stamp: `${file.ctimeMs}` });
  if (members.length !== 1) throw new InputError(`holds ${counted(members.length, "file")}; expected one table`);
  if (members[0].fault) throw new InputError(members[0].fault);
  return { name: members[0].path, bytes: await readWhole(members[0], MAX_TABLE_BYTES) };
}

async function parse(bytes: Buffer, extension: string, options: TableOptions): Promise<Table> {
  const { headerRow, onWarning = () => {} } = options;
  if (extension === ".xlsx" || extension === ".xlsm") {
    const { workbookTable } = await import("./workbook.ts");
    return workbookTable(bytes, options);
  }
  if (/^\.(?:xls|ods|numbers|parquet|bz2|xz|7z|zip|pdf|html?)$/.test(extension))
    throw new InputError(`${EXPECTED}, not ${extension}`);
  const text = decode(bytes, options.encoding);
  if (/^\.(?:json|jsonl|ndjson)$/.test(extension) || /^\s*(?:\[\s*)?\{\s*"/.test(text))
    return jsonTable(text, /^\.(?:jsonl|ndjson)$/.test(extension), options);
  return toTable(delimitedRows(text, options.delimiter), headerRow, onWarning);
}

function decode(bytes: Buffer, label = "utf-8"): string {
  const text = decodeBuffer(bytes, { userEncoding: label });
  if (text.includes("\0")) throw new InputError("holds NUL characters; if it is UTF-16 text, give --encoding utf-16le");
  if (label === "utf-8" && text.includes("\ufffd") && !isUtf8(bytes)) {
    throw new InputError("not utf-8 text; save it as UTF-8, or name its encoding, as in --encoding windows-1252");
  }
  return text;
}
