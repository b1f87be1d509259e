import { describe, expect, it } from "vitest";
import {
  type Book,
  book,
  books,
  card,
  detail,
  each,
  facts,
  framed,
  sheet,
  shelf,
} from "../../../test/support/catalogue.ts";
import { independentNodes } from "../../../test/support/independent-xpath.ts";
import { range } from "../../core/collections.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileExtractor } from "../../wrapper/apply.ts";
import { learnListing } from "./learn.ts";

type Row = Record<string, string>;

/** Learns from some pages and reads the last, checking that another XPath engine selects the same nodes. */
function read(learned: string[], html = learned[learned.length - 1]): Row[] {
  const draft = learnListing(learned.map((source) => parsePage(source)));
  if (!draft?.records) throw new Error("not taken for a listing");
  const page = parsePage(html);
  const starts = compileXPath(draft.records).nodes(page);
  expect(independentNodes(page, draft.records)).toEqual(starts);
  for (const { xpath } of draft.fields.flatMap(({ rule }) => rule)) {
    for (const start of starts)
      expect(independentNodes(page, xpath, start)).toEqual(compileXPath(xpath).nodes(page, start));
  }
  return compileExtractor(draft)(page).map((cells) =>
    Object.fromEntries(draft.fields.map(({ name }, at) => [name, cells[at]])),
  );
}

const only = (shown: Book[], ...names: (keyof Book)[]): Row[] =>
  shown.map((item) => Object.fromEntries(names.map((name) => [name, String(item[name])])));
const asCards = (shown: Book[]): Row[] => only(shown, "title", "author", "price", "link", "image");
const table = (rows: string): string => framed("All books", `<table>${rows}</table>`);
const cells = (tag: string, ...texts: string[]): string => each(texts, (text) => `<${tag}>${text}</${tag}>`);

