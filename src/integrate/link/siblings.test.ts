import { describe, expect, it } from "vitest";
import { matched } from "../../../test/support/matched.ts";
import { range } from "../../core/collections.ts";
import { Random } from "../../generate/random.ts";
import { capitalised, word } from "../../generate/words.ts";
import { linkRecords } from "./link.ts";

const made = (...seed) => capitalised(word(new Random(...seed)));
const home = (i) => ({ street: `${3 + ((i * 37) % 190)} ${made("street", i)} Road`, town: made("town", i % 4) });
const person = (i) => ({
  name: `${made("given", i)} ${made("family", i)}`,
  born: `${1950 + ((i * 7) % 50)}-0${1 + (i % 9)}-${10 + (i % 17)}`,
  ...home(i),
});
const product = (i) => ({
  name: `${made("brand", i % 5)} ${made("line", i)} ${["Kettle", "Radio", "Tent"][i % 3]} ${100 + ((i * 53) % 800)}`,
  brand: made("brand", i % 5),
  price: `$${20 + ((i * 71) % 400)}`,
});

/** Links tables of `size` equal rows, each with more rows of its own. Gives the entities of those, such as "a b". */
async function extras(make, size, own, spoil = (row) => row) {
  const tables = Object.entries(own).map(([site, rows], at) => [
    site,
    [
      ...range(size).map((i) => (at === 1 ? spoil(make(i), i) : make(i))),
      ...[rows].flat().map((row) => ({ ...make(500), ...row })),
    ],
  ]);
  const { sites, attributes } = matched(Object.fromEntries(tables));
  const { entities, links } = await linkRecords(sites, attributes);
  const name = ({ site, row }) => sites[site].name + (row > size ? row - size + 1 : "");
  return {
    groups: entities.filter(({ records }) => records[0].row >= size).map(({ records }) => records.map(name).join(" ")),
    missed: [...links].filter(({ a, b, accepted }) => !accepted && a.row >= size && b.row >= size),
  };
}

const mistyped = (row, i) => (i % 10 === 3 ? { ...row, name: row.name.replace(/(.)(. )/, "$1$1$2") } : row);

describe.each([
  ["5 rows", 5, undefined],
  ["40 rows", 40, undefined],
  ["40 rows with typing errors", 40, mistyped],
])("in tables of %s", (_, size, spoil) => {
  it.each([
    ["Hugo Tarrant", "Keith Tarrant"],
    ["Tim Tarrant", "Tom Tarrant"],
    ["Dora Tarrant", "Nora Tarrant"],
    ["Mario Tarrant", "Maria Tarrant"],
    ["Daniel Tarrant", "Daniela Tarrant"],
    ["Tarrant, Hugo", "Keith Tarrant"],
    ["H. Tarrant", "K. Tarrant"],
    ["Mary Anne Tarrant", "Mary Louise Tarrant"],
    ["Hugo Tarrant Sr.", "Hugo Tarrant Jr."],
    ["Hugo Tarrant, Senior", "Hugo Tarrant Jnr"],
    ["Hugo Tarrant II", "Hugo Tarrant III"],
    ["Hugo Tarrant IV", "Hugo Tarrant V"],
    ["Hugo Tarrant Jr.", "Hugo Tarrant III"],
    ["Hugo Tarrant", "Imogen Pell"],
  ])("%s and %s stay apart, and are listed", async (a, b) => {
    const { groups, missed } = await extras(person, size, { a: { name: a }, b: { name: b } }, spoil);
    expect(groups).toEqual(["a", "b"]);
    expect(missed).toHaveLength(1);
  });

  it.each([
    ["Hugo Tarrant", "H. Tarrant"],
    ["Hugo Tarrant", "TARRANT, HUGO"],
    ["Hugo Tarrant", "Hugo Tarant"],
    ["Hugo Tarrant", "Hugo Ellis Tarrant"],
    ["Hugo Tarrant", "Dr Hugo J. Tarrant"],
    ["Hugo Tarrant Jr.", "Hugo Tarrant Junior"],
    ["Hugo Tarrant Jr.", "Hugo Tarrant"],
    ["Hugo Tarrant III", "Hugo Tarrant 3rd"],
    ["William Tarrant", "Bill Tarrant"],
    ["Christopher Tarrant", "Chris Tarrant"],
    ["Mohammed Tarrant", "Muhammad Tarrant"],
    ["Jean-Luc Tarrant", "Jeanluc Tarrant"],
  ])("%s is %s", async (a, b) => {
    expect((await extras(person, size, { a: { name: a }, b: { name: b } }, spoil)).groups).toEqual(["a b"]);
  });

  it.each([
    ["Corvo Slate 128GB", "Corvo Slate 256GB"],
    ["Corvo Slate 7", "Corvo Slate 8"],
    ["Corvo Slate S23", "Slate S24 by Corvo"],
    ["Corvo Slate S24", "Corvo Slate S24+"],
    ["Corvo Slate 8", "Corvo Slate 8 Pro"],
    ["Corvo Slate", "Corvo Slate II"],
    ["Corvo Flask 0.5 l", "Corvo Flask 0.75 l"],
    ["Corvo Drill DX-4410", "Corvo Drill DX-4420"],
    ["Corvo Drill DX4410B", "Corvo Drill DX4410W"],
    ["Corvo Quiet Wireless Headphones QW900 (Black)", "Corvo Quiet Wireless Headphones QW900, Silver"],
    ["Corvo Trail Jacket M", "Corvo Trail Jacket XL"],
    ["Corvo Trail Jacket, Men's", "Corvo Trail Jacket, Women's"],
    ["The Salt Roads, Volume One", "The Salt Roads Vol. 2"],
  ])("%s and %s stay apart, even at one price", async (a, b) => {
    const own = { a: { name: a, brand: "Corvo" }, b: { name: b, brand: "Corvo" } };
    expect((await extras(product, size, own, spoil)).groups).toEqual(["a", "b"]);
  });

  it.each([
    ["Corvo Slate 128GB", "Slate (128 GB) by Corvo"],
    ["Corvo Slate 1TB", "Corvo Slate 1000 GB"],
    ["Corvo Flask 0.5 l", "Corvo Flask 500ml"],
    ["Corvo Slate II", "Corvo Slate 2"],
    ["Corvo Drill DX-4410", "Corvo DX4410 Cordless Drill"],
    ["Corvo Slate 8", "Corvo Slate 8 128GB"],
  ])("%s is %s", async (a, b) => {
    const own = { a: { name: a, brand: "Corvo" }, b: { name: b, brand: "Corvo" } };
    expect((await extras(product, size, own, spoil)).groups).toEqual(["a b"]);
  });
});

