// The columns of a run without a schema: none that is junk, and none whose name a reader could not explain.
import { describe, expect, test } from "vitest";
import { fuseRows } from "../src/commands/memory/fuse-rows.ts";
import { assemble } from "../src/commands/stages/assemble.ts";
import { range } from "../src/core/collections.ts";
import { parsePage } from "../src/html/parse/parse.ts";
import { distinctNames } from "../src/integrate/columns/namesakes.ts";
import { chanceOfListing } from "../src/learn/listing/learn.ts";
import { inlineRunner } from "../src/runtime/local.ts";
import { learnSites } from "../src/runtime/sites/harvest.ts";
import { type Boat, boats, frame, rows, WOODS, YARDS } from "./support/boats.ts";

/** The table's columns with their sites, and the first record of each site. Every site has the same boats. */
async function run(...bodies: ((boat: Boat) => [body: string, head?: string])[]) {
  const sites = bodies.map((body, at) => ({
    name: `site${at}`,
    pages: boats.slice(1, 11).map((boat) => {
      const [main, head] = body(boat);
      return { page: boat.code, html: frame(boat, `<h1>${boat.name}</h1>${main}`, head), file: "", stamp: "" };
    }),
    setAside: [],
    options: {},
  }));
  const { integration } = await assemble(await learnSites(sites, await inlineRunner()), {});
  return {
    columns: Object.fromEntries(integration.attributes.map(({ name, members }) => [name, members.length])),
    first: integration.sites.map(({ fields }) =>
      Object.fromEntries(fields.map(({ name, values }) => [name, values[0]])),
    ),
  };
}

const story = ({ n, yard }: Boat): string =>
  `${range(24)
    .map((at) => WOODS[(n * at * at + at * (n >> 1) + n) % 8].toLowerCase())
    .join(" ")} from ${yard}.`;
const crew = ({ n }: Boat): string[] =>
  range(3).map((at) => `${WOODS[(n + at) % 8]} ${WOODS[(n * 3 + at * 5) % 7]}son`);

describe("a site's table", () => {
  test("has the text that the page shows, and not its summary beside it", async () => {
    const { first } = await run((boat) => [
      `<h2>Description</h2><p>${story(boat)}</p>`,
      `<meta name="description" content="${story(boat).slice(0, 90)}">`,
    ]);
    expect(first[0]).toEqual({ name: "Birch Dinghy", description: story(boats[1]) });
  });

  test("keeps a make and a model apart, though the title has them together", async () => {
    const { first } = await run(({ name, price }) => {
      const [make, model] = name.split(" ");
      return [
        rows([
          ["Make", make],
          ["Model", model],
          ["Price", price],
        ]).replace(/th>/g, "td>"),
      ];
    });
    expect(first[0]).toMatchObject({ make: "Birch", model: "Dinghy" });
  });

  test("names a value by its icon, by what it counts, or by the folder of its picture", async () => {
    const { first } = await run(({ n, yard }) => [
      `<div><svg class="lucide lucide-map-pin"></svg><span>${yard}</span></div>
      <p>${1 + (n % 4)} bd | ${1 + (n % 3)} ba | ${300 + n * 37} sq ft</p><img src="/img/flags/${WOODS[n % 8]}.png">`,
    ]);
    expect(first[0]).toMatchObject({
      location: YARDS[5],
      bedrooms: "2 bd",
      bathrooms: "2 ba",
      floor_area: "337 sq ft",
    });
    expect(first[0]).not.toHaveProperty("image");
  });

  test("has whole dates, and every name between commas", async () => {
    const { first } = await run((boat) => [
      rows([
        ["Released", `May ${boat.n + 1}, ${1990 + boat.n}${boat.n % 2 ? "" : " Limited"}`],
        ["Crew", crew(boat).join(", ")],
      ]),
    ]);
    expect(first[0]).toEqual({ name: "Birch Dinghy", released: "May 2, 1991", crew: crew(boats[1]).join(" | ") });
  });

  test("has whole ingredients, though each is in three elements", async () => {
    const item = (n: number): string =>
      `<li><p><span>${1 + (n % 4)}</span> <span>${["cups", "tsp", "tbsp"][n % 3]}</span> <span>${WOODS[n % 8]}</span></p></li>`;
    const { first } = await run(({ n }) => [
      `<h2>Ingredients</h2><ul>${range(2 + (n % 3))
        .map((at) => item(n * 5 + at))
        .join("")}</ul>`,
    ]);
    expect(first[0]).toEqual({ name: "Birch Dinghy", ingredients: "2 tbsp Juniper | 3 cups Linden | 4 tsp Maple" });
  });
});