describe("cards", () => {
  it("are learned from one page, with link and image, and without the menus", () => {
    expect(read([shelf(books(8))], shelf(books(5, 40)))).toEqual(asCards(books(5, 40)));
  });

  it("are read from a later page that holds a single one", () => {
    expect(read([shelf(books(8)), shelf(books(8, 8))], shelf([book(50)]))).toEqual(asCards([book(50)]));
  });

  it("are taken from all the rows of a grid", () => {
    const rows = each(range(4), (row) => `<div class="row">${each(books(row < 3 ? 3 : 2, row * 3), card)}</div>`);
    expect(read([framed("All books", rows)])).toEqual(asCards(books(11)));
  });

  it("are taken from the cells of a table that serves as a grid", () => {
    const cell = ({ title, price, link }: Book) => `<td><a href="${link}">${title}</a><br><b>${price}</b></td>`;
    const rows = each(range(4), (row) => `<tr>${each(books(3, row * 3), cell)}</tr>`);
    expect(read([table(rows)])).toEqual(only(books(12), "title", "price", "link"));
  });

  it("are taken from all the sections of a page", () => {
    const section = (name: string, at: number) =>
      `<section><h2>${name}</h2>${each(books(4 + at, at * 10), card)}</section>`;
    const rows = read([framed("All books", each(["Novels", "Poems", "Plays"], section))]);
    expect(rows).toMatchObject(asCards([...books(4), ...books(5, 10), ...books(6, 20)]));
  });

  it("leave a missing field empty, and the others in their columns", () => {
    const gappy = (item: Book) =>
      item.n % 3 ? card(item) : card(item).replace(/<span class="author">.*?<\/span>/, "");
    const expected = asCards(books(10).map((item) => (item.n % 3 ? item : { ...item, author: "" })));
    expect(read([shelf(books(10), gappy)])).toEqual(expected);
  });

  it.each([
    ["spans", (label: string, value: string) => `<div><span>${label}</span><span>${value}</span></div>`],
    ["bold labels", (label: string, value: string) => `<p><b>${label}:</b> ${value}</p>`],
    ["plain lines", (label: string, value: string) => `<p>${label}: ${value}</p>`],
    ["terms", (label: string, value: string) => `<dt>${label}</dt><dd>${value}</dd>`],
    ["breaks", (label: string, value: string) => `<b>${label}:</b> ${value}<br>`],
    ["bare breaks", (label: string, value: string) => `${label}: ${value}<br>`],
  ])("align optional rows of %s by their labels", (_, row) => {
    const shown = books(12).map((item) => ({
      ...item,
      author: item.n % 4 === 1 ? "" : item.author,
      pages: item.n % 3 === 1 ? "" : item.pages,
    }));
    const labelled = (item: Book) =>
      `<article><h3><a href="${item.link}">${item.title}</a></h3><div>${each(facts(item), ([label, value]) => value && row(label, value))}</div></article>`;
    expect(read([shelf(shown, labelled)])).toEqual(
      only(shown, "title", "author", "price", "pages", "year", "code", "link"),
    );
  });

  it("include a featured first item", () => {
    const featured = ({ title, author, price, link, image, blurb }: Book) =>
      `<div class="book featured"><div class="hero"><img src="${image}"></div><h2><a href="${link}">${title}</a></h2>
      <p>${blurb}</p><div><span class="author">${author}</span> <span class="price">${price}</span></div></div>`;
    const page = shelf(books(9), (item, at) => (at === 0 ? featured(item) : card(item)));
    expect(read([page])).toMatchObject(asCards(books(9)));
  });

  it.each([
    ["built otherwise", `<div class="promo"><a href="/win">Win a reading lamp</a></div>`],
    ["built like a record", card({ ...book(90), title: "Cheap flights" }).replace('"book"', '"book sponsored"')],
  ])("leave out adverts that are %s", (_, advert) => {
    expect(read([shelf(books(10), (item, at) => card(item) + (at % 4 === 1 ? advert : ""))])).toEqual(
      asCards(books(10)),
    );
  });

  it("keep an old price apart from the new one", () => {
    const onSale = ({ n }: Book) => (n % 6 === 1 ? `$${90 + n}.00` : "");
    const reduced = (item: Book) =>
      card(item).replace(
        item.price,
        () => `${onSale(item) && `<del>${onSale(item)}</del>`} <span>${item.price}</span>`,
      );
    expect(read([shelf(books(18), reduced)])).toMatchObject(
      books(18).map((item) => ({ price: item.price, old_price: onSale(item) })),
    );
  });

  it("keep one column for a value whose class tells its state", () => {
    const stocked = (item: Book) =>
      card(item).replace(
        "</div>",
        `<p><span class="${["scarce", "enough", "plenty"][item.n % 3]}">${item.pages}</span></p></div>`,
      );
    const rows = read([shelf(books(12), stocked)]).map(({ title, author, price, link, image, ...rest }) =>
      Object.values(rest),
    );
    expect(rows).toEqual(books(12).map(({ pages }) => [pages]));
  });

  it("keep one column for an age in any unit", () => {
    const ageOf = ({ n }: Book) => `${n + 2} ${["days", "months", "years"][n % 3]} ago`;
    const dated = (item: Book) =>
      card(item).replace("</div>", `<ul>${cells("li", ageOf(item), `${item.pages} views`)}</ul></div>`);
    expect(read([shelf(books(12), dated)]).map(({ age }) => age)).toEqual(books(12).map(ageOf));
  });

  it("keep both values of an element that holds one or the other", () => {
    const issued = (item: Book) =>
      card(item).replace("</div>", `<p><cite>${item.n % 2 ? item.year : `<span>${item.town}</span>`}</cite></p></div>`);
    const rows = read([shelf(books(12), issued)]);
    for (const { n, year, town } of books(12)) expect(Object.values(rows[n])).toContain(n % 2 ? year : town);
  });

  it("keep highlighted words inside their text", () => {
    const marked = (item: Book) => card({ ...item, title: item.title.replace(/^[A-F]\w+/, "<em>$&</em>") });
    expect(read([shelf(books(10), marked)])).toEqual(asCards(books(10)));
  });

  it("take a lazily loaded image, not its placeholder", () => {
    const lazy = (item: Book) => card(item).replace("src=", 'src="/blank.gif" data-src=');
    expect(read([shelf(books(8), lazy)])).toEqual(asCards(books(8)));
  });

  it("keep the link of a card that is one", () => {
    const linked = ({ title, price, link }: Book) =>
      `<a class="tile" href="${link}"><h3>${title}</h3><p>${price}</p></a>`;
    expect(read([shelf(books(8), linked)])).toEqual(only(books(8), "title", "price", "link"));
  });

  it("join a varying number of tags into a list", () => {
    const tagsOf = ({ n }: Book) => books(1 + (n % 3), n).map(({ town }) => town);
    const tagged = (item: Book) =>
      card(item).replace("</div>", `<ul class="tags">${cells("li", ...tagsOf(item))}</ul></div>`);
    expect(read([shelf(books(9), tagged)]).map(({ tags }) => tags)).toEqual(
      books(9).map((item) => tagsOf(item).join(" | ")),
    );
  });
});