describe("what differs may have a column of its own", () => {
  it.each([
    ["given", "family"],
    ["first_name", "last_name"],
    ["vorname", "nachname"],
  ])("twins under %s and %s", async (given, family) => {
    const split = (i) => ({
      [given]: made("given", i % 7),
      [family]: made("family", i),
      born: person(i).born,
      ...home(i),
    });
    const groups = async (a, b) => (await extras(split, 20, { a: { [given]: a }, b: { [given]: b } })).groups;
    expect(await groups("Hugo", "Keith")).toEqual(["a", "b"]);
    expect(await groups("Hugo", "H")).toEqual(["a b"]);
  });

  it.each([
    ["size", ["S", "M", "L"]],
    ["storage", ["64 GB", "128 GB", "256 GB"]],
    ["farbe", ["rot", "blau", "gelb"]],
  ])("a product's %s", async (column, values) => {
    const sized = (i) => ({ ...product(i), [column]: values[(i >> 1) % 3] });
    expect((await extras(sized, 12, { a: { [column]: values[0] }, b: { [column]: values[1] } })).groups).toEqual([
      "a",
      "b",
    ]);
  });

  it("any column, once a site has shown that it tells variants apart", async () => {
    const roasted = (i) => ({ ...product(i >> 1), grind: i % 2 ? "whole" : "fine" });
    expect((await extras(roasted, 20, { a: { grind: "whole" }, b: { grind: "fine" } })).groups).toEqual(["a", "b"]);
  });

  it("but a new address is the same person's", async () => {
    expect((await extras(person, 20, { a: {}, b: { street: "9 Kiln Lane" } })).groups).toEqual(["a b"]);
  });
});

describe("the data moves the prior", () => {
  it("an added word is another model at another price, where prices are otherwise equal", async () => {
    const own = { a: { name: "Corvo Slate 8" }, b: { name: "Corvo Slate 8 Zoom", price: "$999" } };
    expect((await extras(product, 12, own)).groups).toEqual(["a", "b"]);
    const repriced = (row, i) => ({ ...row, price: `$${Number(row.price.slice(1)) + 3 + i}` });
    expect((await extras(product, 12, { ...own, b: { ...own.b, price: "$335" } }, repriced)).groups).toEqual(["a b"]);
  });

  it("another given name is an error, in large tables with errors everywhere and no siblings side by side", async () => {
    const faults = [{ name: "Zed" }, { town: "Zed" }, { street: "1 Zed Way" }, { born: "1901-12-30" }];
    const careless = (row, i) => {
      const fault = faults[i % 8] ?? {};
      const name = fault.name ? row.name.replace(/\S+/, made("wrong", i)) : row.name;
      return { ...row, ...fault, name: i % 4 === 1 ? name.replace(/(.)(. )/, "$1$1$2") : name };
    };
    const own = { a: { name: "Hugo Tarrant" }, b: { name: "Keith Tarrant" } };
    expect((await extras(person, 400, own, careless)).groups).toEqual(["a b"]);
  });
});

describe("across three sites", () => {
  const phoned = (i) => ({ ...person(i), phone: `555-${1000 + ((i * 613) % 9000)}` });
  const jonas = { name: "Jonas Okoro", phone: "555-0101" };
  const jacob = { name: "Jacob Okoro", phone: "555-0747" };
  const initial = { ...jonas, name: "J. Okoro" };

  it("the better link wins, though the worse has no rival in its two sites", async () => {
    expect((await extras(phoned, 20, { a: [jacob, jonas], b: initial, c: jacob })).groups).toEqual(["a c", "a2 b"]);
    expect((await extras(phoned, 20, { a: jacob, b: initial, c: jonas })).groups).toEqual(["a", "b c"]);
  });

  it("a record that fits two siblings equally joins neither", async () => {
    expect((await extras(phoned, 20, { a: jonas, b: initial, c: { ...jonas, name: "Jacob Okoro" } })).groups).toEqual([
      "a",
      "b",
      "c",
    ]);
  });
});
