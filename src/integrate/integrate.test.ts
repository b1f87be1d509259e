import { describe, expect, test } from "vitest";
import { membersOf, siteOf } from "../../test/support/sites.ts";
import { range } from "../core/collections.ts";
import { PRESETS } from "../generate/presets.ts";
import { generateSite } from "../generate/sites.ts";
import { parseSpec, type SpecInput } from "../generate/spec.ts";
import type { Site } from "../wrapper/site.ts";
import { integrate } from "./integrate.ts";

const GIVEN = ["Ada", "Bruno", "Chidi", "Dana", "Emre", "Fumiko", "Goran", "Hana"];
const FAMILY = ["Okafor", "Lindqvist", "Marchetti", "Tanaka", "Whitlock", "Duarte", "Novak", "Reyes", "Kowal"];
const rows = range(40);
const person = (i: number) => `${GIVEN[i % 8]} ${FAMILY[i % 9]}`;
const people = rows.map(person);
/** Repeatable numbers from `low` to `high` that follow no order. */
const scattered = (salt: number, low: number, high: number) =>
  rows.map((i) => Math.round(low + (high - low) * (Math.abs(Math.sin(salt * 91 + i * 12.9898) * 43758.5) % 1)));
const groups = async (sites: Site[]) => Object.values(membersOf(await integrate(sites)));

function generated(input: SpecInput): Site[] {
  const spec = parseSpec(input);
  return range(spec.sites).map((at) => {
    const { name, records } = generateSite(spec, at);
    const columns = spec.attributes.map(
      ({ name }, a) => [`_${name}`, records.map(({ printed }) => printed[a])] as const,
    );
    return siteOf(name, Object.fromEntries(at % 2 ? columns : columns.toReversed()));
  });
}

describe("with records in common", () => {
  test.each([
    ["finance", { ...PRESETS.finance, sites: 5, pages: 25, error: 0.05 }],
    ["players", { ...PRESETS.players, sites: 5, pages: 40, error: 0.05 }],
    ["figure8", { ...PRESETS.figure8, sites: 30, pages: 30, overlap: 0.7, noise: 0.05 }],
  ])("unlabelled %s columns all find each other", async (_, spec) => {
    const found = await groups(generated(spec));
    expect(found.map((fields) => [...new Set(fields)].join()).sort()).toEqual(
      spec.attributes.map(({ name }) => `_${name}`).sort(),
    );
  });

  test("numbers that are close only as any two would be do not match", async () => {
    const sites = [1, 2].map((salt) => siteOf(`site${salt}`, { _name: people, _number: scattered(salt, 190, 210) }));
    expect(await groups(sites)).toEqual([["_name", "_name"]]);
  });

  test("values that predict each other match", async () => {
    const country = scattered(1, 0, 3);
    const spelled = (spellings: string[]) => country.map((at) => spellings[at]);
    expect(
      await groups([
        siteOf("a", { _name: people, _short: spelled(["USA", "UK", "NZ", "RSA"]) }),
        siteOf("b", {
          _name: people,
          _long: spelled(["United States", "United Kingdom", "New Zealand", "South Africa"]),
        }),
      ]),
    ).toContainEqual(["_short", "_long"]);
  });

  test("bare numbers take the unit that fits the other site's", async () => {
    const pounds = scattered(1, 160, 280);
    const { attributes } = await integrate([
      siteOf("a", { _name: people, _bare: pounds }),
      siteOf("b", { _name: people, Weight: pounds.map((weight) => `${Math.round(weight * 0.4536)} kg`) }),
    ]);
    expect(attributes[1]).toMatchObject({ name: "weight", type: "weight", unit: "kg" });
    expect(Number(attributes[1].members[0].normals[0]?.value)).toBeCloseTo(pounds[0] * 0.4536, 0);
  });

  test("what a site says twice is one column", async () => {
    const heights = scattered(1, 150, 210);
    const twice = {
      _name: people,
      _title: people.map((name) => `${name} - Profile`),
      _cm: heights.map((cm) => `${cm} cm`),
      _in: heights.map((cm) => `${Math.round(cm / 2.54)} in`),
    };
    const found = await groups([
      siteOf("a", twice),
      siteOf("b", twice),
      siteOf("c", { _name: people, _cm: twice._cm }),
    ]);
    expect(found).toEqual([
      ["_name", "_name", "_name"],
      ["_cm", "_cm", "_cm"],
    ]);
  });

  test("headers keep apart two columns that one site fills alike", async () => {
    const planned = scattered(1, 100, 900);
    const actual = planned.map((minutes, i) => minutes + (i % 7));
    const found = await groups([
      siteOf("a", { name: people, planned, actual }),
      siteOf("b", { name: people, actual: planned, planned }),
      siteOf("c", { name: people, planned, actual }),
    ]);
    expect(found.map((fields) => new Set(fields).size)).toEqual([1, 1, 1]);
  });
});