describe("records that span siblings", () => {
  it("are read from pairs of rows, and borrow nothing from the next", () => {
    const shown = books(10).map((item) => (item.n === 4 ? { ...item, author: "", price: "" } : item));
    const rows = ({ title, link, author, price }: Book) =>
      `<tr class="head"><td><a href="${link}">${title}</a></td></tr>
      ${author && `<tr><td><span class="author">${author}</span> <span class="price">${price}</span></td></tr>`}<tr class="gap"></tr>`;
    expect(read([table(each(shown, rows))])).toEqual(only(shown, "title", "author", "price", "link"));
  });

  it("are read from terms and definitions", () => {
    const entry = ({ title, link, author, price }: Book) =>
      `<dt><a href="${link}">${title}</a></dt><dd class="author">${author}</dd><dd class="price">${price}</dd>`;
    const page = framed("All books", `<dl>${each(books(8), entry)}</dl>`);
    expect(read([page])).toEqual(only(books(8), "title", "author", "price", "link"));
  });

  it("are read from headings and paragraphs without classes", () => {
    const entry = ({ title, link, blurb, price }: Book) =>
      `<h3><a href="${link}">${title}</a></h3><p>${blurb}</p><p>${price}</p><hr>`;
    expect(read([shelf(books(8), entry)])).toMatchObject(only(books(8), "title", "price", "link"));
  });
});

describe("data tables", () => {
  const header = `<tr>${cells("th", "Title", "Author", "Pages")}</tr>`;
  const row = ({ title, author, pages }: Book) => `<tr>${cells("td", title, author, pages)}</tr>`;

  it("are named by their headers, and followed when the columns change places", () => {
    const swapped = `<tr>${cells("th", "Pages", "Title", "Author")}</tr>${each(books(4, 20), ({ title, author, pages }) => `<tr>${cells("td", pages, title, author)}</tr>`)}`;
    expect(read([table(header + each(books(8), row))], table(swapped))).toEqual(
      only(books(4, 20), "title", "author", "pages"),
    );
  });

  it("keep row headers, and leave out repeated headers and totals", () => {
    const headed = ({ title, author, pages }: Book, at: number) =>
      `${at === 5 ? header : ""}<tr><th scope="row">${title}</th>${cells("td", author, pages)}</tr>`;
    const page = table(
      `<thead>${header}</thead><tbody>${each(books(10), headed)}</tbody><tfoot><tr><th>Total</th><td></td><td>4000</td></tr></tfoot>`,
    );
    expect(read([page])).toEqual(only(books(10), "title", "author", "pages"));
  });

  it("repeat a cell in each row that it spans", () => {
    const groups = (sizes: number[]) =>
      sizes.map((size, at) => books(size, at * 10).map((item) => ({ ...item, town: book(at).town })));
    const page = (sizes: number[]) =>
      table(
        `<tr>${cells("th", "Town", "Title", "Pages")}</tr>${each(groups(sizes), (group) =>
          each(
            group,
            ({ town, title, pages }, at) =>
              `<tr>${at ? "" : `<td rowspan="${group.length}">${town}</td>`}${cells("td", title, pages)}</tr>`,
          ),
        )}`,
      );
    expect(read([page([3, 1, 2, 4])], page([2, 6, 1]))).toEqual(
      only(groups([2, 6, 1]).flat(), "town", "title", "pages"),
    );
  });

  it("stay rows when every spanning cell is as tall as the others", () => {
    const shown = books(24).map((item) => ({ ...item, town: book(item.n >> 2).town }));
    const spanned = ({ n, town, title, price }: Book) =>
      `<tr>${n % 4 ? "" : `<td rowspan="4">${town}</td>`}${cells("td", title, price)}</tr>`;
    const page = table(`<tr>${cells("th", "Town", "Title", "Price")}</tr>${each(shown, spanned)}`);
    expect(read([page])).toEqual(only(shown, "town", "title", "price"));
  });

  it("join stacked headers, and keep cells in place after a wide one", () => {
    const top = `<tr><th rowspan="2">Title</th><th colspan="2">First edition</th><th rowspan="2">Price</th></tr><tr>${cells("th", "Year", "Pages")}</tr>`;
    const wide = ({ n, title, year, pages, price }: Book) =>
      `<tr><td>${title}</td>${n === 3 ? '<td colspan="2">unknown</td>' : cells("td", year, pages)}<td>${price}</td></tr>`;
    expect(read([table(top + each(books(8), wide))])).toEqual(
      books(8).map(({ n, title, year, pages, price }) => ({
        title,
        first_edition_year: n === 3 ? "unknown" : year,
        first_edition_pages: n === 3 ? "" : pages,
        price,
      })),
    );
  });
});

