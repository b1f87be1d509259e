import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { type Book, book, books, detail, each, facts, framed, sheet, shelf } from "./support/catalogue.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";
import { entitiesOf, filesIn, historyOf, recordsOf, shop, withFeed } from "./support/folders.ts";
import { startSitefuse, until } from "./support/processes.ts";
import { warcRecord } from "./support/warc.ts";
import { nursery, site, TREES } from "./support/web.ts";

const FIRST = { ...shop("north", books(12)), ...shop("south", books(12, 2)) };
const priced = (n: number, price: string) => ({ ...book(n), price });
const relabelled = (item: Book) =>
  framed(item.title, sheet(facts(item).map(([label, value]) => [label === "Price" ? "Yours for" : label, value])));

/** A run, and a way to update it that checks the feed each time. */
async function made(pages = FIRST, options = {}) {
  const out = join(folderWith(), "out");
  await run({ inputs: [folderWith(pages)], out, ...options });
  rmSync(join(out, ".cache"), { recursive: true });
  const bring = async (later: Record<string, string> | undefined, more = {}) => {
    const before = entitiesOf(out);
    const summary = await update({ out, inputs: later && [folderWith(later)], ...more });
    expect(withFeed(before, out)).toEqual(entitiesOf(out));
    return summary;
  };
  const row = (n: number) => Object.values(entitiesOf(out)).find(({ name }) => name === book(n).title);
  return { out, bring, row };
}

