import { describe, expect, it } from "vitest";
import { type Book, book, books, card, detail, each } from "../../../../test/support/catalogue.ts";
import { parsePage } from "../../../html/parse/parse.ts";
import { compileExtractor } from "../../../wrapper/apply.ts";
import { learnDraft } from "../../learn.ts";

/** Learns from some books' pages, and reads the first. */
function read(more: (item: Book) => string, count = 8) {
  const pages = books(count).map((item) => parsePage(detail(item, more(item))));
  const draft = learnDraft(pages);
  const rows = (extractor: Parameters<typeof compileExtractor>[0]) => compileExtractor(extractor)(pages[0]);
  expect(draft.records).toBeUndefined();
  return {
    names: draft.fields.map(({ name }) => name),
    values: rows(draft)[0],
    lists: Object.fromEntries((draft.lists ?? []).map((list) => [list.name, rows(list)])),
  };
}

const OWN = ["name", "author", "price", "pages", "year", "code"];
const itemsOf = ({ n }: Book) => books(3 + (n % 3), 20 + n * 5);
const editions = (item: Book) =>
  `<table><tr><th>Printed</th><th>Town</th><th>Copies</th></tr>${each(itemsOf(item), ({ year, town, pages }) => `<tr><td>${year}</td><td>${town}</td><td>${pages}</td></tr>`)}</table>`;

describe("a child table", () => {
  it("is made of a data table, named by its heading, and leaves no columns behind", () => {
    const { names, lists } = read((item) => `<h2>Editions</h2>${editions(item)}`);
    expect(names).toEqual(OWN);
    expect(lists).toEqual({ editions: itemsOf(book(0)).map(({ year, town, pages }) => [year, town, pages]) });
  });

  it("is made of reviews", () => {
    const review = ({ author, year, blurb }: Book) =>
      `<div class="review"><span class="reader">${author}</span><time>${year}</time><p>${blurb}</p></div>`;
    const { names, lists } = read((item) => `<h2>Reviews</h2><div id="reviews">${each(itemsOf(item), review)}</div>`);
    expect(names).toEqual(OWN);
    expect(lists.reviews.map((row) => row.slice(0, 2))).toEqual(
      itemsOf(book(0)).map(({ author, year }) => [author, year]),
    );
  });

  it("unites tables with the same headers, and says which one a row is from", () => {
    const { lists } = read(
      (item) => `<h2>Hardback</h2>${editions(item)}<h2>Paperback</h2>${editions(book(item.n + 9))}`,
    );
    expect(Object.values(lists).map((rows) => rows.map(([section]) => section))).toEqual([
      [...Array(3).fill("Hardback"), ...Array(3).fill("Paperback")],
    ]);
  });

  it("is not made of other products", () => {
    const { names, lists } = read(
      (item) => `<h2>You may also like</h2><div id="more">${each(itemsOf(item), card)}</div>`,
    );
    expect({ names, lists }).toEqual({ names: OWN, lists: {} });
  });
});

describe.each([1, 2, 8])("properties on %i pages stay fields", (count) => {
  const LABELS = ["Binding", "Paper", "Typeface", "Printer", "Editor", "Series", "Illustrator"];
  const propertiesOf = ({ n }: Book): [string, string][] =>
    LABELS.map((label, at): [string, string] => [label, book(n * 7 + at + 30).title]).filter(
      (_, at) => n === 0 || (at + n) % 3 > 0,
    );
  const rows = (item: Book, row: (label: string, value: string) => string) =>
    each(propertiesOf(item), ([label, value]) => row(label, value));

  it.each([
    [
      "under a header",
      (item: Book) =>
        `<table><tr><th>Property</th><th>Value</th></tr>${rows(item, (label, value) => `<tr><td>${label}</td><td>${value}</td></tr>`)}</table>`,
    ],
    [
      "beside a note",
      (item: Book) =>
        `<table><tr><th>Property</th><th>Value</th><th>Source</th></tr>${rows(item, (label, value) => `<tr><th>${label}:</th><td>${value}</td><td>${value.length}</td></tr>`)}</table>`,
    ],
    [
      "in blocks",
      (item: Book) =>
        `<div id="specs">${rows(item, (label, value) => `<div class="spec"><span class="key">${label}</span><span class="val">${value}</span></div>`)}</div>`,
    ],
    [
      "with linked values",
      (item: Book) =>
        `<ul id="specs">${rows(item, (label, value) => `<li class="spec"><span class="key">${label}</span><a href="/${value}">${value}</a></li>`)}</ul>`,
    ],
    [
      "with linked labels",
      (item: Book) =>
        `<ul id="specs">${rows(item, (label, value) => `<li class="spec"><a href="/help#${label}">${label}</a><span class="val">${value}</span></li>`)}</ul>`,
    ],
    [
      "with a remark each",
      (item: Book) =>
        `<div id="specs">${rows(item, (label, value) => `<div class="spec"><span class="key">${label}</span><span class="val">${value}</span><small>checked ${1990 + value.length}</small></div>`)}</div>`,
    ],
  ])("%s", (_, more) => {
    const { lists, values } = read(more, count);
    expect(lists).toEqual({});
    // One page does not show which of two bare texts is the label.
    if (count > 2) expect(values).toEqual(expect.arrayContaining(propertiesOf(book(0)).map(([, value]) => value)));
  });
});