describe("pages about one thing", () => {
  const reviews = (n: number) =>
    `<h2>Reviews</h2><div class="reviews">${each(books(9, n * 9), ({ author, blurb, year }) => `<div class="review"><b>${author}</b><time>${year}</time><p>${blurb}</p></div>`)}</div>`;
  const longSheet = (n: number) => sheet(books(40).map(({ title }, at) => [title, book(n + at).pages]));
  const chapters = (n: number) =>
    each(books(30), ({ title }, at) => {
      const { blurb, pages, year } = book(n + at);
      return `<div class="topic"><a href="/glossary#${at}">${title}</a>:</div>
      <div class="entry"><span class="part">total:</span> <span class="figure">${pages} (${year})</span></div><div class="note">${blurb}</div>`;
    });

  describe.each([1, 4])("%i of them", (count) => {
    it.each([
      ["a few facts", () => ""],
      ["many reviews", reviews],
      ["a long sheet of properties", longSheet],
      ["properties whose labels link to a glossary", chapters],
      ["related products", (n: number) => `<h2>You may also like</h2>${each(books(6, n * 6 + 20), card)}`],
    ])("are no listing with %s", (_, more) => {
      expect(learnListing(books(count).map((item) => parsePage(detail(item, more(item.n)))))).toBeUndefined();
    });
  });

  describe("with a data table, and three facts below it", () => {
    const sales = (n: number) =>
      `<table><tr>${cells("th", "Year", "Town", "Sold", "Price")}</tr>${each(books(9, n * 9), ({ year, town, pages, price }) => `<tr>${cells("td", year, town, pages, price)}</tr>`)}</table>`;
    const pagesWith = (below: (item: Book) => string) =>
      books(4).map((item) => parsePage(framed(item.title, sales(item.n) + below(item))));

    it.each([
      ["dl", "<dt>LABEL</dt><dd>VALUE</dd>"],
      ["table", "<tr><th>LABEL</th><td>VALUE</td></tr>"],
      ["table", "<tr><td><b>LABEL</b></td><td>VALUE</td></tr>"],
      ["ul", "<li><span>LABEL</span> <span>VALUE</span></li>"],
      ["div", "<h4>LABEL</h4><p>VALUE</p>"],
      ["p", "<strong>LABEL</strong> VALUE<br>"],
    ])("are no listing where a %s has %s", (tag, row) => {
      const rows = (item: Book) =>
        each(facts(item).slice(0, 3), ([label, value]) => row.replace("LABEL", label).replace("VALUE", value));
      expect(learnListing(pagesWith((item) => `<${tag}>${rows(item)}</${tag}>`))).toBeUndefined();
    });

    it("are a listing where only a total follows", () => {
      expect(learnListing(pagesWith(({ pages }) => sheet([["Total", pages]])))?.fields).toHaveLength(4);
    });
  });

  it("give their best list when forced to", () => {
    const page = parsePage(detail(book(1), reviews(1)));
    expect(compileXPath(learnListing([page], { force: true })?.records ?? "/").nodes(page)).toHaveLength(9);
  });
});