describe("update", () => {
  it("adds and replaces the pages given, keeps the rest and every id, and changes nothing when repeated", async () => {
    const { out, bring, row } = await made();
    const before = entitiesOf(out);
    const later = shop("north", [priced(0, "$1.25"), book(13), book(20)]);
    const summary = await bring(later);
    expect(summary).toMatchObject({ records: 26, entities: 15, changes: { added: 1, gone: 0, changed: 1 } });
    expect(Object.keys(entitiesOf(out))).toEqual(expect.arrayContaining(Object.keys(before)));
    expect(row(0)?.price).toBe("1.25");
    expect(csvRows(out, "changes.csv").filter(({ change }) => change !== "added")).toMatchObject([
      { change: "changed", _site: "north", before: book(0).price, after: "$1.25" },
      { change: "set", _site: "north", attribute: "price", after: "1.25" },
    ]);

    const once = filesIn(out);
    await bring(later);
    const differing = Object.entries(filesIn(out)).filter(([name, text]) => text !== once[name]);
    expect(differing.map(([name]) => name)).toEqual([".sitefuse", "changes.csv", "report.html"]);
    expect(csvRows(out, "changes.csv")).toEqual([]);
  });

  it("ends in the records of one extract, whatever the order and the batches", async () => {
    const { out } = await made();
    const later = { ...shop("north", [priced(3, "$2.00"), ...books(5, 12)]), ...shop("south", books(4, 14)) };
    const whole = join(folderWith(), "whole");
    await extract({ from: out, inputs: [folderWith({ ...FIRST, ...later })], out: whole });
    const names = Object.keys(later);
    const batchOfEach = fc.array(fc.nat(3), { minLength: names.length, maxLength: names.length });
    const property = fc.asyncProperty(batchOfEach, async (batches) => {
      const copy = join(folderWith(), "copy");
      cpSync(out, copy, { recursive: true });
      for (const batch of [...new Set(batches)].sort()) {
        const pages = names.filter((_, at) => batches[at] === batch).map((name) => [name, later[name]]);
        const before = entitiesOf(copy);
        await update({ out: copy, inputs: [folderWith(Object.fromEntries(pages))] });
        expect(withFeed(before, copy)).toEqual(entitiesOf(copy));
      }
      expect(recordsOf(copy)).toEqual(recordsOf(whole));
      expect(csvRows(copy, "sites/north.csv")).toEqual(csvRows(whole, "sites/north.csv"));
    });
    await fc.assert(property, { numRuns: 8 });
  });

  it("with complete, drops the pages that a given site lacks, but not those that it cannot read", async () => {
    const { out, bring, row } = await made();
    const pages = { ...shop("north", books(9, 3)), "north/1001.html": "<p>Checking your browser</p>" };
    expect(await bring(pages, { complete: true })).toMatchObject({ records: 22, changes: { gone: 1 } });
    expect([0, 1, 2].map((n) => row(n)?.name)).toEqual([undefined, book(1).title, book(2).title]);
    expect(csvRows(out, "strays.csv")).toMatchObject([{ _page: "1001.html" }]);
  });

  it("learns a new site, which joins the columns and entities", async () => {
    const { out, bring, row } = await made();
    const [header, id] = [Object.keys(row(5) ?? {}), row(5)?._entity];
    const design = (item: Book) =>
      `<h1>${item.title}</h1><dl>${each(facts(item).reverse(), ([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
    expect(await bring(shop("east", books(12, 5), design))).toMatchObject({ sites: 3, entities: 17 });
    expect(Object.keys(row(16) ?? {})).toEqual(header);
    expect(row(16)).toMatchObject({ code: book(16).code, pages: book(16).pages, year: book(16).year });
    expect(csvRows(out, "records.csv").filter(({ _entity }) => _entity === id)).toHaveLength(3);
    expect(await bring(shop("east", [book(30)], design))).toMatchObject({ sites: 3, entities: 18 });
  });

  it("keeps the good values of a field that has drifted, until it is healed", async () => {
    const { bring, row } = await made();
    const later = shop("north", [priced(0, "$1.25"), ...books(7, 1), { ...book(20), pages: "77" }], relabelled);
    expect((await bring(later)).drifted).toMatchObject([{ site: "north", field: "price" }]);
    expect([row(0)?.price, row(20)?.price, row(20)?.pages]).toEqual([
      book(0).price.slice(1).replace(/0$/, ""),
      "",
      "77",
    ]);
    expect(await bring(later, { heal: true })).toMatchObject({ drifted: [], healed: 1 });
    expect(row(0)?.price).toBe("1.25");
  });

  it("sees drift in two known pages, and loses nothing to a redesign, even with complete", async () => {
    const { out, bring } = await made();
    const before = recordsOf(out);
    expect((await bring(shop("north", books(2), relabelled))).drifted).toHaveLength(1);
    const redesigned = shop("north", books(6), (item) => `<article><b>${item.title}</b></article>`);
    expect((await bring(redesigned, { complete: true })).drifted).not.toEqual([]);
    expect(recordsOf(out)).toEqual(before);
  });

  it("says which id became which when entities split or merge, and when a column is renamed", async () => {
    const { out, bring, row } = await made();
    const id = row(4)?._entity;
    const pair = ["north", "south"].map((site) => ({ site, page: "1004.html" }));
    const decide = (overrides: object) => {
      writeFileSync(join(out, "overrides.json"), JSON.stringify({ version: 1, ...overrides }));
      return bring(undefined);
    };
    await decide({ unlink: [pair] });
    const [split] = csvRows(out, "changes.csv");
    expect(split).toMatchObject({ change: "split", before: id, after: split._entity });
    await decide({ link: [pair] });
    const [merged] = csvRows(out, "changes.csv");
    expect([merged.change, new Set([merged.before, merged.after])]).toEqual(["merged", new Set([id, split._entity])]);
    await decide({ rename: [{ attribute: "code", to: "article" }] });
    expect(row(4)).toMatchObject({ _entity: merged.after, article: book(4).code });
  });

  it("keeps the links of a folder whose schema has none of the columns that made them", async () => {
    const { out, bring } = await made(FIRST, { schema: { fields: [{ name: "price", type: "money" }] } });
    const links = csvRows(out, "links.csv");
    expect(await bring(shop("north", books(12)))).toMatchObject({ entities: 14, changes: { split: 0 } });
    expect(await bring(shop("north", [priced(4, "$1.25")]))).toMatchObject({
      entities: 14,
      changes: { split: 0, gone: 0 },
    });
    expect(csvRows(out, "links.csv")).toEqual(links);
    const unlink = [["north", "south"].map((site) => ({ site, page: "1005.html" }))];
    writeFileSync(join(out, "overrides.json"), JSON.stringify({ version: 1, unlink }));
    expect(await bring(undefined)).toMatchObject({ entities: 15, changes: { split: 1 } });
  });

  it("keeps the values of a field that was renamed in its wrapper, and leaves the wrapper as it is", async () => {
    const { out, bring, row } = await made();
    const path = join(out, "wrappers/north.json");
    const edited = readFileSync(path, "utf8").replace('"name": "pages"', '"name":   "length"');
    writeFileSync(path, edited);
    await bring(shop("north", [book(20)]));
    await bring(shop("north", [book(21)]));
    expect([0, 20, 21].map((n) => row(n)?.pages)).toEqual([0, 20, 21].map((n) => book(n).pages));
    expect(readFileSync(path, "utf8")).toBe(edited);
  });

  it("replaces a listing page whole, and the rows of a page's lists", async () => {
    const listing = await made({ "shop/1.html": shelf(books(12)), "shop/2.html": shelf(books(12, 12)) });
    const summary = await listing.bring({ "shop/1.html": shelf([book(40), ...books(9)]) });
    expect(summary).toMatchObject({ records: 22, changes: { added: 1, gone: 3, changed: 0 } });

    const withTable = (rows: number) => (item: Book) =>
      detail(
        item,
        `<h2>Editions</h2><table><tr><th>Printed</th><th>Town</th><th>Copies</th></tr>${each(books(rows + (item.n % 3), item.n * 4), ({ year, town, pages }) => `<tr><td>${year}</td><td>${town}</td><td>${pages}</td></tr>`)}</table>`,
      );
    const { out, bring } = await made(shop("shop", books(12), withTable(2)));
    const before = csvRows(out, "lists/shop/editions.csv");
    await bring(shop("shop", [book(0)], withTable(5)));
    expect(csvRows(out, "lists/shop/editions.csv").slice(5)).toEqual(before.slice(2));
  });

  it("keeps the values of a field that was written by hand, when it goes empty", async () => {
    const { out, bring, row } = await made(shop("north", books(12)));
    const path = join(out, "wrappers/north.json");
    const wrapper = JSON.parse(readFileSync(path, "utf8"));
    for (const field of wrapper.fields) delete field.health;
    writeFileSync(path, JSON.stringify(wrapper));
    const { drifted } = await bring(shop("north", books(12), relabelled));
    expect([drifted.map(({ field }) => field), row(1)?.price]).toEqual([["price"], "22.17"]);
  });

  it("takes no past values from a table that a spreadsheet has saved", async () => {
    const { out } = await made();
    const table = join(out, "entities.csv");
    writeFileSync(table, readFileSync(table, "utf8").replaceAll(book(1).title, "#NAME?"));
    await update({ out, inputs: [folderWith(shop("north", [book(0)]))] });
    const names = historyOf(out).map(({ value }) => value);
    expect([names.includes(book(1).title), names.includes("#NAME?")]).toEqual([true, false]);
  });

  it("knows a page by its address, takes the latest capture, and keeps each cell's history", async () => {
    const archive = (date: string, shown: Book[], status = 200) =>
      shown.map((item) => ({ url: `http://shop.example/${item.n}`, body: detail(item), date, status }));
    const file = (...captures: ReturnType<typeof archive>[]) => [
      join(folderWith({ "a.warc": Buffer.concat(captures.flat().map(warcRecord)) }), "a.warc"),
    ];
    const [january, march, may] = ["01", "03", "05"].map((month) => `2024-${month}-01T00:00:00Z`);
    const { out, bring, row } = await made({}, { inputs: file(archive(january, books(12))) });
    await bring(undefined, {
      inputs: file(
        archive(march, [priced(1, "$3.00")]),
        archive(march, [book(2)], 404),
        archive(march, [book(3)], 503),
      ),
    });
    await bring(undefined, { inputs: file(archive(may, [priced(1, "$4.00")])) });
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain('aria-label="22.17, 3, 4"');
    await bring(undefined, { inputs: file(archive(march, [priced(1, "$3.00")])) });
    expect([row(1)?.price, row(2), row(3)?.name]).toEqual(["4", undefined, book(3).title]);
    const prices = historyOf(out).filter(
      ({ _entity, attribute, _site }) => _entity === row(1)?._entity && attribute === "price" && _site,
    );
    expect(prices).toMatchObject([
      { _site: "shop.example", value: "22.17", valid_from: january, valid_to: march },
      { value: "3", valid_from: march, valid_to: may },
      { value: "4", valid_from: may, valid_to: "" },
    ]);
  });

  it("keeps the folder's settings, and does not take another site's pages for a lone site's", async () => {
    const { out, bring } = await made(shop("north", books(12)), {
      baseUrls: { north: "https://north.example/" },
      format: ["jsonl"],
    });
    await bring({ "1020.html": detail(book(20)) });
    expect(csvRows(out, "records.csv").at(-1)).toMatchObject({
      _site: "north",
      _url: "https://north.example/1020.html",
    });
    expect(readFileSync(join(out, "entities.jsonl"), "utf8")).toContain(book(20).title);

    const bare = await made(shop("north", books(12)));
    const others = Object.fromEntries(books(6).map(({ n }) => [`${1000 + n}.html`, detail(book(n + 50))]));
    await expect(bare.bring(others)).rejects.toThrow(/may be a new site; say which with --site/);
  });

  it("refuses what it cannot build on, and what would destroy its records", async () => {
    const { out, bring } = await made();
    const inputs = [folderWith(shop("north", [book(20)]))];
    await expect(update({ out: join(out, "..", "nothing"), inputs })).rejects.toThrow(/make it with sitefuse run/);
    await expect(bring(undefined)).rejects.toThrow(/not made from URLs/);
    await expect(extract({ from: out, out, inputs })).rejects.toThrow(
      /would lose most of its records from north, south/,
    );
    await update({ out, inputs });
    await expect(run({ out, inputs })).rejects.toThrow(/results of update/);
    const table = join(out, "sites/south.csv");
    writeFileSync(table, readFileSync(table, "utf8").replace(book(13).author, "Ada Mended"));
    await expect(update({ out, inputs })).rejects.toThrow(/south\.csv was edited/);
    await update({ out, inputs, force: true });
    expect(readFileSync(join(out, "entities.csv"), "utf8")).toContain("Ada Mended");
  });

  it("without inputs, crawls the folder's URLs again, and outlasts an outage", async () => {
    const pages = nursery(12);
    const { origin } = await site(pages);
    const { bring } = await made({}, { inputs: [`${origin}/tree/0`], delaySecs: 0 });
    Object.assign(pages, nursery(14));
    expect(await bring(undefined)).toMatchObject({ records: 14, changes: { added: 2 } });
    for (const { id } of TREES.slice(4, 14)) pages[`/tree/${id}`] = "<p>Checking your browser</p>";
    expect(await bring(undefined)).toMatchObject({ records: 14 });
    delete pages["/tree/2"];
    expect(await bring(undefined)).toMatchObject({ records: 13, changes: { gone: 1 } });
  });

  it("without its cache, still finds the pages that have gone, names those that are blocked, and a site that is down", async () => {
    const pages = nursery(8);
    let isDown = false;
    const { origin } = await site((path, response) => (isDown ? response.writeHead(403).end() : pages[path]));
    const { bring } = await made({}, { inputs: [`${origin}/tree/0`], delaySecs: 0 });
    Object.assign(pages, nursery(5), { "/tree/6": "<p>Checking your browser</p>" });
    delete pages["/tree/7"];
    const warnings: string[] = [];
    const summary = await bring(undefined, { onWarning: (text: string) => warnings.push(text) });
    expect(summary).toMatchObject({ records: 7, failedSites: [], changes: { gone: 1 } });
    expect(warnings.join("\n")).toMatch(/could not renew \S+\/tree\/6: another page came in its place/);
    isDown = true;
    expect(await bring(undefined)).toMatchObject({ records: 7, failedSites: [expect.stringContaining("127.0.0.1")] });
  });

  it("takes a folder of format 1", async () => {
    const stored = join(root, "test/fixtures/formats/extraction-1");
    const out = join(folderWith(), "out");
    cpSync(join(stored, "output"), out, { recursive: true });
    const summary = await update({ out, sites: { basecamp: join(stored, "pages/basecamp/bothy-3.html") } });
    expect(summary).toMatchObject({ records: 10, changes: { added: 0, gone: 0, merged: 0, split: 0 } });
    expect(csvRows(out, "records.csv")).toEqual(csvRows(stored, "output/records.csv"));
  });
});

