import { describe, expect, it } from "vitest";
import { makeTables, pairwise } from "../../../bench/support/domains.mjs";
import { matched, rowsOf } from "../../../test/support/matched.ts";
import { range } from "../../core/collections.ts";
import { Random } from "../../generate/random.ts";
import { word } from "../../generate/words.ts";
import { linkRecords } from "./link.ts";

async function link(tables, options?) {
  const { sites, attributes } = matched(tables);
  const linkage = await linkRecords(sites, attributes, options);
  const [entities, links] = [linkage.entities, [...linkage.links]];
  const name = ({ site, row }) => `${sites[site].name}${row + 1}`;
  const rows = Object.values(tables);
  return {
    entities,
    links,
    /** The entities of several records, such as "a1 b3". */
    joined: entities.filter(({ records }) => records.length > 1).map(({ records }) => records.map(name).join(" ")),
    between: (a, b) => links.find((one) => name(one.a) === a && name(one.b) === b),
    idOf: (record) => entities.find(({ records }) => records.some((one) => name(one) === record)).id,
    quality: () =>
      pairwise(entities.flatMap(({ id, records }) => records.map(({ site, row }) => [id, rows[site][row]._thing]))),
  };
}

const PEOPLE = rowsOf(`name;born;city;job
  Ilse Brandvold;1971-03-09;Bergen;surveyor
  Tomás Quiroga;1988-11-23;Rosario;baker
  Wen Jiahui;1964-06-30;Suzhou;pilot
  Odile Marchetti;1992-01-17;Lyon;vet
  Kwame Ansah-Boateng;1980-08-02;Kumasi;teacher
  Priya Venkataraman;1975-12-12;Chennai;chemist`);
const paired = (count) => Array.from({ length: count }, (_, i) => `a${i + 1} b${i + 1}`);

