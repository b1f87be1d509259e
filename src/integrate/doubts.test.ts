import { expect, test } from "vitest";
import { matched } from "../../test/support/matched.ts";
import { range } from "../core/collections.ts";
import { withDoubts } from "./doubts.ts";

/** The rows of the sites in `linked` are one entity by their place. */
function doubtsIn(tables, { linked = Object.keys(tables), doubts = [] } = {}) {
  const { sites, attributes } = matched(tables);
  const refs = (row) => sites.flatMap(({ name }, site) => (linked.includes(name) ? { site, row } : []));
  const alone = sites.flatMap(({ name, records }, site) =>
    linked.includes(name) ? [] : records.map((_, row) => ({ records: [{ site, row }] })),
  );
  const entities = [...range(10).map((row) => ({ records: refs(row) })), ...alone];
  return withDoubts({ sites, attributes, entities, links: [], doubts }).doubts;
}

const shop = (price = (i) => `$${20 + 3 * i}.50`) => range(10).map((i) => ({ name: `Lamp ${i}`, price: price(i) }));

test("sites that agree, or whose prices differ a little, raise no doubt", () => {
  expect(doubtsIn({ a: shop(), b: shop(), c: shop((i) => `$${21 + 3 * i}.00`) })).toEqual([]);
});

test("a site that disagrees with all the others is doubted, and they are not", () => {
  expect(doubtsIn({ a: shop(), b: shop(), c: shop((i) => `$${2 + i}.00`) })).toMatchObject([
    { site: "c", attribute: "price", page: "1", reason: expect.stringContaining('"$2.00" where a has "20.5"') },
  ]);
});

test("of two sites a hundredfold apart, either may be wrong", () => {
  const doubts = doubtsIn({ a: shop(), b: shop((i) => `$${20 + 3 * i}50`) });
  expect(doubts.map(({ site }) => site)).toEqual(["a", "b"]);
});

test("a site that links to none is doubted only where the others link", () => {
  const tables = { a: shop(), b: shop(), c: shop() };
  expect(doubtsIn(tables, { linked: ["a", "b"] })).toMatchObject([{ site: "c", attribute: "_entity" }]);
  expect(doubtsIn(tables, { linked: ["a"] })).toEqual([]);
});

test("a column of mixed types is doubted, with a page that shows it", () => {
  const mixed = shop((i) => (i >= 7 ? "Add to cart" : `$${20 + 3 * i}.50`));
  expect(doubtsIn({ b: mixed })).toMatchObject([
    { site: "b", page: "8", reason: expect.stringMatching(/7 values are like "\$20.50", and 3 like "Add to cart"/) },
  ]);
});

test("a value that was decoded wrongly is doubted, with the flag that mends it", () => {
  const rows = shop().map((row, i) => ({ ...row, name: i === 4 ? "K\ufffdrbe" : row.name }));
  expect(doubtsIn({ a: rows })).toMatchObject([
    { attribute: "name", page: "5", reason: expect.stringContaining("--encoding") },
  ]);
});

test("a field has one row, and the worst comes first", () => {
  const doubts = [
    { site: "a", attribute: "name", reason: "slight", risk: 0.2 },
    { site: "b", attribute: "name", reason: "one", risk: 0.3, page: "4" },
    { site: "b", attribute: "name", reason: "two", risk: 0.9 },
  ];
  expect(doubtsIn({ a: shop(), b: shop() }, { doubts })).toMatchObject([
    { site: "b", reason: "two; one", page: "4" },
    { site: "a" },
  ]);
});
