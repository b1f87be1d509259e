// Made-up tables of people and products, with the siblings that the real sets have too few of. They vary in size, in
// how careless they are, and in whether two siblings ever stand in one table.
import { range } from "../../src/core/collections.ts";
import { Random } from "../../src/generate/random.ts";
import { capitalised, word } from "../../src/generate/words.ts";
import { tableSite } from "../../src/io/tables/site.ts";
import type { SiteCase } from "./cases.ts";

type Thing = Record<string, string>;

interface Kind {
  make: (random: Random) => Thing;
  /** Each gives what a sibling has of its own. `first` is changed to suit, where it must be. */
  siblings: ((first: Thing, random: Random) => Thing)[];
  /** Each gives what another record of the same thing may say instead. */
  variations: ((thing: Thing, random: Random) => Thing)[];
  /** The same, for what only careless tables do. */
  errors: ((thing: Thing, random: Random) => Thing)[];
  /** The sets of columns that a table may have. */
  layouts: ((thing: Thing) => Thing)[];
}

const name = (random: Random): string => capitalised(word(random));
const common = (random: Random, purpose: string, size: number): string => name(new Random(purpose, random.below(size)));
const date = (random: Random): string => `${1940 + random.below(60)}-0${1 + random.below(9)}-${10 + random.below(19)}`;
const digits = (random: Random, length: number): string =>
  range(length)
    .map(() => 1 + random.below(9))
    .join("");
const street = (random: Random): string => `${1 + random.below(200)} ${common(random, "street", 60)} Road`;
const dearer = ({ price }: Thing, random: Random): string =>
  `$${Math.round(Number(price.slice(1)) * random.between(1.05, 1.5))}`;
const joined = (...parts: string[]): string => parts.filter(Boolean).join(" ");

function mistyped(text: string, random: Random): string {
  const at = 1 + random.below(text.length - 2);
  return text.slice(0, at) + random.pick(["", "e", text[at] + text[at]]) + text.slice(at + 1);
}

const PEOPLE: Kind = {
  make: (random) => ({
    given: common(random, "given", 150),
    family: name(random),
    born: date(random),
    street: street(random),
    town: common(random, "town", 8),
    phone: `555-${digits(random, 4)}`,
  }),
  siblings: [
    (_, random) => ({ given: name(random), born: date(random) }),
    (_, random) => ({ given: name(random) }),
    (_, random) => ({ given: name(random), family: name(random), born: date(random) }),
    (first) => ({ given: `${first.given.replace(/[aeo]$/, "")}${first.given.endsWith("a") ? "o" : "a"}` }),
    (first, random) => {
      const [own, other] = random.pick([
        ["Sr.", "Jr."],
        ["II", "III"],
        ["Jr", "III"],
      ]);
      first.suffix = own;
      return { suffix: other, born: date(random) };
    },
  ],
  variations: [
    ({ given }) => ({ given: `${given[0]}.` }),
    ({ given }, random) => ({ given: `${given} ${name(random)}` }),
    (_, random) => ({ street: street(random) }),
    (_, random) => ({ phone: `555-${digits(random, 4)}` }),
    ({ family }, random) => ({ family: mistyped(family, random) }),
  ],
  errors: [(_, random) => ({ born: date(random) }), (_, random) => ({ town: name(random) })],
  layouts: [
    ({ given, family, suffix, street, town, phone }) => ({ name: joined(given, family, suffix), street, town, phone }),
    ({ given, family, suffix, born, street, town }) => ({ name: joined(given, family, suffix), born, street, town }),
    ({ given, family, suffix, born, street, town, phone }) => ({
      given_name: given,
      surname: joined(family, suffix),
      born,
      street,
      town,
      phone,
    }),
  ],
};

