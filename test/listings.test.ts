import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { range } from "../src/core/collections.ts";
import { type Book, books, card, detail, each, facts, framed, sheet, shelf } from "./support/catalogue.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";

function project(files: Record<string, string>) {
  const folder = folderWith(files);
  const succeeds = async (...args: string[]) => {
    const { status, stderr } = await sitefuse(...args.map((arg) => arg.replace("~", folder)));
    expect(status, stderr).toBe(0);
  };
  return { folder, succeeds, rows: (path: string) => csvRows(folder, path) };
}

const detailPages = (shown: Book[], more: (item: Book) => string = () => "") =>
  Object.fromEntries(shown.map((item) => [`pages/shop/${100 + item.n}.html`, detail(item, more(item))]));

describe("run on listings", () => {
  it("learns from one page a wrapper that reads others, with links and images resolved", async () => {
    const { folder, succeeds, rows } = project({ "a/1.html": shelf(books(8)), "b/2.html": shelf(books(5, 30)) });
    await succeeds("run", "~/a", "-o", "~/out");
    expect(JSON.parse(readFileSync(join(folder, "out/wrappers/a.json"), "utf8")).records).toContain("book");
    await succeeds("extract", "~/out", "--site", "a=~/b", "--base-url", "a=https://shop.example/", "-o", "~/next");
    expect(rows("next/sites/a.csv")).toEqual(
      books(5, 30).map(({ title, author, price, link, image }, at) => ({
        _page: "2.html",
        _record: String(at + 1),
        title,
        author,
        price,
        link: `https://shop.example${link}`,
        image: `https://shop.example${image}`,
      })),
    );
  });

  it("obeys --records either way", async () => {
    const related = ({ n }: Book) => `<h2>You may also like</h2>${each(books(4, 20 + n * 4), card)}`;
    const { succeeds, rows } = project({
      ...detailPages(books(4), related),
      ...Object.fromEntries(
        range(4).map((n) => [`pages/list/${n}.html`, shelf(books(8, n * 8)).replaceAll("All books", `Shelf ${n}`)]),
      ),
    });
    const sizes = async (...flags: string[]) => {
      await succeeds("run", "~/pages", "-o", "~/out", ...flags);
      return ["shop", "list"].map((site) => rows(`out/sites/${site}.csv`).length);
    };
    expect(await sizes()).toEqual([4, 32]);
    expect(await sizes("--records", "many")).toEqual([16, 32]);
    expect(await sizes("--records", "one")).toEqual([4, 4]);
  });

  it("matches, links and fuses cards, a table and detail pages", async () => {
    const row = ({ n, title, author, price }: Book) =>
      `<tr><td>${title}</td><td>${author}</td><td>${n === 3 ? "$99.99" : price}</td></tr>`;
    const { succeeds, rows } = project({
      ...detailPages(books(16)),
      "pages/cards/1.html": shelf(books(10)),
      "pages/cards/2.html": shelf(books(10, 10)),
      "pages/table/1.html": framed(
        "Stock",
        `<table><tr><th>Book</th><th>Writer</th><th>Cost</th></tr>${each(books(12), row)}</table>`,
      ),
    });
    await succeeds("run", "~/pages", "-o", "~/out");
    const entities = rows("out/entities.csv").map(({ _entity, ...cells }) => Object.values(cells).sort());
    expect(entities.sort()).toEqual(
      books(20)
        .map(({ title, author, price }) => [title, author, String(Number(price.slice(1))), "$"].sort())
        .sort(),
    );
    expect(rows("out/records.csv")).toHaveLength(48);
  });

  it("writes a list inside detail pages as a child table, and extract does too", async () => {
    const editionsOf = ({ n }: Book) => books(2 + (n % 4), 20 + n * 5);
    const editions = (item: Book) =>
      `<h2>Editions</h2><table><tr><th>Printed</th><th>Town</th><th>Copies</th></tr>${each(editionsOf(item), ({ year, town, pages }) => `<tr><td>${year}</td><td>${town}</td><td>${pages}</td></tr>`)}</table>`;
    const { succeeds, rows } = project(detailPages(books(10), editions));
    await succeeds("run", "~/pages", "-o", "~/out");
    await succeeds("extract", "~/out", "~/pages", "-o", "~/again");
    const expected = books(10).flatMap((item) =>
      editionsOf(item).map(({ year, town, pages }, at) => ({
        _page: `${100 + item.n}.html`,
        _record: String(at + 1),
        printed: year,
        town,
        copies: pages,
      })),
    );
    for (const out of ["out", "again"]) expect(rows(`${out}/lists/shop/editions.csv`)).toEqual(expected);
    expect(Object.keys(rows("out/sites/shop.csv")[0])).toEqual([
      "_page",
      "_record",
      "name",
      "author",
      "price",
      "pages",
      "year",
      "code",
    ]);
  });

  it("does not take a table's last header for the label of its first cell", async () => {
    const seasons = ({ n }: Book) =>
      `<table><tr><th>Season</th><th>Town</th><th>Points</th></tr>${each(books(9, n), ({ year, town, pages }) => `<tr><td>${year}</td><td>${town}</td><td>${pages}</td></tr>`)}</table>`;
    const page = (item: Book) => framed(item.title, seasons(item) + sheet(facts(item).slice(0, 3)));
    const { succeeds, rows } = project(
      Object.fromEntries(books(10).map((item) => [`pages/shop/${item.n}.html`, page(item)])),
    );
    await succeeds("run", "~/pages", "-o", "~/out");
    expect(Object.keys(rows("out/sites/shop.csv")[0])).toEqual([
      "_page",
      "_record",
      "name",
      "author",
      "price",
      "pages",
    ]);
  });

  it("gives a wrapper that repair can mend", async () => {
    const glued = ({ title, link, author, price, year }: Book) =>
      `<div class="book"><h3><a href="${link}">${title}</a></h3><p class="line">${author} ${price}</p><time>${year}</time></div>`;
    const fields = [
      { name: "author", type: "person" },
      { name: "price", type: "money" },
    ];
    const { succeeds, rows } = project({
      "a/1.html": shelf(books(25), glued),
      "b/1.html": shelf(books(6, 40), glued),
      "schema.json": JSON.stringify({ fields }),
    });
    await succeeds("run", "~/a", "-o", "~/out");
    await succeeds(
      "repair",
      "--wrapper",
      "~/out/wrappers/a.json",
      "--pages",
      "~/a",
      "--schema",
      "~/schema.json",
      "-o",
      "~/mended",
    );
    await succeeds("extract", "~/mended/wrapper.json", "--site", "a=~/b", "-o", "~/next");
    expect(rows("next/sites/a.csv")).toMatchObject(books(6, 40).map(({ author, price }) => ({ author, price })));
  });
});
