import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { extract as extractPages } from "../src/commands/extract.ts";
import { run } from "../src/commands/run.ts";
import type { Drift } from "../src/maintain/drift/model.ts";
import { type Book, book, books, card, detail, each, facts, framed, sheet, shelf } from "./support/catalogue.ts";
import { csvRows, folderWith } from "./support/command.ts";

type Pages = Record<string, string>;

/** Files are named by position, so a name says nothing about the book. */
const pagesOf = (shown: Book[], design: (item: Book) => string = (item) => detail(item), site = "shop"): Pages =>
  Object.fromEntries(shown.map((item, at) => [`${site}/${100 + at}.html`, design(item)]));
const withRows = (change: (rows: [string, string][], item: Book) => [string, string][]) => (item: Book) =>
  framed(item.title, sheet(change(facts(item), item)));

const REWORDED: Record<string, string> = {
  Author: "Written by",
  Price: "Yours for",
  Pages: "Length",
  Year: "Published",
  Code: "Reference",
};
const redesigned = (item: Book, without = "") =>
  `<html><head><title>${item.title}</title></head><body><header><h2 class="product">${item.title}</h2></header><dl>${each(
    facts(item)
      .filter(([label]) => label !== without)
      .reverse(),
    ([label, value]) => `<dt>${REWORDED[label]}</dt><dd><span>${value}</span></dd>`,
  )}</dl></body></html>`;

/** Learns from some pages into "first", and gives a way to extract from others. */
async function learned(pages: Pages, options = {}) {
  const folder = folderWith();
  const at = (...path: string[]) => join(folder, ...path);
  await run({ inputs: [folderWith(pages)], out: at("first"), ...options });
  const extract = async (later: Pages, { from = "first", out = "next", heal = false } = {}) => {
    const warnings: string[] = [];
    const onWarning = (warning: string) => warnings.push(warning);
    const { drifted } = await extractPages({
      from: at(from),
      inputs: [folderWith(later)],
      out: at(out),
      heal,
      onWarning,
    });
    const drift: Drift[] = JSON.parse(readFileSync(at(out, "drift.json"), "utf8")).fields;
    return {
      status: drifted.length > 0 ? 3 : 0,
      stderr: warnings.join("\n"),
      drift,
      causes: Object.fromEntries(drift.map(({ field, cause }) => [field, cause])),
      rows: csvRows(at(out, "sites/shop.csv")),
    };
  };
  return { at, extract };
}

const asRows = (shown: Book[]) =>
  shown.map(({ title, author, price, pages, year, code }) => ({ name: title, author, price, pages, year, code }));

