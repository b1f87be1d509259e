// bench/crawl.mjs in small.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { repair } from "../src/commands/repair.ts";
import { run } from "../src/commands/run.ts";
import { PRESETS } from "../src/generate/presets.ts";
import { parseSpec } from "../src/generate/spec.ts";
import { type LoggedRequest, serveWeb } from "../src/generate/web/serve.ts";
import { siteOfUrl } from "../src/io/pages/model.ts";
import { csvRows, folderWith } from "./support/command.ts";
import { crawled, nursery, site } from "./support/web.ts";

async function smallWeb(settings: object, faults = 0) {
  const log: LoggedRequest[] = [];
  const spec = parseSpec({ ...PRESETS.players, pages: 30, error: 0.05, ...settings });
  const web = await serveWeb(spec, { otherSites: 2, faults, onRequest: (request) => log.push(request) });
  onTestFinished(web.close);
  return { ...web, log, relevant: web.sites.filter(({ relevant }) => relevant) };
}

test("discovery finds the sites about the same things, and not those that only share their names", async () => {
  const { relevant, sites, search, log } = await smallWeb({ sites: 4, listings: 2 }, 0.02);
  const { pages } = await crawled({ urls: [relevant[0].entityPages[0]], discover: true, search });
  expect(pages.map(({ url }) => url).sort()).toEqual(relevant.flatMap(({ entityPages }) => entityPages).sort());
  expect(pages.filter(({ anchor, html }) => !html.includes(`<title>${anchor} |`))).toEqual([]);
  expect(log.filter(({ forbidden }) => forbidden)).toEqual([]);
  expect(log.some(({ url }) => sites.at(-1)?.entityPages.includes(url))).toBe(true);
  expect(log.some(({ outcome }) => !/^\d+$/.test(outcome) || Number(outcome) >= 429)).toBe(true);
  // Each site has 135 other pages, and a calendar.
  expect(log.length / pages.length).toBeLessThan(2.7);
});

test("links alone lead to other sites, up to --max-sites", async () => {
  const { relevant } = await smallWeb({ sites: 4, seed: 4 });
  const { sites } = await crawled({ urls: [relevant[0].entityPages[0]], discover: true, maxSites: 2 });
  expect(sites.map(({ pages }) => pages)).toEqual([30, 30]);
});

test("a SearXNG instance with JSON turned off is explained", async () => {
  const { relevant } = await smallWeb({ sites: 1 });
  const { origin } = await site((_, response) => response.writeHead(403).end());
  const crawling = crawled({ urls: [relevant[0].entityPages[0]], discover: true, search: origin, maxPages: 5 });
  await expect(crawling).rejects.toThrow("search.formats");
});

test.each([
  ["whose engines are blocked", 200, "engines do not answer (google: CAPTCHA)", 5],
  ["whose limiter steps in", 429, "limiter allows few JSON requests", 1],
])("a SearXNG instance %s is reported once", async (_, status, message, searches) => {
  const answer = JSON.stringify({ results: [], unresponsive_engines: [["google", "CAPTCHA"]] });
  const [trees, search] = [await site(nursery(5)), await site((_, response) => response.writeHead(status).end(answer))];
  const { warnings } = await crawled({ urls: [`${trees.origin}/tree/0`], discover: true, search: search.origin });
  expect(warnings).toEqual([expect.stringContaining(message)]);
  expect(new Set(search.paths()).size).toBe(searches);
});

test("run, extract and repair take URLs", async () => {
  const { relevant } = await smallWeb({ sites: 2, overlap: 1 });
  const urls = relevant.map(({ entityPages }) => entityPages[3]);
  const [out, again, repaired] = [folderWith(), folderWith(), folderWith()];
  await run({ inputs: [urls[0].replace("//", "//jo:SECRET@"), urls[1]], out });
  expect(
    csvRows(out, "records.csv")
      .map((row) => row._url)
      .sort(),
  ).toEqual(relevant.flatMap((s) => s.entityPages).sort());
  expect(csvRows(out, "entities.csv")).toHaveLength(30);
  expect(readFileSync(join(out, ".sitefuse"), "utf8")).not.toContain("SECRET");
  await extract({ from: out, inputs: [urls[1]], maxPages: 10, out: again });
  expect(csvRows(again, "records.csv")).toHaveLength(10);
  const wrapper = join(out, "wrappers", `${siteOfUrl(urls[1])}.json`);
  const schema = join(folderWith({ "s.json": '{"fields":[{"name":"born","type":"date"}]}' }), "s.json");
  await repair({ wrapper, schema, pages: [urls[1]], out: repaired });
  expect(csvRows(repaired, "repaired.csv")).toHaveLength(30);
});
