import { expect, test } from "vitest";
import { correctOverrides } from "./corrections.ts";

const field = (site: string, name: string) => ({ site, field: name });
const record = (site: string) => ({ site, page: "1.html", record: 1 });
const schemaOf = (attributes) => ({
  attributes: Object.entries(attributes).map(([name, members]) => ({ name, members })),
});
const PRICE = [field("north", "price"), field("south", "cost"), field("west", "rrp")];
const schema = schemaOf({ price: PRICE, name: [field("north", "name")] });
const after = (...corrections) =>
  corrections.reduce((overrides, one) => correctOverrides(overrides, one, schema), { version: 1 });

test("a later decision replaces an earlier one about the same thing", () => {
  const records = [record("north"), record("south")];
  const overrides = after(
    { kind: "link", records },
    { kind: "unlink", records: records.toReversed() },
    { kind: "pin", attribute: "price", records, value: "1" },
    { kind: "pin", attribute: "price", records: records.toReversed(), value: "2" },
    { kind: "rename", attribute: "price", to: "Cost" },
    { kind: "rename", attribute: "price", to: "List Price" },
  );
  expect(overrides).toEqual({
    version: 1,
    link: [],
    unlink: [records.toReversed()],
    pin: [{ record: record("south"), attribute: PRICE[0], value: "2" }],
    rename: [{ attribute: PRICE[0], to: "list_price" }],
  });
});

test("a record leaves its entity without parting the others", () => {
  const [a, b, c] = ["north", "south", "west"].map(record);
  expect(after({ kind: "unlink", records: [a, b, c] }).unlink).toEqual([
    [a, b],
    [a, c],
  ]);
});

test("a split does not take the attribute's name or its merges along", () => {
  const earlier = { version: 1, merge: [{ attributes: PRICE }], rename: [{ attribute: PRICE[0], to: "price" }] };
  expect(
    correctOverrides(earlier, { kind: "split", attribute: "price", sites: ["north"], name: "net" }, schema),
  ).toEqual({
    version: 1,
    split: [{ fields: [PRICE[0]], name: "net" }],
    merge: [{ attributes: PRICE.slice(1) }],
    rename: [{ attribute: PRICE[1], to: "price" }],
  });
});

test("a name that is taken or empty is refused", () => {
  expect(() => after({ kind: "rename", attribute: "price", to: "Name" })).toThrow(/already an attribute "name"/);
  expect(() => after({ kind: "rename", attribute: "price", to: "?" })).toThrow(/a letter or a digit/);
});