describe("drift", () => {
  it("is not new entities, changed values, or one odd page", async () => {
    const { at, extract } = await learned(pagesOf(books(20)));
    const { fields } = JSON.parse(readFileSync(at("first/wrappers/shop.json"), "utf8"));
    expect(fields[2]).toMatchObject({ name: "price", health: { coverage: 1, type: "money", shapes: { $9: 1 } } });
    const dearer = books(20).map((item) => ({ ...item, price: `$${300 + item.n}.00` }));
    const sparse = pagesOf(
      [book(50)],
      withRows((rows) => rows.slice(0, 2)),
    );
    for (const later of [pagesOf(books(20, 40)), pagesOf(dearer), sparse])
      expect(await extract(later)).toMatchObject({ status: 0, drift: [] });
  });

  it("is a field that is now empty: named, with exit 3 and the rest written", async () => {
    const { extract } = await learned(pagesOf(books(20)));
    const renamed = withRows((rows) => rows.map(([label, value]) => [label === "Price" ? "Yours for" : label, value]));
    const { status, stderr, causes, rows } = await extract(pagesOf(books(12, 40), renamed));
    expect({ status, causes }).toEqual({ status: 3, causes: { price: "empty" } });
    expect(stderr).toContain("shop: price is empty in 12 of 12 records; it was filled in 100%");
    expect(rows).toMatchObject(asRows(books(12, 40)).map((row) => ({ ...row, price: "" })));
  });

  it.each([
    ["the same", 0],
    ["new", 40],
  ])("is a field that holds its neighbour's values, on %s entities", async (_, from) => {
    const { extract } = await learned(pagesOf(books(20)), { rules: "absolute", refine: false });
    const later = pagesOf(
      books(20, from),
      withRows(([author, price, pages, year, code]) => [author, price, year, pages, code]),
    );
    const { status, causes, stderr, rows } = await extract(later);
    expect(rows[0]).toMatchObject({ pages: "", year: "", code: book(from).code });
    expect({ status, causes }).toEqual({ status: 3, causes: { pages: "neighbour", year: "neighbour" } });
    expect(stderr).toContain("pages holds the values of year");
    expect(await extract(later, { heal: true })).toMatchObject({ status: 0, rows: asRows(books(20, from)) });
  });

  it("is two unlabelled values of a listing that change places", async () => {
    const listing = (from: number, order: ("year" | "pages")[]): Pages =>
      Object.fromEntries(
        [0, 1, 2].map((n) => [
          `shop/${n}.html`,
          shelf(books(8, from + n * 8), (item) =>
            card(item).replace("</div>", `${each(order, (name) => `<p>${item[name]}</p>`)}</div>`),
          ),
        ]),
      );
    const { extract } = await learned(listing(0, ["year", "pages"]));
    const { status, causes } = await extract(listing(50, ["pages", "year"]));
    expect([status, ...Object.values(causes)]).toEqual([3, "neighbour", "neighbour"]);
  });

  it("is a child list that is gone, which --heal finds again", async () => {
    const editions = (header: string) => (item: Book) =>
      detail(
        item,
        `<h2>Editions</h2><table><tr><th>${header}</th><th>Town</th><th>Copies</th></tr>${each(books(2 + (item.n % 3), item.n * 4), ({ year, town, pages }) => `<tr><td>${year}</td><td>${town}</td><td>${pages}</td></tr>`)}</table>`,
      );
    const { at, extract } = await learned(pagesOf(books(12), editions("Printed")));
    const later = pagesOf(books(12), editions("PRINTED"));
    expect(await extract(later)).toMatchObject({ status: 3, causes: { "lists/editions": "empty" } });
    expect((await extract(later, { heal: true })).status).toBe(0);
    expect(csvRows(at("next/lists/shop/editions.csv"))).toEqual(csvRows(at("first/lists/shop/editions.csv")));
  });
});

describe("extract --heal", () => {
  it("carries every column over to a new design, says how, and leaves wrappers that work", async () => {
    const { at, extract } = await learned(pagesOf(books(20)));
    const later = pagesOf(books(20, 8), (item) => redesigned(item));
    expect((await extract(later)).status).toBe(3);
    const { status, rows, drift } = await extract(later, { heal: true, out: "healed" });
    expect({ status, rows }).toMatchObject({ status: 0, rows: asRows(books(20, 8)) });
    expect(drift.find(({ field }) => field === "pages")).toMatchObject({
      outcome: "healed",
      before: [{ xpath: expect.stringContaining("'Pages'") }],
      after: [{ xpath: expect.stringContaining("'Length'") }],
      evidence: expect.stringContaining("agrees with the earlier run on 12 entities"),
    });
    expect(readFileSync(at("healed/report.html"), "utf8")).toContain("Healed fields");
    const unseen = pagesOf(books(10, 60), (item) => redesigned(item));
    expect(await extract(unseen, { from: "healed" })).toMatchObject({ status: 0, rows: asRows(books(10, 60)) });
  });

  it("knows the entities by the fields that stay, and so finds a lone field by its earlier values", async () => {
    const { extract } = await learned(pagesOf(books(12)));
    const renamed = withRows((rows, { n, pages }) => [
      ...rows.filter(([label]) => label !== "Pages"),
      ["Sold", book(n + 20).pages],
      ["Bulk", pages],
    ]);
    const { status, rows, drift } = await extract(pagesOf(books(12), renamed), { heal: true });
    expect({ status, rows }).toMatchObject({ status: 0, rows: asRows(books(12)) });
    expect(drift[0].evidence).toContain("agrees with the earlier run on 12 entities");
  });

  it("asks another site about entities that the earlier run did not have", async () => {
    const other = (shown: Book[]) => pagesOf(shown, undefined, "rival");
    const { extract } = await learned({ ...pagesOf(books(15)), ...other(books(15)) });
    const later = { ...pagesOf(books(15, 40), (item) => redesigned(item)), ...other(books(15, 40)) };
    const { status, rows, drift } = await extract(later, { heal: true });
    expect({ status, rows }).toMatchObject({ status: 0, rows: asRows(books(15, 40)) });
    expect(drift.find(({ field }) => field === "code")?.evidence).toContain("agrees with rival");
  });

  it("leaves a field that is gone empty, and goes on reporting it", async () => {
    const { extract } = await learned(pagesOf(books(20)));
    const later = pagesOf(books(20), (item) => redesigned(item, "Pages"));
    const { status, stderr, rows } = await extract(later, { heal: true, out: "healed" });
    expect({ status, rows }).toMatchObject({
      status: 3,
      rows: asRows(books(20)).map((row) => ({ ...row, pages: "" })),
    });
    expect(stderr).toMatch(/pages .*could not be healed and stays empty/);
    const again = await extract(later, { from: "healed" });
    expect([again.status, again.causes]).toEqual([3, { pages: "empty" }]);
  });

  it("follows a listing from cards to a table", async () => {
    const { extract } = await learned({ "shop/1.html": shelf(books(12)) });
    const row = ({ title, author, price, link, image }: Book) =>
      `<tr><td>${price}</td><td><a href="${link}">${title}</a></td><td>${author}</td><td><img src="${image}"></td></tr>`;
    const later = {
      "shop/1.html": framed(
        "Stock",
        `<table><tr><th>Cost</th><th>Book</th><th>Writer</th><th></th></tr>${each(books(12, 4), row)}</table>`,
      ),
    };
    expect((await extract(later)).status).toBe(3);
    const expected = books(12, 4).map(({ title, author, price, link, image }) => ({
      title,
      author,
      price,
      link,
      image,
    }));
    expect(await extract(later, { heal: true })).toMatchObject({ status: 0, rows: expected });
  });
});