describe("with no record in common", () => {
  const half = (from: number, columns: Record<string, (string | number)[]>) =>
    siteOf(
      `from${from}`,
      Object.fromEntries(Object.entries(columns).map(([name, all]) => [name, all.slice(from, from + 20)])),
    );
  const dates = scattered(3, 1950, 2000).map((year) => `${year}-03-04`);
  const [weights, caps, goals] = [
    scattered(4, 60, 90).map((kg) => `${kg} kg`),
    scattered(5, 1, 90),
    scattered(6, 1, 90),
  ];

  test("labels match, in another spelling too", async () => {
    const found = await groups([
      half(0, { Name: people, Caps: caps, "Goals scored": goals }),
      half(20, { Title: people, Goals: goals, CAPS: caps }),
    ]);
    expect(found.sort()).toEqual([
      ["Caps", "CAPS"],
      ["Goals scored", "Goals"],
      ["Name", "Title"],
    ]);
  });

  test("types match across languages, but one of several like numbers is not guessed", async () => {
    const found = await groups([
      half(0, { Born: dates, Weight: weights, Caps: caps, Goals: goals }),
      half(20, { Maalit: goals, Ottelut: caps, Paino: weights, Syntynyt: dates }),
    ]);
    expect(found.sort()).toEqual([
      ["Born", "Syntynyt"],
      ["Weight", "Paino"],
    ]);
  });

  test("concepts match like numbers across languages", async () => {
    const found = await groups([half(0, { Caps: caps, Goals: goals }), half(20, { Tore: goals, Spiele: caps })]);
    expect(found.sort()).toEqual([
      ["Caps", "Spiele"],
      ["Goals", "Tore"],
    ]);
  });

  test("one header matches, however the tables spell its values", async () => {
    const lengths = { a: caps.map((n) => `${n}m 10sec`), b: caps.map((n) => n * 60_000) };
    const found = await groups(Object.entries(lengths).map(([site, length]) => siteOf(site, { name: people, length })));
    expect(found).toContainEqual(["length", "length"]);
  });

  test("a site that matches nothing is named in a warning", async () => {
    const { attributes, warnings } = await integrate([half(0, { Born: dates }), half(20, { Weight: weights })]);
    expect(attributes).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(/^from0: no field/), expect.stringMatching(/^from20: no field/)]);
  });
});

describe("the columns", () => {
  test("start with the name, then the widest, and are named by their values where no label is", async () => {
    const shared = { _price: scattered(1, 5, 500).map((price) => `$${price}`), _name: people };
    const year = scattered(2, 1950, 2020);
    const sites = [
      siteOf("a", { _year: year, ...shared }),
      siteOf("b", { _year: year, ...shared }),
      siteOf("c", shared),
    ];
    expect(Object.keys(membersOf(await integrate(sites)))).toEqual(["name", "price", "year"]);
  });

  test("take the fuller label where two would have one name", async () => {
    const [water, power] = [scattered(1, 0, 100), scattered(2, 0, 100)];
    const short = siteOf("a", { Name: people, Urban: water, "urban:": power });
    const full = siteOf("b", { Name: people, "Water, urban": water, "Power, urban": power });
    expect(Object.keys(membersOf(await integrate([short, full])))).toEqual(["name", "water_urban", "power_urban"]);
  });

  test("of one site are all its fields", async () => {
    expect(membersOf(await integrate([siteOf("a", { Name: people, "Shirt no": rows })]))).toEqual({
      name: ["Name"],
      shirt_no: ["Shirt no"],
    });
  });

  test("of an earlier run stay as they were, whatever the new values suggest", async () => {
    const members = [
      { site: "a", field: "_x" },
      { site: "gone", field: "_x" },
    ];
    const fixed = [{ name: "code", type: "text" as const, list: false, labels: [], cohesion: 0.7, members }];
    const { attributes } = await integrate([siteOf("a", { Name: ["Ada", "Bo"], _x: ["1.50", "2"] })], { fixed });
    expect(attributes).toMatchObject([
      { name: "code", type: "text", members: [{ field: 1, normals: [{ value: "1.50" }, { value: "2" }] }] },
    ]);
  });
});

test("sites with no records, no fields or only empty cells do no harm", async () => {
  const full = { Name: people, Caps: scattered(1, 1, 90) };
  const odd = [
    siteOf("none", { Name: [] }),
    siteOf("blank", { Name: ["", "N/A"] }),
    { ...siteOf("bare", full), fields: [] },
  ];
  for (const matcher of ["closest-pairs", "naive", "split-and-merge"] as const) {
    const found = await integrate([...odd, siteOf("a", full), siteOf("b", full)], { matcher });
    expect(membersOf(found)).toEqual({ name: ["Name", "Name"], caps: ["Caps", "Caps"] });
  }
});
