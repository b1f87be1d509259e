// Runs a wrapper where its pages are: on disk, or behind a browser.
import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BrowserContext, BrowserContextOptions } from "playwright-core";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Page } from "../../html/page.ts";
import type { Navigator } from "../../wrapper/oxpath/evaluate/model.ts";
import { pageMarkup } from "../../wrapper/oxpath/html.ts";
import { type Program, refuseActions, runOnPage } from "../../wrapper/oxpath/program.ts";
import type { Extracted } from "../../wrapper/oxpath/results.ts";
import { MAX_SOURCE_BYTES } from "../../wrapper/oxpath/tuning.ts";
import { launchBrowser } from "../browser.ts";
import { loadPage } from "../pages/load.ts";
import type { PageRef, SitePages } from "../pages/model.ts";
import { readUserFile } from "../user-file.ts";
import { Session } from "./chromium/session.ts";
import { Tab } from "./chromium/tab.ts";

export interface PageResult {
  site: string;
  page: string;
  extracted: Extracted[];
}

/** The text of a wrapper's file. */
export function readSource(file: string): string {
  const source = readUserFile(file, MAX_SOURCE_BYTES);
  if (source.trim() === "") throw new InputError(`${file} is empty: expected a wrapper`);
  return source;
}

/** Runs a wrapper from its own `doc(…)`. Chromium is started only if a page is on the web, or has to be rendered. */
export async function runLive(program: Program, monitor: Monitor = {}): Promise<Extracted[]> {
  const urls = new Map([...program.addresses()].map(([doc, address]) => [doc, urlOf(address, program.fileName)]));
  if (urls.size === 0) {
    throw new InputError(
      `${program.fileName} has no doc("…") to start from: add one, or give saved pages with --pages`,
    );
  }
  const run = (source: Pick<Session, "open" | "act">): Promise<Extracted[]> => {
    const navigator: Navigator = {
      open: (doc, waitSeconds) => source.open(urls.get(doc) ?? doc.url, waitSeconds),
      act: (request) => source.act(request),
    };
    return program.run(navigator, undefined, monitor.onWarning);
  };
  if (!program.hasActions && !program.needsRendering && [...urls.values()].every((url) => url.startsWith("file:"))) {
    return run({ open: loadFile, act: async () => undefined });
  }
  return inBrowser({}, monitor, (context) => run(new Session(context, program.probes, monitor)));
}

/** A `doc(…)` holds a web address, or a file: its URL, or its path from the wrapper's folder or the current one. */
function urlOf(address: string, wrapperFile: string): string {
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  const isFileUrl = /^file:\/\/(?:localhost)?\/(?!.*%2f)/i.test(address);
  const paths = isFileUrl ? [fileURLToPath(address)] : [resolve(dirname(wrapperFile), address), resolve(address)];
  const path = paths.find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
  if (path) return isFileUrl ? new URL(address).href : pathToFileURL(path).href;
  throw new InputError(
    `${wrapperFile}: doc("${address}") is neither a file nor an address that starts with http:// or https://`,
  );
}

async function loadFile(url: string): Promise<Page> {
  const file = fileURLToPath(url);
  try {
    return await loadPage({ file, url, page: file, stamp: "" });
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

/** Runs a wrapper once on each saved page. One that asks for styles has them rendered, with no scripts and no network. */
export async function runSaved(program: Program, sites: SitePages[], monitor: Monitor = {}): Promise<PageResult[]> {
  refuseActions(program);
  if (!program.needsRendering) return onEach(program, sites, loadPage, monitor);
  return inBrowser({ offline: true, javaScriptEnabled: false }, monitor, async (context) => {
    await context.route("**", (route) => route.abort());
    const tab = new Tab(await context.newPage());
    const render = async (ref: PageRef): Promise<Page> => {
      const page = await loadPage(ref);
      await tab.window.setContent(`<!doctype html>${pageMarkup(page)}`);
      return (await tab.snapshot(program.probes, ref)).page;
    };
    return onEach(program, sites, render, monitor);
  });
}

async function onEach(
  program: Program,
  sites: SitePages[],
  load: typeof loadPage,
  monitor: Monitor,
): Promise<PageResult[]> {
  const refs = sites.flatMap(({ name, pages }) => pages.map((ref) => ({ site: name, ref })));
  const results: PageResult[] = [];
  for (const [done, { site, ref }] of refs.entries()) {
    monitor.signal?.throwIfAborted();
    monitor.onProgress?.({ stage: "reading pages", done, total: refs.length });
    const page = await load(ref).catch((error) => monitor.onWarning?.(`${site}: ${ref.page}: ${messageOf(error)}`));
    if (page) results.push({ site, page: ref.page, extracted: await runOnPage(program, page) });
  }
  if (results.length === 0) throw new InputError("none of the pages could be read");
  return results;
}

async function inBrowser<T>(
  options: BrowserContextOptions,
  { signal }: Monitor,
  work: (context: BrowserContext) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const browser = await launchBrowser();
  const close = (): Promise<void> => browser.close();
  signal?.addEventListener("abort", close);
  try {
    return await work(await browser.newContext({ acceptDownloads: false, ...options }));
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
    signal?.throwIfAborted();
  }
}