describe("across sites", () => {
  it("copes with spelling, word order, abbreviations and missing values", async () => {
    const b = rowsOf(`name;born;city;job
      Brandvold, Ilse;1971-03-09;;surveyor
      TOMAS QUIROGA;;Rosario;
      Jiahui Wen;30 June 1964;Suzhou;airline pilot
      Odile Marcheti;1992-01-17;Lyon;
      K. Ansah Boateng;1980-08-02;Kumasi;teacher
      Rolf Eggenberger;1959-04-04;Chur;joiner`);
    const { joined, between } = await link({ a: PEOPLE, b });
    expect(joined).toEqual(paired(5));
    expect(between("a4", "b4").evidence).toMatch(/^same: .*born.*; similar: name \d+%$/);
    expect(between("a4", "b4").score).toBeGreaterThan(0.9);
  });

  it("takes a name with the surname first for the same name, but not other words in another order", async () => {
    const b = PEOPLE.map((row) => ({ ...row, name: row.name.replace(/(\S+) (.*)/, "$2, $1") }));
    b[1].name = "Quiroga Tomás";
    const { between } = await link({ a: PEOPLE, b });
    expect(between("a1", "b1").evidence).toMatch(/^same: [^;]*name/);
    expect(between("a2", "b2").evidence).toMatch(/similar: name/);
  });

  it("links acronyms and legal forms", async () => {
    const a = rowsOf(`company;city
      Northern Rail Freight Limited;Leeds
      Harbour Light Manufacturing;Hull
      Quill & Sons;York
      Tessera Glassworks;Leeds
      Moorland Dairy Co;Ripon`);
    const b = rowsOf(`company;city
      NRF;Leeds
      Harbour Light Mfg. Ltd;Hull
      Quill and Sons Ltd;York
      Tessera Glassworks;Leeds
      Fenwick Tools;Hull`);
    expect((await link({ a, b })).joined).toEqual(paired(4));
  });

  it("keeps namesakes apart, in one site and across two", async () => {
    const smith = (born, city, job) => ({ name: "John Smith", born, city, job });
    const a = [...PEOPLE, smith("1950-02-02", "Perth", "miner"), smith("1999-09-19", "Cork", "nurse")];
    expect((await link({ a, b: [...PEOPLE, a[7]] })).joined).toEqual([...paired(6), "a8 b7"]);
    expect((await link({ a: a.slice(0, 7), b: [...PEOPLE, a[7]] })).joined).toEqual(paired(6));
  });

  it("keeps twins apart, but links a nickname when the rest agrees", async () => {
    const player = (i, shirt = i % 40) => ({
      name: `${word(new Random(i))} ${word(new Random(-i))}`,
      born: `${1970 + (i % 31)}-0${1 + (i % 9)}-${10 + (i % 17)}`,
      school: `School ${"abcdefghijklmnopqrstuvw"[i % 23]}x`,
      shirt: `${shirt}`,
      club: ["Rovers", "United", "Athletic", "Wanderers", "City", "Albion", "Town"][shirt % 7],
    });
    const known = range(200).map((i) => player(i + 1));
    const a = [...known, { ...player(201), name: "Torvald Okonkwo" }, { ...player(202), name: "William Strand" }];
    const b = [...known, { ...player(201, 33), name: "Tobias Okonkwo" }, { ...player(202), name: "Bill Strand" }];
    const { between } = await link({ a, b });
    expect(between("a201", "b201")).toMatchObject({ accepted: false, evidence: expect.stringContaining("siblings") });
    expect(between("a202", "b202").accepted).toBe(true);
  });

  it("does not guess between two namesakes, nor join them through the record that fits both", async () => {
    const a = [...PEOPLE, { name: "John Smith", born: "1950-02-02" }, { name: "John Smith", born: "1999-09-19" }];
    const { joined, between } = await link({ a, b: [...PEOPLE, { name: "John Smith" }] });
    expect(joined).toEqual(paired(6));
    expect(between("a7", "b7")).toMatchObject({ accepted: false, score: expect.closeTo(0.5, 1) });
  });

  it("does not chain namesakes of two sites through a third", async () => {
    const smith = { name: "John Smith" };
    const a = [...PEOPLE, { ...smith, born: "1950-02-02", city: "Perth", job: "miner" }];
    const c = [...PEOPLE, { ...smith, born: "1999-09-19", city: "Cork", job: "nurse" }];
    const { idOf } = await link({ a, b: [...PEOPLE, smith], c });
    expect(idOf("a7")).not.toBe(idOf("c7"));
  });

  it.each([
    ["isbn", ["9780306406157", "9781861972712", "9780140449136", "9783161484100", "9780262033848"]],
    ["sku", ["BK-1041", "BK-2290", "BK-3317", "BK-4562", "BK-4563"]],
  ])("keeps editions with a different %s apart, and shows them as a near miss", async (column, codes) => {
    const books = rowsOf(`title;author;year
      Salt Roads;Mira Okonkwo;2011
      A Winter of Clocks;Piet Haverkamp;2016
      Nine Bridges;Lucia Ferrante;2003
      The Glass Orchard;Tove Lindqvist;2019`);
    const a = books.map((book, i) => ({ ...book, [column]: codes[i] }));
    const { joined, between } = await link({ a, b: a.with(3, { ...a[3], [column]: codes[4] }) });
    expect(joined).toEqual(paired(3));
    expect(between("a4", "b4")).toMatchObject({
      accepted: false,
      evidence: expect.stringContaining(`${column} identifies two`),
    });
  });

  it("takes a code that breaks its column's format for a typo, but not a suffix or another number", async () => {
    const a = PEOPLE.map((row, i) => ({ ...row, licence: `QA-${2041 + 733 * i}` }));
    const typed = async (licence) => (await link({ a, b: a.with(0, { ...a[0], licence }) })).joined.length;
    expect(await Promise.all(["QA-20441", "QA-2O41", "QA-241", "QA-2041B", "QA-2047"].map(typed))).toEqual([
      6, 6, 6, 5, 5,
    ]);
  });

  it("is not misled by codes of each site's own, nor by row numbers", async () => {
    const coded = (rows, prefix) =>
      rows.map((row, i) => ({ id: `${i + 1}`, ref: `${prefix}-${(i * 377) % 1000}0`, ...row }));
    const { joined } = await link({ a: coded(PEOPLE, "QA"), b: coded(PEOPLE.toReversed(), "ZT") });
    expect(joined).toEqual(PEOPLE.map((_, i) => `a${i + 1} b${6 - i}`));
    expect((await link({ a: coded(PEOPLE.slice(0, 3), "QA"), b: coded(PEOPLE.slice(3), "ZT") })).joined).toEqual([]);
  });

  it("lets a given id decide, and a link's text count as evidence", async () => {
    const a = PEOPLE.map((row, i) => ({ ...row, _id: `p${i}` }));
    const b = [{ ...PEOPLE[0], _id: "other" }, { name: "Someone Else", _id: "p1" }, PEOPLE[2]];
    expect((await link({ a, b })).joined).toEqual(["a2 b2", "a3 b3"]);
    const anchored = PEOPLE.map(({ name }, i) => ({ team: i % 2 ? "red" : "blue", _anchor: name }));
    expect((await link({ a: anchored, b: anchored })).joined).toEqual(paired(6));
  });

  it.each(["people", "companies", "products", "titles"])(
    "finds the shared %s and few of their relatives",
    async (domain) => {
      expect((await link(makeTables({ domain, size: 300, seed: 5 }))).quality().f).toBeGreaterThan(0.92);
      expect((await link(makeTables({ domain, size: 300, seed: 5, overlap: 0 }))).quality().wrong).toBeLessThanOrEqual(
        4,
      );
    },
  );

  it("gathers an entity that a hundred sites hold, with one link for each record it gains", async () => {
    const tables = makeTables({ domain: "titles", sites: 100, size: 8, overlap: 1 });
    const { entities, links } = await link(tables);
    expect(entities.map(({ records }) => records.length)).toEqual(new Array(8).fill(100));
    expect(links.filter(({ accepted }) => accepted)).toHaveLength(792);
    expect(links.length).toBeLessThan(830);
  });
});

