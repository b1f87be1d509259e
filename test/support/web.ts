import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WARCParser } from "warcio";
import { type CrawlOptions, crawl } from "../../src/commands/crawl.ts";
import { NET } from "../../src/io/crawl/tuning.ts";
import { folderWith } from "./command.ts";

// Tests neither wait between tries nor go through this machine's proxy.
NET.backoffMs = 1;
process.env.no_proxy = "*";

/** Returns a page, or answers by itself and returns the response, or returns nothing for a 404. */
export type Handler = (path: string, response: ServerResponse, request: IncomingMessage) => unknown;

/** A loopback site that lasts until the test ends, and logs what it is asked. */
export async function site(pages: Handler | Record<string, string>) {
  const log: { path: string; headers: IncomingHttpHeaders; at: number }[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    log.push({ path, headers: request.headers, at: Date.now() });
    const answer = typeof pages === "function" ? pages(path, response, request) : pages[path];
    if (typeof answer === "string") response.setHeader("content-type", "text/html").end(answer);
    else if (!answer) response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { origin: `http://127.0.0.1:${port}`, port, log, paths: () => log.map(({ path }) => path) };
}

export const listFile = (urls: string[]) => join(folderWith({ "urls.txt": urls.join("\n") }), "urls.txt");

/** The pages in an archive, as warcio reads them. */
export async function archived(file: string) {
  const pages = [];
  for await (const record of new WARCParser(createReadStream(file))) {
    if (!record.warcTargetURI || Number(record.httpHeaders?.statusCode) >= 400) continue;
    const url = new URL(record.warcTargetURI);
    const anchor = decodeURIComponent(record.warcHeader("Sitefuse-Anchor-Text") ?? "");
    pages.push({ url: url.href, path: url.pathname + url.search, anchor, html: await record.contentText() });
  }
  return pages;
}

export async function crawled(options: Partial<CrawlOptions>) {
  const out = options.out ?? join(folderWith(), "pages.warc.gz");
  const warnings: string[] = [];
  const summary = await crawl({ ...options, out, onWarning: (message) => warnings.push(message) });
  const pages = await archived(out);
  return { ...summary, out, warnings, pages, paths: pages.map(({ path }) => path).sort() };
}

const KINDS = "Alder Birch Cedar Damson Elm Fir Gean Hazel Ilex Juniper Kauri Larch Maple Nutmeg Oak Pine".split(" ");
const SORTS = "Common Dwarf Giant Silver Weeping Mountain".split(" ");

export const TREES = SORTS.flatMap((sort) => KINDS.map((kind) => `${kind} ${sort}`)).map((name, id) => ({
  id,
  name,
  slug: name.toLowerCase().replace(" ", "-"),
}));

export const links = (pairs: (string | number)[][], className = "links"): string =>
  `<ul class="${className}">${pairs.map(([href, text]) => `<li><a href="${href}">${text}</a></li>`).join("")}</ul>`;

export const layout = (title: string, main: string, menu = [["/", "Home"]]): string =>
  `<!doctype html><title>${title}</title><nav>${links(menu, "menu")}</nav><main><h1>${title}</h1>${main}</main>`;

export const facts = (labels: string[], id: number): string =>
  `<table class="facts">${labels.map((label, i) => `<tr><th>${label}</th><td>${(id + 3) * (i + 7)}</td></tr>`).join("")}</table>`;

export const treePage = ({ id, name }: (typeof TREES)[number], more = "", menu?: string[][]): string =>
  layout(name, facts(["Height", "Girth", "Age", "Seeds"], id) + more, menu);

/** A home page that lists the first `size` trees, at /tree/ID. */
export function nursery(size: number): Record<string, string> {
  const trees = TREES.slice(0, size);
  return {
    "/": layout("Nursery", links(trees.map(({ id, name }) => [`/tree/${id}`, name]))),
    ...Object.fromEntries(trees.map((tree) => [`/tree/${tree.id}`, treePage(tree)])),
  };
}