const PRODUCTS: Kind = {
  make: (random) => ({
    brand: common(random, "brand", 8),
    line: name(random),
    kind: random.pick(["Phone", "Lamp", "Camera", "Kettle"]),
    model: String(2 + random.below(30)),
    size: `${32 << random.below(3)}GB`,
    colour: random.pick(["Black", "Red"]),
    code: `${word(random, 1).toUpperCase()}${digits(random, 4)}`,
    price: `$${40 + random.below(900)}`,
    weight: `${100 + random.below(900)} g`,
  }),
  siblings: [
    (first, random) => ({ size: "512GB", price: dearer(first, random) }),
    (first, random) => ({ model: String(Number(first.model) + 1), price: dearer(first, random) }),
    (first) => ({ model: String(Number(first.model) + 1) }),
    () => ({ colour: "Silver" }),
    (first, random) => ({ edition: random.pick(["Pro", "Plus", "Max"]), price: dearer(first, random) }),
    (_, random) => ({ edition: random.pick(["Mini", "Lite"]) }),
    (first, random) => ({ edition: name(random), price: dearer(first, random) }),
  ],
  variations: [
    (_, random) => ({ note: random.pick(["New", "Unlocked", "with Case", "Official"]) }),
    ({ line }, random) => ({ line: mistyped(line, random) }),
  ],
  errors: [(thing, random) => ({ price: dearer(thing, random) }), () => ({ kind: "" })],
  layouts: [
    ({ brand, line, kind, model, edition, size, colour, note, price }) => ({
      name: joined(brand, line, kind, model, edition, size, colour, note),
      brand,
      price,
    }),
    ({ brand, line, code, model, edition, size, colour, note, price, weight }) => ({
      title: joined(line, code, model, edition, size, colour, note),
      brand,
      price,
      weight,
    }),
    ({ brand, line, kind, model, edition, size, colour, note, price }) => ({
      name: joined(line, kind, model, edition, note),
      brand,
      size,
      colour,
      price,
    }),
  ],
};

export function familyCases(cases: number): SiteCase[] {
  return range(cases).map((seed) => {
    const random = new Random("families", seed);
    const kind = seed % 2 ? PEOPLE : PRODUCTS;
    const [size, varied, related] = [
      [8, 15, 40, 100],
      [0, 0.04, 0.1, 0.3],
      [0.05, 0.15, 0.3],
    ].map((own) => random.pick(own));
    const [layout, together, careless] = [random.pick(kind.layouts), random.pick([0, 0, 0.4]), random.chance(0.3)];
    const siblings = random.chance(0.5) ? kind.siblings : [random.pick(kind.siblings)];
    const changes = careless ? [...kind.variations, ...kind.errors] : kind.variations;
    const tables: { entity: string; row: Thing }[][] = [[], []];
    const add = (site: number, entity: string, thing: Thing): void => {
      const change = site === 1 && random.chance(varied) ? random.pick(changes)(thing, random) : {};
      tables[site].push({ entity, row: layout({ ...thing, ...change }) });
    };
    for (const at of range(size)) {
      const first = kind.make(random);
      const sibling = random.chance(related) ? { ...random.pick(siblings)(first, random) } : undefined;
      const both = sibling && random.chance(together);
      const holders = sibling && !both ? [0] : random.pick([[0, 1], [0, 1], [0, 1], [0], [1]]);
      for (const site of holders) add(site, `${at}`, first);
      if (sibling) for (const site of both ? holders : [1]) add(site, `${at} sibling`, { ...first, ...sibling });
    }
    const shuffled = tables.map((table) => random.shuffled(table));
    const header = Object.keys(layout(kind.make(random)));
    return {
      domain: "made-up",
      sites: shuffled.map((table, site) =>
        tableSite(`site${site}`, { header, rows: table.map(({ row }) => Object.values(row)) }),
      ),
      answerFor: ({ site, row }) => ({
        site: `site${site}`,
        page: `${row + 1}`,
        entity: shuffled[site][row].entity,
        values: {},
      }),
    };
  });
}