describe("a later run", () => {
  const later = [book(30), ...books(11, 1).reverse()].map((item) =>
    item.n === 5 ? { ...item, price: "$1.25" } : item,
  );

  it.each([
    ["detail pages", "name", (shown: Book[]) => pagesOf(shown)],
    ["a listing", "title", (shown: Book[]) => ({ "shop/1.html": shelf(shown) })],
  ])("of %s keeps each _entity, and lists what changed", async (_, name, pages) => {
    const { at, extract } = await learned(pages(books(12)));
    expect((await extract(pages(later))).status).toBe(0);
    const [before, after] = ["first", "next"].map(
      (out) => new Map(csvRows(at(out, "records.csv")).map((row) => [row[name], row._entity])),
    );
    for (const { title } of books(11, 1)) expect(after.get(title)).toBe(before.get(title));
    expect([...before.values()]).not.toContain(after.get(book(30).title));
    const change = (kind: string, { title }: Book, rest = {}) => ({
      change: kind,
      _entity: after.get(title) ?? before.get(title),
      name: title,
      _site: "shop",
      attribute: "",
      before: "",
      after: "",
      ...rest,
    });
    const changes = csvRows(at("next/changes.csv"));
    expect(changes).toContainEqual(change("added", book(30), { attribute: "author", after: book(30).author }));
    expect(changes.filter((row) => row.change !== "added")).toEqual([
      change("changed", book(5), { attribute: "price", before: book(5).price, after: "$1.25" }),
      change("set", book(5), { attribute: "price", before: book(5).price.slice(1), after: "1.25" }),
      change("gone", book(0)),
    ]);
  });

  it("keeps the _entity of a book whose title was corrected", async () => {
    const { at, extract } = await learned(pagesOf(books(12)));
    await extract(
      pagesOf(
        books(12)
          .map((item) => (item.n === 2 ? { ...item, title: "A Better Name" } : item))
          .reverse(),
      ),
    );
    expect(csvRows(at("next/changes.csv"))).toMatchObject([
      { change: "changed", before: book(2).title, after: "A Better Name" },
      { change: "set", before: book(2).title, after: "A Better Name" },
    ]);
  });

  it("takes neither a drifted field nor a new spelling for a site's change, and has no changes from a lone wrapper", async () => {
    const { at, extract } = await learned(pagesOf(books(12)));
    const respelled = pagesOf(
      books(12).map((item) => ({ ...item, price: item.price.replace("$", "$ ") })),
      withRows((rows) => rows.slice(0, 4)),
    );
    expect((await extract(respelled)).causes).toEqual({ code: "empty" });
    expect(csvRows(at("next/changes.csv")).filter(({ change }) => change === "changed")).toEqual([]);
    await extract(pagesOf(books(12)), { from: "first/wrappers/shop.json", out: "lone" });
    expect(existsSync(at("lone/changes.csv"))).toBe(false);
  });
});
