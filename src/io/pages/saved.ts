// Which site each saved page of a folder belongs to.
import { basename } from "node:path";
import { count, groupBy, share } from "../../core/collections.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { FolderContents, InputFile } from "./contents.ts";
import { HOST_NAME } from "./files.ts";
import { type CountUnread, isOfHtml, type PageRef } from "./model.ts";

export interface SavedPage extends PageRef {
  site: string;
  /** The folder that the site was named after. */
  folder: string;
}

/** What HTTrack, wget and web servers put above the folders that they list. */
const INDEX_PAGE = /^(?:index(?:-\d+)?|default|external)\.\w+(?:\.gz|\?[CN]=.*)?$/i;

/** With a `name`, they are all that site's. */
export async function savedPages(
  { folder, files }: FolderContents,
  name: string | undefined,
  unread: CountUnread,
  { onWarning }: Monitor,
): Promise<SavedPage[]> {
  const pages = files.filter(({ kind }) => kind !== "warc");
  const byFolder = groupBy(pages, ({ path }) => path.slice(0, Math.max(path.indexOf("/"), 0)));
  const loose = byFolder.get("") ?? [];
  byFolder.delete("");
  // JSON beside WARC files, or a few such files beside folders, are a scraper's settings or notes.
  const areResponses = pages.length === files.length && loose.length > pages.length / 2;
  const direct = loose.filter(({ kind }) => kind !== "json" || areResponses);
  const hasIndex = direct.every(({ path }) => INDEX_PAGE.test(path)) && holdsSites(basename(folder), byFolder);
  const isOneSite = name !== undefined || (direct.length > 0 && !hasIndex);
  if (!isOneSite) for (const { kind } of loose) unread(kind === "json" ? ".json" : "a mirror's index");
  if (!isOneSite && direct.length > 0) {
    const advice = "--site NAME=PATH reads them as one";
    onWarning?.(`${folder}/${direct[0].path} is taken for a mirror's index, and each folder for a site; ${advice}`);
  }
  const saved: SavedPage[] = [];
  for (const [inner, own] of isOneSite ? [["", pages] as const] : byFolder) {
    const home = inner ? `${folder}/${inner}` : folder;
    const site = name ?? basename(home);
    const isHtmlSite = isOfHtml(
      own.length,
      count(own, ({ kind }) => kind !== "json"),
    );
    for (const { path, kind, file, layers, span, stamp } of own) {
      if (kind === "json" && isHtmlSite) {
        unread(".json");
        continue;
      }
      const format = kind === "json" || kind === "mhtml" ? kind : undefined;
      const page = inner ? path.slice(inner.length + 1) : path;
      const ref: SavedPage = { file, layers, span, stamp, format, page, site, folder: home };
      saved.push(kind === "mhtml" ? { ...ref, ...(await (await import("./mhtml.ts")).originOf(ref)) } : ref);
    }
  }
  return saved;
}

/** Beside an index page, folders may also be one site's sections, or its pages as `lamp/index.html`. */
function holdsSites(name: string, byFolder: Map<string, InputFile[]>): boolean {
  if ([...byFolder.keys()].some((inner) => HOST_NAME.test(inner))) return true;
  return !HOST_NAME.test(name) && share([...byFolder.values()], (pages) => pages.length > 1) >= 0.5;
}
