import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { addTo, byText } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { withoutPasswords } from "../../core/passwords.ts";
import { isS3, isSystemError } from "../bytes.ts";
import { kindOf, withoutByproducts } from "./files.ts";
import { listFolder, storedFile } from "./folder.ts";
import { type PageRef, type SitePages, type StoredFile, siteOfUrl } from "./model.ts";

export interface InputOptions extends Monitor {
  /** Folders, WARC files and single pages, on disk or as `s3://BUCKET/PREFIX`. */
  inputs?: string[];
  /** Inputs that are one site each, by the site's name. */
  sites?: Record<string, string>;
  /** Where the saved pages of a site came from, by the site's name. */
  baseUrls?: Record<string, string>;
}

const EXPECTED = "a folder of HTML pages (.html, .htm, or gzipped), a folder of such folders, or a WARC file";

interface Found extends PageRef {
  site: string;
  /** The folder that the site was named after, for a saved page. */
  folder?: string;
  /** The HTTP status, for an archived page. */
  status?: number;
}

/** The sites in the inputs, in order of name. Each has at least one page. */
export async function findSites(options: InputOptions): Promise<SitePages[]> {
  const { inputs = [], sites = {}, baseUrls = {} } = options;
  const given = [...inputs.map((input) => [undefined, input] as const), ...Object.entries(sites)];
  if (given.some(([, input]) => typeof input !== "string" || /^\s*</.test(input)))
    throw new InputError("an input must be a path or an address; for HTML in memory, use learnWrapper or applyWrapper");
  if (given.length === 0) throw new InputError(`no input: expected ${EXPECTED}`);
  const bySite = new Map<string, Found[]>();
  for (const [name, input] of given) {
    const found = await findPages(input, name, options);
    if (found.length === 0 && given.length > 1) options.onWarning?.(`no pages in ${input}`);
    for (const page of found) addTo(bySite, page.site, page);
  }
  const result = [...bySite].map(([name, found]) => gather(name, found)).filter(({ pages }) => pages.length > 0);
  if (result.length === 0) {
    throw new InputError(`no pages in ${given.map(([, input]) => input).join(", ")}: expected ${EXPECTED}`);
  }
  for (const [name, url] of Object.entries(baseUrls)) locate(result, name, withoutPasswords(url));
  return result.sort((a, b) => byText(a.name, b.name));
}

async function findPages(input: string, name: string | undefined, monitor: Monitor): Promise<Found[]> {
  const { folder, files } = await listInput(input, monitor);
  const pages: StoredFile[] = [];
  const found: Found[] = [];
  for (const file of withoutByproducts(files)) {
    const kind = await kindOf(file).catch((error) => {
      if (!isSystemError(error)) throw error;
      monitor.onWarning?.(`skipped ${file.file}: ${error.message}`);
    });
    if (kind === "page") pages.push(file);
    if (kind !== "warc") continue;
    const { indexWarc } = await import("./warc.ts");
    for (const capture of await indexWarc(file, monitor)) {
      const url = withoutPasswords(capture.url);
      found.push({ ...capture, page: withoutPasswords(capture.page), url, site: name ?? siteOfUrl(url) });
    }
  }
  const oneSite = name !== undefined || pages.some(({ path }) => !path.includes("/"));
  for (const { path, file, stamp } of pages) {
    const start = oneSite ? 0 : path.indexOf("/") + 1;
    const home = oneSite ? folder : `${folder}/${path.slice(0, start - 1)}`;
    found.push({ site: name ?? basename(home), folder: home, page: path.slice(start), file, stamp });
  }
  return found;
}

async function listInput(input: string, monitor: Monitor): Promise<{ folder: string; files: StoredFile[] }> {
  if (isS3(input)) return (await import("../s3.ts")).listObjects(input);
  const path = resolve(input);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${input} does not exist: expected ${EXPECTED}`);
  if (stats.isDirectory()) return { folder: path, files: listFolder(path, monitor.onWarning) };
  return { folder: dirname(path), files: stats.isFile() ? [storedFile(path, basename(path))] : [] };
}

/** Keeps the latest capture of each page. A redirect is no page, and an error is set aside. */
function gather(name: string, found: Found[]): SitePages {
  const [first, second] = new Set(found.flatMap(({ folder }) => folder ?? []));
  if (second) throw new InputError(`${first} and ${second} are both "${name}": name each with --site NAME=PATH`);
  const time = (page?: Found): number => Date.parse(page?.fetched ?? "") || 0;
  const latest = new Map<string, Found>();
  for (const page of found) if (time(page) >= time(latest.get(page.page))) latest.set(page.page, page);
  const result: SitePages = { name, pages: [], setAside: [] };
  for (const { site, folder, status = 200, ...ref } of [...latest.values()].sort((a, b) => byText(a.page, b.page))) {
    if (status < 300) result.pages.push(ref);
    else if (status >= 400) result.setAside.push({ page: ref.page, reason: `HTTP status ${status}` });
  }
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
    const path = ref.page.replace(/\.gz$/i, "").replace(/[#\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
    ref.url ??= new URL(`./${path}`, folder).href;
  }
}
