import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fuse as fuseTables } from "../src/commands/fuse.ts";
import { parseOverrides, printOverrides } from "../src/io/overrides.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";
import { lampShops } from "./support/lamps.ts";

const FIXTURE = join(root, "test/fixtures/formats/overrides-1.json");
const FIXTURE_2 = join(root, "test/fixtures/formats/overrides-2.json");

const NORTH = `name,maker,weight,origin,finish,shelf
Badger Desk,Ashby,21.5 kg,Wales,oiled,A4
Otter Stool,Corvin,3.2 kg,Spain,waxed,B1
Wren Shelf,Ashby,7.8 kg,Wales,painted,A2
Stoat Chair,Delmar,5.4 kg,Italy,oiled,C7
Heron Lamp,Elbe,1.1 kg,Poland,painted,D3
`;
const SOUTH = `name,maker,weight,origin,look
Stoat Chair,Delmar,5.4 kg,Italy,17
Wren Shelf,Ashby,7.8 kg,Wales,52
Otter Stool,Corvin,3.2 kg,Spain,38
Badger Desk,Ashby,21.5 kg,Wales,90
Reading Light No. 9,Lumo,0.6 kg,China,64
`;

async function fuse(overrides, south = SOUTH) {
  const folder = folderWith({
    "north.csv": NORTH,
    "south.csv": south,
    "o.json": typeof overrides === "string" ? overrides : JSON.stringify({ version: 1, ...overrides }),
  });
  const [out, at] = [join(folder, "out"), (name) => join(folder, name)];
  const warnings = [];
  const tables = [at("north.csv"), at("south.csv")];
  await fuseTables({ tables, out, overrides: at("o.json"), onWarning: (warning) => warnings.push(warning) });
  return { out, stderr: warnings.join("\n") };
}

const schemaOf = (out) => JSON.parse(readFileSync(join(out, "schema.json"), "utf8"));