describe("as a command", () => {
  it.each(["update", "extract"])("%s exits 3 if a field has drifted", async (command) => {
    const { out } = await made();
    const target = command === "extract" ? ["-o", folderWith()] : [];
    const { status, stderr } = await sitefuse(command, out, folderWith(shop("north", books(8), relabelled)), ...target);
    expect([status, stderr]).toEqual([3, expect.stringContaining("1 field drifted: run again with --heal")]);
  });

  it("leaves one whole state when killed, and two at once both count", async () => {
    const { out } = await made();
    const [one, two] = [shop("north", books(3, 20)), shop("south", books(3, 30))].map((pages) => folderWith(pages));
    const work = join(out, "..", ".out.sitefuse");
    const running = startSitefuse(["update", out, one]);
    await until(() => existsSync(work) && readdirSync(work).length > 0);
    await running.kill();
    expect([24, 27]).toContain(csvRows(out, "records.csv").length);
    expect(csvRows(out, "entities.csv")).toHaveLength(csvRows(out, "records.csv").length - 10);

    const results = await Promise.all([one, two].map((pages) => sitefuse("update", out, pages)));
    expect(results.map(({ status }) => status)).toEqual([0, 0]);
    expect(csvRows(out, "records.csv")).toHaveLength(30);
    expect(existsSync(work)).toBe(false);
  });
});
