// The library in memory.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { applyWrapper, fuseRows, InputError, learnWrapper, run } from "../src/index.ts";
import * as learning from "../src/learn/learn.ts";
import { csvRows, folderWith, root } from "./support/command.ts";

const shops = join(root, "examples", "shops");
const pagesOf = (site) =>
  readdirSync(join(shops, site))
    .sort()
    .map((name) => ({ html: readFileSync(join(shops, site, name), "utf8") }));

test("learnWrapper gives the wrapper that run writes, and applyWrapper its rows", async () => {
  const out = join(folderWith(), "out");
  await run({ inputs: [join(shops, "basecamp")], out });
  const pages = pagesOf("basecamp");
  const wrapper = await learnWrapper(pages, { site: "basecamp" });
  expect(wrapper).toEqual(JSON.parse(readFileSync(join(out, "wrappers", "basecamp.json"), "utf8")));
  const spelled = (row) => Object.entries(row).map(([name, value]) => [name, [value ?? []].flat().join(" | ")]);
  expect(pages.flatMap((page) => applyWrapper(wrapper, page)).map(spelled)).toEqual(
    csvRows(out, "sites", "basecamp.csv").map(({ _page, _record, ...row }) => spelled(row)),
  );
  expect(applyWrapper(wrapper, { html: "<h1>Page not found</h1><p>Sorry.</p>" })).toEqual([]);
  expect(applyWrapper(wrapper, pagesOf("zeltwelt")[0])).toEqual([]);
});

test("fuseRows gives typed entities and the other tables", async () => {
  const names = ["Bothy 3", "Alpine Ridge 2", "Fell Runner", "Corrie Dome"];
  const { entities, claims, schema, doubts } = await fuseRows({
    north: names.map((name, i) => ({ name, weight: `${2 + i}.5 kg`, colours: ["red", "moss"], sku: `00${i}` })),
    south: names.map((title, i) => ({ title, weight: `${2500 + 1000 * i} g`, note: undefined })),
  });
  expect(entities).toHaveLength(4);
  expect(entities[0]).toMatchObject({ name: "Bothy 3", weight: 2.5, colours: ["red", "moss"], sku: "000" });
  expect(claims).toContainEqual(expect.objectContaining({ _site: "south", raw: "2500 g", unit: "kg" }));
  expect(schema.attributes.find(({ name }) => name === "weight").unit).toBe("kg");
  expect(doubts).toEqual([]);
});

test("a column that is empty in one table adds no namesake to the others'", async () => {
  const rows = (cells: object) => ["Bothy 3", "Ridge 2", "Tarn 1"].map((name) => ({ name, ...cells }));
  const [full, empty] = [rows({ maker: "Northfold" }), rows({ maker: "", note: "" })];
  const { schema } = await fuseRows({ north: full, south: full, east: empty, west: empty });
  expect(schema.attributes.map(({ name }) => name)).toEqual(["name", "maker", "note"]);
});

test.each([
  ["HTML as an input", () => run({ inputs: ["<html><h1>Bothy</h1>"], out: join(folderWith(), "out") }), /learnWrapper/],
  ["no out", () => run({ inputs: [shops] }), /"out"/],
  ["a path as a page", () => learnWrapper([{ html: "pages/1.html" }]), /page 1: .*not its path/],
  ["bare strings as pages", () => learnWrapper(["<h1>Bothy</h1>"]), /\{ html, url\? \}/],
  ["no pages", () => learnWrapper([]), /list of pages/],
  ["a wrapper's path", async () => applyWrapper("shop.json", { html: "<p>" }), /must be an object/],
  ["a damaged wrapper", async () => applyWrapper({ version: 1, site: "s" }, { html: "<p>" }), /"fields" is missing/],
  ["rows without a site", () => fuseRows([{ name: "Bothy" }]), /SITE/],
  ["a row that is text", () => fuseRows({ north: ["Bothy"] }), /north: row 1/],
])("%s is an InputError", async (_, call, message) => {
  const error = await call().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("the functions in memory load no database, browser or queue, and touch no file of the user's", () => {
  const cwd = folderWith({
    "hooks.mjs": `export function resolve(name, context, next) {
      if (/^(pg|node-sqlite3-wasm|playwright-core|bullmq|ioredis|piscina|undici)(\\/|$)/.test(name)) throw new Error(name);
      return next(name, context);
    }`,
    "main.mjs": `import { register } from "node:module";
      register("./hooks.mjs", import.meta.url);
      const { learnWrapper, applyWrapper, fuseRows } = await import(${JSON.stringify(join(root, "dist", "index.js"))});
      const pages = ${JSON.stringify(pagesOf("basecamp"))};
      const wrapper = await learnWrapper(pages);
      console.log((await fuseRows({ shop: pages.flatMap((page) => applyWrapper(wrapper, page)) })).entities.length);`,
  });
  expect(execFileSync(process.execPath, ["main.mjs"], { cwd, encoding: "utf8" })).toBe(
    `${pagesOf("basecamp").length}\n`,
  );
  expect(readdirSync(cwd)).toHaveLength(2);
});

describe("a fault in learning", () => {
  async function runFailing(fails) {
    const { learnDraft } = learning;
    const spy = vi.spyOn(learning, "learnDraft").mockImplementation((pages, options) => {
      if (fails(pages.map(({ url }) => url ?? ""))) throw new TypeError("oops");
      return learnDraft(pages, options);
    });
    const [out, warnings] = [join(folderWith(), "out"), []];
    const baseUrls = { zeltwelt: "https://zeltwelt.example/" };
    const summary = await run({ inputs: [shops], baseUrls, out, onWarning: (warning) => warnings.push(warning) });
    spy.mockRestore();
    return {
      summary,
      warnings: warnings.join("\n"),
      sites: new Set(csvRows(out, "records.csv").map(({ _site }) => _site)),
    };
  }

  test("costs only the page that causes it", async () => {
    const { summary, warnings } = await runFailing((urls) => urls.some((url) => url.includes("artikel-01")));
    expect(summary).toMatchObject({ records: 35, failedSites: [] });
    expect(warnings).toContain("zeltwelt: skipped artikel-01.html: learning failed: oops");
  });

  test("costs only the site, if no one page causes it", async () => {
    const { summary, warnings, sites } = await runFailing((urls) => urls.length > 1 && urls[0].includes("zeltwelt"));
    expect(summary.failedSites).toEqual(["zeltwelt"]);
    expect(sites).toEqual(new Set(["basecamp", "trailhead"]));
    expect(warnings).toContain("zeltwelt: the site failed: learning failed: oops");
  });
});