describe("within a site", () => {
  it("merges true duplicates, which then match another site as one", async () => {
    const a = [...PEOPLE, PEOPLE[0], { ...PEOPLE[1], name: "Quiroga, Tomas", job: "" }];
    expect((await link({ a })).joined).toEqual(["a1 a7", "a2 a8"]);
    expect((await link({ a, b: PEOPLE.slice(0, 3) })).joined).toEqual(["a1 a7 b1", "a2 a8 b2", "a3 b3"]);
  });

  it("keeps variants apart by a field that no other site has", async () => {
    const a = rowsOf(`product;brand;price;colour
      Fjell Parka;Nordvik;€210;red
      Fjell Parka;Nordvik;€210;green
      Tind Boot;Skarv;€140;brown`);
    const b = rowsOf(`product;brand;price
      Tind Boot;Skarv;€140
      Vidde Tent;Nordvik;€390`);
    expect((await link({ a, b })).joined).toEqual(["a3 b1"]);
  });

  it("takes neither a sibling for a typo nor two rows of categories for one thing", async () => {
    const twins = ["Mark Ödegaard", "Mary Ödegaard", "Mark Li", "Mary Novak"].map((name) => ({
      name,
      born: "2001-05-05",
      street: "4 Elm Row",
    }));
    expect((await link({ a: twins })).joined).toEqual([]);
    const sales = Array.from({ length: 40 }, (_, i) => ({
      region: ["north", "south"][i % 2],
      size: ["small", "large", "huge"][i % 3],
    }));
    expect((await link({ a: sales })).joined).toEqual([]);
  });
});

describe("entity ids", () => {
  it("survive new records and another order", async () => {
    const before = await link({ a: PEOPLE.slice(0, 4), b: PEOPLE.slice(2, 4) });
    const after = await link({ a: PEOPLE.toReversed(), b: PEOPLE });
    expect([1, 2, 3, 4].map((row) => after.idOf(`b${row}`))).toEqual([1, 2, 3, 4].map((row) => before.idOf(`a${row}`)));
    expect(before.idOf("a1")).toMatch(/^e[0-9a-z]{7}$/);
  });

  it("are kept from an earlier run, by the larger part of an entity that splits", async () => {
    const earlierId = ({ row }) => (row < 2 ? "old" : undefined);
    const { idOf, entities } = await link({ a: PEOPLE, b: PEOPLE.slice(1, 2) }, { earlierId });
    expect(idOf("a2")).toBe("old");
    expect(new Set(entities.map(({ id }) => id)).size).toBe(6);
  });

  it("go to every record when sites share no attribute", async () => {
    expect((await link({ a: [{ x: "1" }, { x: "1" }], b: [{ y: "2" }], c: [] })).entities).toHaveLength(3);
  });
});