describe("--overrides", () => {
  it.each([
    ["the tables it was written for", SOUTH],
    ["a table that has gained a row at the top", SOUTH.replace("\n", "\nVole Bench,Fenn,9 kg,Chile,11\n")],
  ])("applies every kind of entry of format 1 to %s", async (_, south) => {
    const { out, stderr } = await fuse(readFileSync(FIXTURE, "utf8"), south);
    expect(stderr).not.toContain("overrides");
    const entities = csvRows(out, "entities.csv");
    expect(Object.keys(entities[0]).sort()).toEqual(["_entity", "aisle", "brand", "name", "style", "weight"]);
    const named = (name) => entities.filter((row) => row.name === name);
    expect(named("Badger Desk")).toMatchObject([{ weight: "2.5", aisle: "A4" }]);
    expect(named("Wren Shelf")).toMatchObject([{ brand: "Ashby & Co" }]);
    expect(named("Otter Stool")).toHaveLength(2);
    const lamps = csvRows(out, "records.csv").filter(({ name }) => /Lamp|Light/.test(name));
    expect(lamps[0]._entity).toBe(lamps[1]._entity);
    expect(csvRows(out, "links.csv").filter(({ evidence }) => evidence.startsWith("forced by"))).toHaveLength(1);
    expect(csvRows(out, "provenance.csv").filter(({ basis }) => basis === "pinned")).toHaveLength(2);
    expect(schemaOf(out).attributes.filter(({ name }) => name === "weight")).toMatchObject([{ perSite: true }]);
  });

  it("splits an attribute in two, swaps names, and empties a cell", async () => {
    const { out } = await fuse({
      split: [{ fields: [{ site: "south", field: "origin" }] }],
      rename: [
        { attribute: "name", to: "maker" },
        { attribute: "maker", to: "name" },
      ],
      pin: [{ record: { site: "north", page: "1" }, attribute: "weight", value: "" }],
    });
    expect(csvRows(out, "entities.csv")[0]).toMatchObject({
      maker: "Badger Desk",
      name: "Ashby",
      weight: "",
      origin: "Wales",
      origin_2: "Wales",
    });
  });

  it("maps values, as format 2 can, and keeps the tables' own spelling in records.csv", async () => {
    const { out, stderr } = await fuse(readFileSync(FIXTURE_2, "utf8"));
    expect(stderr).not.toContain("overrides");
    const entities = csvRows(out, "entities.csv");
    expect(entities.map(({ origin }) => origin).sort()).toEqual(["", "EU", "EU", "EU", "Wales", "Wales"]);
    expect(entities.find(({ name }) => name === "Badger Desk").weight).toBe("2.15");
    expect(csvRows(out, "records.csv")[1]).toMatchObject({ origin: "Spain" });
    expect(csvRows(out, "claims.csv").find(({ raw }) => raw === "Spain").value).toBe("EU");
  });

  it("warns of each entry that it cannot apply, and goes on", async () => {
    const pair = [
      { site: "north", page: "1" },
      { site: "south", page: "1" },
    ];
    const { stderr } = await fuse({
      merge: [{ attributes: ["origin", "maker"] }],
      drop: ["colour", { site: "east", field: "name" }],
      link: [pair, [pair[0], { site: "south", where: { maker: "Ashby" } }]],
      unlink: [pair],
      pin: [
        { record: { site: "north", page: "99" }, attribute: "name", value: "x" },
        { record: pair[0], attribute: "weight", value: "heavy" },
      ],
    });
    for (const warning of [
      '"merge", entry 1: an attribute takes one field of a site',
      '"drop", entry 1: there is no attribute "colour"',
      '"drop", entry 2: there is no site "east"',
      '"link", entry 1: an entry of "unlink" keeps these records apart',
      '"link", entry 2: south has 2 records where {"maker":"Ashby"}',
      '"pin", entry 1: north has no record on the page "99"',
      '"pin", entry 2: "heavy" is not a value of weight',
    ]) {
      expect(stderr).toContain(warning);
    }
  });

  it("refuses a bad file with exit 2", async () => {
    const folder = folderWith({ "north.csv": NORTH, "o.json": '{ "version": 1, "renames": [] }' });
    const { status, stderr } = await sitefuse(
      "fuse",
      join(folder, "north.csv"),
      "-o",
      join(folder, "out"),
      "--overrides",
      join(folder, "o.json"),
    );
    expect(status).toBe(2);
    expect(stderr).toMatch(/o\.json: "renames" is not known/);
  });

  it("works for run, and changes nothing when extract applies it again", async () => {
    const inputs = [join(lampShops(), "pages")];
    const overrides = {
      version: 1,
      drop: ["height"],
      rename: [{ attribute: "weight", to: "mass" }],
      perSite: [{ attribute: "weight", differs: true }],
    };
    const folder = folderWith({ "o.json": JSON.stringify(overrides) });
    const [first, second, flag] = [
      join(folder, "first"),
      join(folder, "second"),
      ["--overrides", join(folder, "o.json")],
    ];
    const runs = [
      await sitefuse("run", ...inputs, "-o", first, ...flag),
      await sitefuse("extract", first, ...inputs, "-o", second, ...flag),
    ];
    for (const { status, stderr } of runs) expect([status, /overrides,/.test(stderr)]).toEqual([0, false]);
    const entities = csvRows(first, "entities.csv");
    expect(entities[0]).toHaveProperty("mass");
    expect(entities[0]).not.toHaveProperty("height");
    expect(csvRows(second, "entities.csv")).toEqual(entities);
  });
});

describe("the overrides file", () => {
  it.each([FIXTURE, FIXTURE_2])("prints as it was read", (fixture) => {
    const content = readFileSync(fixture, "utf8");
    expect(printOverrides(parseOverrides(`\ufeff${content.replaceAll("\n", "\r\n")}`, "o.json"))).toBe(content);
  });

  it("is the one that the manual shows", () => {
    const [, example] = /```json\n(.*?)```/s.exec(readFileSync(join(root, "docs/reference/overrides.md"), "utf8"));
    expect(Object.keys(parseOverrides(example, "overrides.md"))).toHaveLength(10);
  });

  it.each([
    ['{"version": 1,\n "drop": ["a",]}', "o.json: not valid JSON"],
    ["{}", '"version" is missing'],
    ['{"version": 3, "later": 1}', "format version 3 is newer"],
    [
      '{"version": 1, "rename": [{"attribute": "a", "to": "_entity"}]}',
      '"rename", entry 1, "to": must be a column name in lower snake case',
    ],
    ['{"version": 1, "link": [[{"site": "a", "page": "1"}]]}', '"link", entry 1: must have at least 2 records'],
    [
      '{"version": 1, "pin": [{"record": {"site": "a"}, "attribute": "b", "value": "c"}]}',
      '"record": "page" is missing',
    ],
  ])("is refused with the cause: %s", (content, cause) => {
    expect(() => parseOverrides(content, "o.json")).toThrow(cause);
  });
});
