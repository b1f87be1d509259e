import { addTo, byText, count, groupBy } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { withoutPasswords } from "../../core/passwords.ts";
import { EXPECTED, readContents } from "./contents.ts";
import { type CountUnread, isOfHtml, type SitePages } from "./model.ts";
import { type SavedPage, savedPages } from "./saved.ts";
import { type Archived, latestCaptures } from "./warc/captures.ts";

export interface InputOptions extends Monitor {
  /** Folders, archives, WARC files and single pages, on disk or as `s3://BUCKET/PREFIX`. */
  inputs?: string[];
  /** Inputs that are one site each, by the site's name. */
  sites?: Record<string, string>;
  /** Where the saved pages of a site came from, by the site's name. */
  baseUrls?: Record<string, string>;
  /** Of the pages that are not UTF-8 and name no other encoding, such as "windows-1251". */
  encoding?: string;
}

export interface FoundSites {
  /** In order of name. Each has at least one page. */
  sites: SitePages[];
  /** How many files and responses were not read, by extension, media type or cause. */
  unread: Record<string, number>;
}

export async function findSites(options: InputOptions): Promise<SitePages[]> {
  return (await readInputs(options)).sites;
}

export async function readInputs(options: InputOptions): Promise<FoundSites> {
  const { inputs = [], sites = {}, baseUrls = {}, encoding } = options;
  const given = [...inputs.map((input) => [undefined, input] as const), ...Object.entries(sites)];
  if (given.some(([, input]) => typeof input !== "string" || /^\s*</.test(input)))
    throw new InputError("an input must be a path or an address; for HTML in memory, use learnWrapper or applyWrapper");
  if (given.length === 0) throw new InputError(`no input: expected ${EXPECTED}`);
  const counts = new Map<string, number>();
  const unread: CountUnread = (kind) => void counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const saved = new Map<string, SavedPage[]>();
  const captures: Archived[] = [];
  for (const [name, input] of given) {
    const contents = await readContents(input, unread, options);
    const [pages, before] = [await savedPages(contents, name, unread, options), captures.length];
    for (const page of pages) addTo(saved, page.site, page);
    for (const warc of contents.files.filter(({ kind }) => kind === "warc")) {
      const { indexWarc } = await import("./warc/index.ts");
      const found = await indexWarc(warc, `${contents.folder}/${warc.path}`, unread, options);
      for (const capture of found) captures.push({ ...capture, site: name ?? capture.site });
    }
    if (pages.length === 0 && captures.length === before && given.length > 1)
      options.onWarning?.(`no pages in ${input}`);
  }
  const archived = groupBy(latestCaptures(captures), ({ site }) => site);
  const all = [...new Set([...saved.keys(), ...archived.keys()])]
    .sort(byText)
    .map((name) => gather(name, saved.get(name) ?? [], archived.get(name) ?? [], unread));
  const result = all.filter(({ pages }) => pages.length > 0);
  for (const { pages, setAside } of all) if (pages.length === 0) for (const { reason } of setAside) unread(reason);
  if (result.length === 0) {
    const found = counts.size > 0 ? ` (not read: ${[...counts.keys()].slice(0, 5).join(", ")})` : "";
    throw new InputError(`no pages in ${given.map(([, input]) => input).join(", ")}: expected ${EXPECTED}${found}`);
  }
  for (const [name, url] of Object.entries(baseUrls)) locate(result, name, withoutPasswords(url));
  if (encoding) for (const ref of result.flatMap(({ pages }) => pages)) ref.encoding = encoding;
  return { sites: result, unread: Object.fromEntries(counts) };
}

/** A redirect is no page, and an error or a part of a page is set aside. */
function gather(name: string, saved: SavedPage[], captures: Archived[], unread: CountUnread): SitePages {
  const [first, second] = new Set(saved.map(({ folder }) => folder));
  if (second) throw new InputError(`${first} and ${second} are both "${name}": name each with --site NAME=PATH`);
  const pages = [...new Map(saved.map(({ site, folder, ...ref }) => [ref.page, ref])).values()];
  const result: SitePages = { name, pages, setAside: [] };
  const sound = captures.filter(({ status }) => status < 300);
  const isHtmlSite = isOfHtml(
    sound.length,
    count(sound, ({ format }) => format !== "json"),
  );
  for (const { site, status, fault, names, revisits, ...ref } of captures) {
    if (ref.format === "json" && isHtmlSite && sound.length > 0) unread("application/json");
    else if (fault || status >= 400) result.setAside.push({ page: ref.page, reason: fault ?? `HTTP status ${status}` });
    else if (status < 300) result.pages.push(ref);
  }
  for (const list of [result.pages, result.setAside]) list.sort((a, b) => byText(a.page, b.page));
  return result;
}

/** Gives each saved page of a site the address of its path under `base`. */
function locate(sites: SitePages[], name: string, base: string): void {
  const site = sites.find((candidate) => candidate.name === name);
  if (!site) {
    throw new InputError(`--base-url names "${name}", but the sites are ${sites.map((s) => s.name).join(", ")}`);
  }
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base)) {
    throw new InputError(`--base-url ${name}=${base}: expected an address that starts with http:// or https://`);
  }
  const folder = base.endsWith("/") ? base : `${base}/`;
  for (const ref of site.pages) {
    // wget keeps a query in the file's name, so "?" stays as it is.
    const path = ref.page.replace(/\.(?:gz|zst)$/i, "").replace(/[#\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
    ref.url ??= new URL(`./${path}`, folder).href;
  }
}
