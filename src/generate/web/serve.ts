// Serves the small web on loopback: a port for each site, and one for the search engine.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { words } from "../../core/text.ts";
import { Random } from "../random.ts";
import type { Spec } from "../spec.ts";
import { WEB } from "../tuning.ts";
import { planWeb, type WebSite } from "./plan.ts";
import { FORBIDDEN, type Resource, routesOf } from "./routes.ts";

export interface WebOptions {
  /** Sites about other things. */
  otherSites?: number;
  /** The share of URLs that fail the first time: 429, 500, slow or cut off. */
  faults?: number;
  /** The search engine's; the sites take those that follow. By default all are any free ones. */
  port?: number;
  onRequest?: (request: LoggedRequest) => void;
}

export interface LoggedRequest {
  url: string;
  outcome: string;
  /** Whether robots.txt forbids it. */
  forbidden: boolean;
}

export interface SmallWeb {
  search: string;
  sites: { name: string; url: string; relevant: boolean; entityPages: string[] }[];
  close(): Promise<void>;
}

export async function serveWeb(spec: Spec, options: WebOptions = {}): Promise<SmallWeb> {
  const { otherSites = Math.ceil(spec.sites / 3), port } = options;
  const sites = planWeb(spec, otherSites);
  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    for (const server of servers) server.close().closeAllConnections();
  };
  const listen = async (): Promise<string> => {
    const server = createServer().listen(port ? port + servers.length : 0, "127.0.0.1");
    servers.push(server);
    await once(server, "listening").catch((error) => close().then(() => Promise.reject(error)));
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  const search = await listen();
  for (const site of sites) site.origin = await listen();
  const routes = sites.map((site) => routesOf(site, sites, spec.seed));
  const index = sites.flatMap(({ origin, name, indexed }, i) =>
    routes[i].titles.flatMap(({ href, text }) => (indexed ? { url: origin + href, title: text, id: name + href } : [])),
  );
  servers[0].on("request", searchEngine(search, index, options));
  for (const [i, site] of sites.entries()) servers[i + 1].on("request", siteServer(site, routes[i].get, options));
  const described = sites.map(({ name, origin, about, content, pathOf }) => ({
    name,
    url: origin,
    relevant: about === "topic",
    entityPages: content.records.map((record) => origin + pathOf(record)),
  }));
  return { search, sites: described, close };
}

function siteServer(site: WebSite, get: (path: string) => Resource | undefined, options: WebOptions): RequestListener {
  const { faults = WEB.faults, onRequest } = options;
  const asked = new Set<string>();
  let visits = 0;
  return (request, response) => {
    const path = (request.url ?? "/").replace(/[?&]visit=\w+$/, "");
    const resource = get(path);
    const random = new Random(site.name, path, "fault");
    const fault = resource && !asked.has(path) && random.chance(faults) && random.pick(["429", "500", "slow", "cut"]);
    if (resource) asked.add(path);
    const session = site.sessions ? digest(`${site.name} ${visits++}`) : undefined;
    if (!resource) response.writeHead(404).end("Not found");
    else if (fault === "429") response.writeHead(429, { "retry-after": "1" }).end();
    else if (fault === "500") response.writeHead(500).end();
    else if (fault === "slow") setTimeout(() => send(request, response, resource, session), WEB.slowMs);
    else if (fault === "cut") {
      response.writeHead(200, { "content-type": resource.type, "content-length": Buffer.byteLength(resource.body) });
      response.write(resource.body.slice(0, resource.body.length / 2), () => response.destroy());
    } else send(request, response, resource, session);
    const forbidden = FORBIDDEN.some((start) => path.startsWith(start));
    onRequest?.({ url: site.origin + request.url, outcome: fault || String(response.statusCode), forbidden });
  };
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

function send(request: IncomingMessage, response: ServerResponse, { type, body }: Resource, session?: string): void {
  const etag = `W/"${digest(body)}"`;
  const marked = (_: string, href: string): string =>
    `href="${href}${href.includes("?") ? "&amp;" : "?"}visit=${session}"`;
  if (request.headers["if-none-match"] === etag) response.writeHead(304, { etag }).end();
  else
    response
      .writeHead(200, { etag, "content-type": type })
      .end(session ? body.replace(/href="(\/[^"]*)"/g, marked) : body);
}

/** Answers as SearXNG does with `format=json`. */
function searchEngine(
  origin: string,
  index: { url: string; title: string; id: string }[],
  options: WebOptions,
): RequestListener {
  const spaced = (text: string): string => ` ${words(text).join(" ")} `;
  const titles = index.map(({ title }) => spaced(title));
  return (request, response) => {
    const parameters = new URLSearchParams(request.url?.split("?")[1]);
    const query = parameters.get("q") ?? "";
    const phrase = spaced(query);
    // A title that is the very name tends to rank above one that mentions it.
    const rank = (i: number): number => new Random(query, index[i].id).next() * (titles[i] === phrase ? 0.5 : 1);
    const found = titles.flatMap((title, i) => (title.includes(phrase) ? [i] : [])).sort((a, b) => rank(a) - rank(b));
    const results = found.slice(0, WEB.results).map((i) => ({ url: index[i].url, title: index[i].title, content: "" }));
    if (parameters.get("format") !== "json") response.writeHead(403).end();
    else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ query, results }));
    options.onRequest?.({ url: origin + request.url, outcome: String(response.statusCode), forbidden: false });
  };
}
