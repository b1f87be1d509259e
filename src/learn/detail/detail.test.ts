import { describe, expect, test } from "vitest";
import { type Boat, basics, boats, each, facts, learn, rows, site } from "../../../test/support/boats.ts";
import { range } from "../../core/collections.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileWrapper } from "../../wrapper/apply.ts";
import { learnDraft } from "../learn.ts";

test("rules lean on labels, not on positions or generated classes", () => {
  const { draft } = learn(
    site((b) => `<div class="sc-bdVaJa"><h1>${b.name}</h1><div class="css-1x9f2">${facts(b)}</div></div>`),
  );
  expect(draft.fields.map((field) => field.rule[0].xpath)).toEqual([
    "//h1",
    ...["Code", "Price", "Weight"].map((label) => `//th[normalize-space()='${label}']/following-sibling::td[1]`),
  ]);
});

test.each([1, 2, 5])("%i pages are enough for labelled values", (pages) => {
  const { columns } = learn(
    site((b) => `<h1>${b.name}</h1>${facts(b)}`),
    boats.slice(0, pages),
  );
  expect(columns).toEqual(each(basics));
});

test("an error page in the site's frame is a stray, and does not spoil the rules", () => {
  const missing = (b: Boat) => b.n % 10 === 4;
  const { columns, read, parse } = learn(
    site((b) => (missing(b) ? "<h1>Not found</h1><p>Try the search.</p>" : `<h1>${b.name}</h1>${facts(b)}`)),
  );
  expect(boats.filter((boat) => read(parse(boat)).stray)).toEqual(boats.filter(missing));
  expect(Object.keys(columns)).toEqual(Object.keys(basics));
});

test.each([2, 3, 5, 10, 20])("a badge before a value on one page in %i does not take its place", (nth) => {
  const badge = (b: Boat) => (b.n % nth === 1 ? "<span class=tag>New</span>" : "");
  const { columns } = learn(
    site((b) => `<h1>${b.name}</h1><div>${badge(b)}<span class=builder>${b.yard}</span></div>${facts(b)}`),
  );
  expect(columns).toEqual(each({ ...basics, builder: (b) => b.yard }));
});