describe("two sites", () => {
  test("lend each other names", async () => {
    const { columns, first } = await run(
      ({ yard }) => [rows([["Shipyard", yard]])],
      ({ yard }) => [`<p>${yard}</p>`],
    );
    expect(columns).toEqual({ name: 2, shipyard: 2 });
    expect(first[1]).toEqual({ name: "Birch Dinghy", shipyard: YARDS[5] });
  });

  test("share a picture whose address is much like the page's", async () => {
    const page = ({ code, name }: Boat): [string, string] => [
      `<img src="https://boats.example/${code}-${name.replace(" ", "-")}.jpg">`,
      `<link rel="canonical" href="https://boats.example/${code}-${name.replace(" ", "-")}">`,
    ];
    expect((await run(page, page)).columns).toEqual({ name: 2, url: 2, image: 2 });
  });

  test("do not take the head of a table for a constant value", async () => {
    const { first } = await run(
      ({ uses }) => [rows([["Topics", uses.join(", ")]])],
      ({ price }) => [`<p>${price}</p><h2>Topics</h2><ul><li>Replies</li><li>Views</li></ul>`],
    );
    expect(Object.keys(first[1])).toEqual(["name", "price"]);
  });

  test("call a publisher by that word, though one says vendor", async () => {
    const { columns } = await run(
      ({ yard }) => [rows([["Vendor", yard]])],
      ({ yard }) => [rows([["Publisher", yard]])],
    );
    expect(Object.keys(columns)).toEqual(["name", "publisher"]);
  });
});

test("namesakes are told apart by what their values are", () => {
  const named = (name: string, ...columns: string[][]): string[] =>
    distinctNames(columns.map((values) => ({ name, values, isSure: false, isVague: false })));
  expect(named("born", ["1990-05-04"], ["34 years old"])).toEqual(["born", "born_years_old"]);
  expect(named("save", ["$4.00"], ["20%"], ["$1.00"])).toEqual(["save", "save_percent", "save_2"]);
  expect(named("status", ["Rare"], ["Rare since 1990"])).toEqual(["status", "status_full"]);
});

test("a converted column is not named after the unit that it came in", async () => {
  const table = boats
    .slice(0, 6)
    .map(({ name, n }) => ({ name, "Weight (lbs)": `${200 + n}`, "Beam (cm)": `${90 + n}` }));
  const { entities } = await fuseRows({ boats: table });
  expect(entities[0]).toMatchObject({ weight: expect.closeTo(90.72, 1), beam_cm: 90 });
});

test("a long data sheet is no listing, even with a link to the next one", () => {
  const word = (n: number): string => `${WOODS[n % 8]} ${WOODS[(n >> 3) % 8].toLowerCase()}`;
  const entry = (boat: Boat, at: number): string =>
    `<div class="field"><a href="/help#${at}">${word(at)}:</a></div>${range(1 + (at % 3))
      .map(
        (nth) =>
          `<div class="data">${nth ? "<span>note:</span> " : ""}<span>${boat.n * 91 + at * nth + at} ${word(at + boat.n)}</span></div>`,
      )
      .join("")}`;
  const sheet = (boat: Boat): string =>
    frame(
      boat,
      `${range(60)
        .map((at) => entry(boat, at))
        .join("")}<a href="/${boat.n + 1}">Next</a>`,
    );
  expect(chanceOfListing(boats.slice(0, 4).map((boat) => parsePage(sheet(boat))))).toBeLessThan(0.5);
});
