// Which files of a folder are pages.
import { constants, gunzipSync } from "node:zlib";
import { isGzip, readBytes } from "../bytes.ts";
import type { StoredFile } from "./model.ts";

const PAGE_NAME = /\.(?:[sx]?html?)(?:\.gz)?$/i;
const WARC_NAME = /\.warc(?:\.gz)?$/i;
/** Not worth opening. `.orig` is wget's copy of a page from before it converted the links. */
const OTHER_NAME =
  /\.(?:css|m?js|map|json|txt|md|csv|tsv|xlsx?|pdf|zip|png|jpe?g|gif|webp|avif|svg|ico|woff2?|ttf|eot|mp[34]|webm|orig)$/i;
/** "Save page as" puts the images and frames of `NAME.html` in `NAME_files`, in the browser's language. */
const RESOURCES =
  /^(.+)(?:[_.](?:files?|fichiers|archivos|arquivos|ficheiros|bestanden|pliki|soubory)|-Dateien|-filer)$/;

const OPENING_BYTES = 2048;
const HTML_OPENING = /<(?:!doctype\s+html|html|head|body|title|meta|div|table|h1|p)[\s>]/i;

export type FileKind = "page" | "warc" | "other";

/** By its name where that tells, and otherwise by how it begins. */
export async function kindOf({ file }: StoredFile): Promise<FileKind> {
  if (PAGE_NAME.test(file)) return "page";
  if (WARC_NAME.test(file)) return "warc";
  if (OTHER_NAME.test(file)) return "other";
  const opening = await openingOf(file);
  if (opening.startsWith("WARC/")) return "warc";
  const markup = opening.trimStart().startsWith("<") && !/<(?:rss|feed|svg|urlset)[\s>]/.test(opening);
  return markup && HTML_OPENING.test(opening) ? "page" : "other";
}

async function openingOf(file: string): Promise<string> {
  const bytes = await readBytes(file, 0, OPENING_BYTES);
  const { decodeBuffer } = await import("encoding-sniffer");
  try {
    const plain = isGzip(bytes) ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes;
    return decodeBuffer(plain.subarray(0, OPENING_BYTES));
  } catch {
    return "";
  }
}

/** Leaves out what saved pages embed, what archivers add, and our own output folders. */
export function withoutByproducts(files: StoredFile[]): StoredFile[] {
  const paths = new Set(files.map(({ path }) => path));
  const stems = new Set(files.map(({ path }) => path.replace(PAGE_NAME, "")));
  const isByproduct = (folder: string): boolean =>
    folder.endsWith("__MACOSX") ||
    stems.has(RESOURCES.exec(folder)?.[1] ?? "/") ||
    (paths.has(`${folder}/schema.json`) && paths.has(`${folder}/report.html`));
  return files.filter(({ path }) => {
    for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) {
      if (isByproduct(path.slice(0, at))) return false;
    }
    return true;
  });
}