describe("values outside the text", () => {
  const withExtra = (extra: (item: Book) => string) =>
    read([
      framed(
        "All books",
        each(
          books(9),
          (item) =>
            `<div class="card"><h3><a href="${item.link}">${item.title}</a></h3><i class="by">${item.author}</i>${extra(item)}</div>`,
        ),
      ),
    ]);
  const WORDS = ["One", "Two", "Three", "Four", "Five"];

  it.each([
    ["a class", (n: number) => `<p class="star-rating ${WORDS[n % 5]}"></p>`],
    ["a numbered class", (n: number) => `<span class="rating stars-${1 + (n % 5)}"></span>`],
    ["an aria-label", (n: number) => `<span class="rating" aria-label="Rated ${1 + (n % 5)} out of 5">★★★</span>`],
  ])("are read from %s", (_, stars) => {
    const rows = withExtra(({ n }) => stars(n));
    expect(rows.map((row) => Object.values(row).at(-1))).toEqual(books(9).map(({ n }) => `${1 + (n % 5)}`));
  });

  it.each([
    ["alt", (yes: boolean) => `<img src="/${yes}.svg" alt="${yes ? "yes" : "no"}">`, "no"],
    ["a class", (yes: boolean) => `<i class="icon-${yes ? "check" : "cross"}"></i>`, "no"],
    ["an icon that only some have", (yes: boolean) => (yes ? '<svg aria-label="yes"><path/></svg>' : ""), ""],
  ])("are ticks by %s", (_, icon, no) => {
    const rows = each(books(9), ({ n, title, price }) => `<tr>${cells("td", title, price, icon(n % 2 === 0))}</tr>`);
    expect(read([table(`<tr>${cells("th", "Title", "Price", "Signed")}</tr>${rows}`)])).toEqual(
      books(9).map(({ n, title, price }) => ({ title, price, signed: n % 2 === 0 ? "yes" : no })),
    );
  });

  it("are a title that the page cuts short", () => {
    const cut = ({ title, link, price }: Book) =>
      `<div class="card"><h3><a href="${link}" title="${title}">${title.slice(0, 9)}...</a></h3><b>${price}</b></div>`;
    expect(read([framed("All books", each(books(9), cut))])).toEqual(only(books(9), "title", "price", "link"));
  });

  it.each([
    ["beside a bare price", (old: string, price: string) => `<del>${old}</del> ${price}`],
    ["beside a marked one", (old: string, price: string) => `<s>${old}</s><ins>${price}</ins>`],
    ["by a class", (old: string, price: string) => `<span class="old-price">${old}</span> <b>${price}</b>`],
  ])("keep a struck-out price apart, %s", (_, both) => {
    const old = ({ n }: Book) => (n % 3 === 0 ? `$${90 + n}.00` : "");
    const rows = withExtra((item) => `<p class="price">${old(item) ? both(old(item), item.price) : item.price}</p>`);
    expect(rows).toMatchObject(books(9).map((item) => ({ price: item.price, old_price: old(item) })));
  });
});

describe("records unlike the rest", () => {
  it("are kept with nothing but a title", () => {
    const item = ({ n, title, link, author, price }: Book) =>
      `<li><a href="${link}">${title}</a>${n % 4 ? `<i class="by">${author}</i><b>${price}</b><u class="no">No. ${n * 7}</u><p class="note">Signed by ${author}, copy ${n}</p>` : ""}</li>`;
    const rows = read([framed("All books", `<ul>${each(books(12), item)}<li><a href="?p=2">Next</a></li></ul>`)]);
    expect(rows.map(({ title }) => title)).toEqual(books(12).map(({ title }) => title));
  });

  it("are kept where one is featured above the list", () => {
    const { title, link, author, price } = book(30);
    const pick = `<section class="pick"><em>Our pick</em><h2><a href="${link}">${title}</a></h2><b>${price}</b><p><span class="author">${author}</span></p></section>`;
    const rows = read([framed("All books", `${pick}<div>${each(books(8), card)}</div>`)]);
    expect(rows).toMatchObject(only([book(30), ...books(8)], "title", "author", "price", "link"));
  });
});
