import { describe, expect, test } from "vitest";
import { applyWrapper } from "../src/commands/memory/apply-wrapper.ts";
import { learnWrapper } from "../src/commands/memory/learn-wrapper.ts";
import { schemaOfColumns } from "../src/commands/stages/columns-option.ts";
import { range } from "../src/core/collections.ts";
import { doubtAbout } from "../src/integrate/columns/doubts.ts";
import { compete } from "../src/learn/choice/offers.ts";

const NAMES = ["Alder Lamp", "Birch Stool", "Cedar Desk", "Dune Rug", "Elm Shelf", "Fern Vase"];

async function rowsOf(body, columns, size = NAMES.length) {
  const pages = range(size).map((at) => ({
    html: `<title>${NAMES[at]} | Shop</title><h1>${NAMES[at]}</h1>${body(at)}`,
  }));
  const schema = typeof columns === "string" ? schemaOfColumns(columns) : columns;
  const wrapper = await learnWrapper(pages, { schema });
  return pages.map((page) => applyWrapper(wrapper, page)[0]);
}

describe("a wanted column", () => {
  test("is found under another word, in another language, and though it never varies", async () => {
    const rows = await rowsOf(
      (at) => `<dl><dt>Marke</dt><dd>Oakum</dd><dt>Preis</dt><dd>${at + 10},50 €</dd></dl>`,
      "name,price,brand",
    );
    expect(rows[1]).toEqual({ name: "Birch Stool", price: "11,50 €", brand: "Oakum" });
  });

  test.each([
    ["its sign", ["-$266.00 in March", "$12.00 in May", "−$3.50 in June"], ["-$266.00", "$12.00", "−$3.50"]],
    ["its period", ["£900 pcm", "£300 pw", "£1,200 per month"], ["£900 pcm", "£300 pw", "£1,200 per month"]],
  ])("of money keeps %s", async (_, shown, kept) => {
    const rows = await rowsOf((at) => `<dl><dt>Rent</dt><dd>${shown[at % 3]}</dd></dl>`, "name,rent:money");
    expect(rows.slice(0, 3).map(({ rent }) => rent)).toEqual(kept);
  });

  test("is found on a site of one page, as the reader sees it and not in cents", async () => {
    const body = () => `<p><del>$24.00</del> <b>$19.00</b></p><p>Item #A-771</p>
      <script>var productData = {"id": 88123, "price": 1900}</script>
      <script type="application/ld+json">{"@type": "Product", "offers": {"price": "19.00"}}</script>`;
    expect(await rowsOf(body, "title,price,sku", 1)).toEqual([{ title: "Alder Lamp", price: "$19.00", sku: "A-771" }]);
  });

  test("outside the vocabulary is found by an alias, whole, and one that the site lacks stays out", async () => {
    const body = (at) => `<p><b>Finish:</b> Oiled, grade ${"ABC"[at % 3]}</p><p><b>Weight:</b> ${at + 2} kg</p>`;
    const fields = [
      { name: "name", type: "text" },
      { name: "coating", type: "text", aliases: ["Finish"] },
      { name: "nationality", type: "country" },
    ];
    expect((await rowsOf(body, { fields }))[1]).toEqual({ name: "Birch Stool", coating: "Oiled, grade B" });
  });

  test("is empty where the page has a placeholder, but a category may be called Unknown", async () => {
    const body = (at) =>
      `<dl><dt>Weight</dt><dd>${at === 2 ? "N/A" : `${at + 2} kg`}</dd><dt>Brand</dt><dd>${["Oakum", "Tarn", "Unknown"][at % 3]}</dd>` +
      `<dt>Finish</dt><dd>${["Oiled", "Waxed", "Unknown"][at % 3]}</dd></dl>`;
    const rows = await rowsOf(body, "name,weight,brand,finish");
    expect(rows[1]).toEqual({ name: "Birch Stool", weight: "3 kg", brand: "Tarn", finish: "Waxed" });
    expect(rows[2]).toEqual({ name: "Cedar Desk", weight: null, brand: null, finish: "Unknown" });
  });

  test("is cut out of the few texts that say more", async () => {
    const body = (at) => `<p><b>Released:</b> ${2010 + at}${at === 4 ? " (Norway only)" : ""}</p>`;
    expect((await rowsOf(body, "name,released:date"))[4].released).toBe("2014");
  });

  test("is found by the schema's examples under a label that means nothing to us", async () => {
    const body = (at) => `<p><b>Dressed as:</b> ${["Oiled", "Waxed", "Limed"][at % 3]}</p><p>Bay ${at * 3}</p>`;
    const fields = [
      { name: "name", type: "text" },
      { name: "coating", type: "text", examples: ["Oiled", "Waxed", "Painted"] },
    ];
    expect((await rowsOf(body, { fields }))[2].coating).toBe("Limed");
  });

  test("that is a list has every item", async () => {
    const body = (at) =>
      `<p><b>Genres:</b> ${NAMES.slice(at % 3, 4)
        .map((name) => `<a href="/">${name.split(" ")[0]}</a>`)
        .join(", ")}</p>`;
    expect(String((await rowsOf(body, "name,genres"))[2].genres)).toMatch(/^Cedar\W+Dune$/);
  });
});

test("without a schema, a field that only its markup names is called by its concept", async () => {
  const rows = await rowsOf(
    (at) => `<div class="prodprice">$${at + 20}.99</div><div class="btn-toggle">${at * 7 + 3}</div>`,
  );
  expect(rows[0].price).toBe("$20.99");
  expect(Object.keys(rows[0]).join()).not.toMatch(/prod|toggle/);
});

test("a close second is a doubt, on the page where the two differ", () => {
  const offer = (values, score) => ({ candidate: { values, list: false }, features: {}, score });
  const offers = compete([offer(["5", "7", "9"], 4), offer(["5", "8", ""], 3.8)]);
  const site = { name: "shop", records: ["a", "b", "c"].map((page) => ({ page })) };
  expect(doubtAbout(site, "price", { chosen: offers[0], probability: offers[0].probability, offers })).toMatchObject({
    page: "b",
    reason: expect.stringContaining('took "7", but it may be "8"'),
  });
});

test("a close second that differs on one page of ten is no doubt", () => {
  const values = range(10).map((at) => `${at + 20}`);
  const offer = (own, score) => ({ candidate: { values: own, list: false }, features: {}, score });
  const offers = compete([offer(values, 4), offer(values.with(3, "7").with(4, "").with(5, ""), 3.8)]);
  const site = { name: "shop", records: values.map((page) => ({ page })) };
  expect(doubtAbout(site, "price", { chosen: offers[0], probability: offers[0].probability, offers })).toBeUndefined();
});

test("--columns takes a concept's type, and names a wrong one", () => {
  expect(schemaOfColumns("name, price,beta:number,tags[]").fields).toEqual([
    { name: "name", type: "text" },
    { name: "price", type: "money" },
    { name: "beta", type: "number" },
    { name: "tags", type: "text", multiple: true },
  ]);
  expect(() => schemaOfColumns("price:cash")).toThrow(/--columns.*must be one of/);
});
