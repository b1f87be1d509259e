// Which files of a folder are pages.
import { ARCHIVE_NAME } from "../packed/archive.ts";
import { readOpening } from "../packed/decompress.ts";
import type { StoredFile } from "../packed/model.ts";

export type FileKind = "html" | "json" | "mhtml" | "warc" | "archive" | "other";

const PAGE_NAME = /\.(?:[sx]?html?)(?:\.gz|\.zst)?$/i;
const NAMES: [RegExp, FileKind][] = [
  [PAGE_NAME, "html"],
  [/\.json(?:\.gz|\.zst)?$/i, "json"],
  [/\.mht(?:ml)?(?:\.gz|\.zst)?$/i, "mhtml"],
  [/\.warc(?:\.gz|\.zstd?)?$/i, "warc"],
  [ARCHIVE_NAME, "archive"],
  // Not worth opening. `.orig` is wget's copy of a page from before it converted the links.
  [/\.(?:css|m?js|map|jsonl|ndjson|txt|md|csv|tsv|xlsx?|pdf|cdxj?|idx|orig)(?:\.gz)?$/i, "other"],
  [/\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|eot|mp[34]|webm)$/i, "other"],
];

/** "Save page as" puts the images and frames of `NAME.html` in `NAME_files`, in the browser's language. */
const RESOURCES =
  /^(.+)(?:[_.](?:files?|fichiers|archivos|arquivos|ficheiros|bestanden|pliki|soubory)|-Dateien|-filer)$/;

/** As mirroring tools name a site's folder. */
export const HOST_NAME = /^(?:(?:[\w-]+\.)+\p{L}{2,}|\d+(?:\.\d+){3}|localhost)(?:[_:+]\d+)?$/u;

const OPENING_BYTES = 2048;
const HTML_OPENING = /<(?:!doctype\s+html|html|head|body|title|meta|div|table|h1|p)[\s>]/i;

/** By its name where that tells, and otherwise by how it begins. */
export async function kindOf(stored: StoredFile): Promise<FileKind> {
  const named = NAMES.find(([name]) => name.test(stored.path));
  if (named) return named[1];
  const { decodeBuffer } = await import("encoding-sniffer");
  const bytes = await readOpening(stored, OPENING_BYTES);
  return kindOfOpening(decodeBuffer(bytes, { userEncoding: "utf-8" }));
}

export function kindOfOpening(opening: string): FileKind {
  if (opening.startsWith("WARC/")) return "warc";
  if (/^\s*(?:\[\s*)?\{\s*"/.test(opening)) return "json";
  if (/^[\w-]+:/.test(opening) && /^content-type:\s*multipart\/related/im.test(opening)) return "mhtml";
  const markup = opening.trimStart().startsWith("<") && !/<(?:rss|feed|svg|urlset)[\s>]/.test(opening);
  return markup && HTML_OPENING.test(opening) ? "html" : "other";
}

/** What the summary calls a file that is not read. */
export function extensionOf(path: string): string {
  return /\.[a-z\d]{1,10}(?:\.gz)?$/i.exec(path)?.[0].toLowerCase() ?? "other";
}

/** A test for what saved pages embed, what archivers add, and our own output and crawl state. */
export function byproductsOf(files: StoredFile[]): (path: string) => boolean {
  const paths = new Set(files.map(({ path }) => path));
  const stems = new Set(files.map(({ path }) => path.replace(PAGE_NAME, "")));
  const isByproduct = (folder: string): boolean =>
    /(?:^|\/)(?:__MACOSX|hts-cache)$|\.warc\.gz\.state$/.test(folder) ||
    stems.has(RESOURCES.exec(folder)?.[1] ?? "/") ||
    (paths.has(`${folder}/schema.json`) && paths.has(`${folder}/report.html`));
  return (path) => {
    for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) {
      if (isByproduct(path.slice(0, at))) return true;
    }
    return false;
  };
}