test("a label with quotes in it stays text in the rule", () => {
  const { columns } = learn(
    site(
      (b) =>
        `<h1>${b.name}</h1>${rows([
          [`Maker's "code"`, b.code],
          ["') or ('", b.price],
        ])}`,
    ),
  );
  expect(Object.values(columns)).toEqual(
    Object.values(each({ name: basics.name, code: basics.code, price: basics.price })),
  );
});

describe("Flint's Figures 3 to 5: four stock quotes, two without a minimum", () => {
  const quotes = [
    ["apple", "16.2", "1.5", "2.1"],
    ["cisco", "9.3", "", "1.7"],
    ["intel", "30.8", "6.4", "7.9"],
    ["nokia", "4.4", "", "17.1"],
  ].map(([title, caps, min, max]) => {
    const cells = [
      ["caps", caps],
      ["min", min],
      ["max", max],
    ].filter(([, value]) => value);
    return parsePage(
      `<title>${title}</title><table>${cells.map((pair) => `<tr><td>${pair.join("</td><td>")}</td></tr>`).join("")}</table>`,
    );
  });
  const relation = (rules: "absolute" | "anchored") => {
    const draft = learnDraft(quotes, { rules, records: "one" });
    const read = compileWrapper({ version: 1, site: "quotes", fields: draft.fields });
    return { draft, columns: draft.fields.map((_, at) => quotes.map((page) => read(page).records[0][at])) };
  };

  test("absolute rules mix the minimum with the maximum, and have anchored rivals", () => {
    const { draft, columns } = relation("absolute");
    expect(columns).toEqual([
      ["apple", "cisco", "intel", "nokia"],
      ["16.2", "9.3", "30.8", "4.4"],
      ["1.5", "1.7", "6.4", "17.1"],
      ["2.1", "", "7.9", ""],
    ]);
    expect(draft.fields[2].rivals?.map(({ labels }) => labels[0].text).sort()).toEqual(["max", "min"]);
  });

  test("rules anchored on the invariants keep them apart", () => {
    expect(relation("anchored").columns.slice(2)).toEqual([
      ["1.5", "", "6.4", ""],
      ["2.1", "1.7", "7.9", "17.1"],
    ]);
  });
});

test("an item of a list is no field of its own", () => {
  const TAGS = ["Teak", "Racing", "Trailer", "Cabin", "Outboard"];
  const tagsOf = (b: Boat) => [0, 1, 3].slice(0, 1 + (b.n % 3)).map((step) => TAGS[(b.n * 2 + step) % 5]);
  const items = (b: Boat) => tagsOf(b).map((tag) => `<li><a href="/t/${tag}">${tag}</a></li>`);
  const { columns } = learn(site((b) => `<h1>${b.name}</h1>${facts(b)}<ul class="tags">${items(b).join("")}</ul>`));
  expect(columns).toEqual(each({ ...basics, tags: (b) => tagsOf(b).join(" | ") }));
});

const table = (head: string[], row: (n: number) => string[]) =>
  `<table><tr><th>${head.join("<th>")}${range(9)
    .map((n) => `<tr><td>${row(n).join("<td>")}`)
    .join("")}</table>`;

test("a long table becomes a list with all its rows, and leaves the fields around it as they are", () => {
  const races = (b: Boat) =>
    table(["Year", "Race", "Place", "Time"], (n) => [
      `${2000 + n + b.n}`,
      `Cup ${b.n * n}`,
      `${1 + ((n * b.n) % 7)}`,
      `${n + b.n} h`,
    ]);
  const pages = boats.map(site((b) => `<h1>${b.name}</h1>${races(b)}${facts(b)}`)).map((html) => parsePage(html));
  const read = compileWrapper({ version: 2, site: "boats", ...learnDraft(pages, { records: "one" }) });
  expect(pages.map((page) => read(page).records)).toEqual(boats.map((b) => [[b.name, b.code, b.price, b.weight]]));
  expect(read(pages[0]).lists.map(({ length }) => length)).toEqual([9]);
});

/** A long table, with the `odd` cell in a middle row. */
const racesOf = (b: Boat, odd: string | false) =>
  table(["Year", "Race", "Place", "Time"], (n) => [
    `${2000 + n + b.n}`,
    (n === 5 && odd) || `Cup ${b.n * n}`,
    `${1 + ((n * b.n) % 7)}`,
    `${n + b.n} h`,
  ]);

function valuesOf(field: string, html: (boat: Boat) => string): string[] {
  const pages = boats.map((boat) => parsePage(html(boat)));
  const draft = learnDraft(pages, { records: "one" });
  const read = compileWrapper({ version: 2, site: "boats", ...draft });
  return pages.map((page) => read(page).records[0][draft.fields.findIndex(({ name }) => name === field)]);
}

test.each([1, 4])("a label is no landmark if a long table repeats it on one page in %i", (every) => {
  const races = (b: Boat) => racesOf(b, b.n % every === 0 && "Weight");
  const plainFacts = (b: Boat) =>
    rows([["Code", b.code], b.n % 3 > 0 && ["Price", b.price], ["Weight", b.weight], ["Yard", b.yard]]).replaceAll(
      "th>",
      "td>",
    );
  const html = site((b) => `<h1>${b.name}</h1>${races(b)}${plainFacts(b)}`);
  expect(valuesOf("weight", html)).toEqual(boats.map((b) => b.weight));
});

test("a class is no landmark if a long table has it on some pages", () => {
  const races = (b: Boat) => racesOf(b, b.n % 4 === 1 && `<span class="builder">Own ${b.n}</span>`);
  const about = (b: Boat) =>
    `<div class="about">${b.n % 3 ? "" : '<span class="tag">New</span>'}<span class="builder">${b.yard}</span></div>`;
  const html = site((b) => `<h1>${b.name}</h1>${races(b)}${about(b)}${facts(b)}`);
  expect(valuesOf("builder", html)).toEqual(boats.map((b) => b.yard));
});
