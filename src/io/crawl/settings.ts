// Checks what the user gave, and reads the files that it names.
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";
import { InputError } from "../../core/errors.ts";
import { readUserFile } from "../user-file.ts";
import { Credentials } from "./net/credentials.ts";
import { webUrl } from "./urls.ts";

/** Keeps any `user:password@`, which the message leaves out. */
export function parseAddress(text: string, where = ""): URL {
  if (!/^https?:\/\//i.test(text) || !webUrl(text)) {
    const shown = text.replace(/[^/]*@/, "").slice(0, 200);
    throw new InputError(`${where}"${shown}" is not a web address: expected one that starts with http:// or https://`);
  }
  return new URL(text);
}

/** A URL on each line, or a column of them as a spreadsheet saves it. Lines before the first are headings. */
export function readUrlList(file: string): URL[] {
  const lines = readUserFile(file)
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .trim()
        .replace(/^[,;\t]+|(?<![,;\t])[,;\t]+$/g, "")
        .replace(/^"(.*)"$/, "$1")
        .trim(),
    );
  const first = lines.findIndex((line) => /^https?:|^[\w-]+(?:\.[\w-]+)+\//i.test(line));
  if (first < 0)
    throw new InputError(`${file} holds no URL: expected one on each line, starting with http:// or https://`);
  // A URL may hold commas, so only a heading can show that there are more columns.
  if (
    /^[^,;\t]+[,;\t]/.test(lines[first - 1] ?? "") &&
    !lines[first - 1].startsWith("#") &&
    /[,;]/.test(lines[first])
  ) {
    throw new InputError(`${file} has several columns: expected URLs alone`);
  }
  return lines.flatMap((line, i) => {
    if (i < first || line === "" || line.startsWith("#")) return [];
    if (/\t/.test(line)) throw new InputError(`${file}, line ${i + 1}: expected a URL alone, and no other column`);
    return [parseAddress(line, `${file}, line ${i + 1}: `)];
  });
}

export function readCredentials(urls: readonly URL[], headers: readonly string[] = [], cookies?: string): Credentials {
  const credentials = new Credentials(headers, urls);
  if (cookies) credentials.addCookies(readUserFile(cookies), cookies);
  return credentials;
}

/** Only an archive that an earlier crawl wrote may be replaced. */
export function checkArchive(file: string): void {
  if (!/\.warc\.gz$/i.test(file)) throw new InputError(`${file}: the name of the archive must end in .warc.gz`);
  if (!existsSync(file) || (statSync(file).isFile() && statSync(file).size === 0)) return;
  if (!/^software: sitefuse\//m.test(openingOf(file))) {
    throw new InputError(`${file} exists, and sitefuse did not write it; give -o another name`);
  }
}

function openingOf(file: string): string {
  const opening = Buffer.alloc(1024);
  const handle = openSync(file, "r");
  try {
    return gunzipSync(opening.subarray(0, readSync(handle, opening)), {
      finishFlush: constants.Z_SYNC_FLUSH,
    }).toString();
  } catch {
    return "";
  } finally {
    closeSync(handle);
  }
}
