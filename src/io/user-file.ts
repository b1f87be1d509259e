// The files that people write or edit by hand: schemas, wrappers, expressions and lists of URLs.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { InputError } from "../core/errors.ts";
import { parseJson } from "../core/json.ts";
import { isSystemError } from "./bytes.ts";

/** Holds a million URLs, or the `repairs.json` of a table with a million doubtful cells. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

const BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** UTF-8, or what a byte order mark says. An error names the file. */
export function readUserFile(path: string, limit = MAX_FILE_BYTES): string {
  const bytes = load(path, limit);
  const text = new TextDecoder(BY_MARK[bytes.toString("hex", 0, 2)] ?? "utf-8").decode(bytes);
  if (text.includes("\0") || (text.includes("\ufffd") && !isUtf8(bytes)))
    throw new InputError(`${path} is not in UTF-8: save it again with that encoding`);
  return text;
}

export function readUserJson(path: string): unknown {
  return parseJson(readUserFile(path), path);
}

function load(path: string, limit: number): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError(`${path} does not exist`);
    if (stats.isDirectory()) throw new InputError(`${path} is a folder: expected a file`);
    if (stats.size > limit) throw new InputError(`${path} is larger than the limit of ${limit / 2 ** 20} MB`);
    return readFileSync(path);
  } catch (error) {
    throw isSystemError(error) ? new InputError(`cannot read ${path}: ${error.message}`) : error;
  }
}
