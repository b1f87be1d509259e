import { describe, expect, it } from "vitest";
import { matched } from "../../../test/support/matched.ts";
import { groupBy, mean, range, share } from "../../core/collections.ts";
import { Random } from "../../generate/random.ts";
import { fuseValues } from "./fuse.ts";

/** Rows with the same place in their tables, or the same `_thing`, are one entity. */
async function fuse(tables, { lists = [], ...options } = {}) {
  const { sites, attributes } = matched(tables, lists);
  const records = Object.values(tables).flatMap((rows, site) =>
    rows.map((own, row) => ({ site, row, thing: own._thing ?? row })),
  );
  const entities = [...groupBy(records, ({ thing }) => thing)].map(([id, own]) => ({
    id,
    records: own.map(({ site, row }) => ({ site, row })),
  }));
  const fusion = await fuseValues(sites, attributes, entities, options);
  const cells = entities.map((_, entity) => fusion.cells.map((own) => own.get(entity)));
  const column = (name) => cells.map((row) => row[attributes.findIndex((attribute) => attribute.name === name)]);
  return { ...fusion, cells, column, perSite: attributes.filter((_, a) => fusion.perSite[a]).map(({ name }) => name) };
}

/** The cell for one entity, with a site for each value. */
const cellFor = async (name, values, options?) =>
  (await fuse(Object.fromEntries(values.map((value, i) => [`s${i}`, [{ [name]: value }]])), options)).column(name)[0];

describe("variants", () => {
  it.each([
    ["population", ["8,400,000", "8,398,748", "7,100,250"], "8398748"],
    ["revenue", ["96.31B", "96,312,450,000", "91,000,000,001"], "96312450000"],
    ["ratio", ["3.1", "3.14", "2.95"], "3.14"],
    ["height", ["41.3 in", "105 cm", "110 cm"], "105"],
    ["weight", ["270 lb", "122 kg", "118 kg"], "122"],
    ["weight", ["2.65 lb", "1.2 kg", "1.5 kg"], "1.2"],
    ["weight", ["4.4 lb", "2 kg", "3 kg"], "2"],
    ["weight", ["27.31 lb", "12 kg", "15 kg"], "12.39"],
    ["height", ["78.7 in", "2 m", "150 cm"], "200"],
    ["born", ["June 2010", "2010-06-14", "2011-01-02"], "2010-06-14"],
    ["author", ["Smith, J.", "John Smith", "Joan Smyth"], "John Smith"],
    ["street", ["Old Mill Rd", "Old Mill Road", "Old Hill Road"], "Old Mill Road"],
    ["name", ["CAFE MULLER", "Café Müller", "Cafe Miller"], "Café Müller"],
    ["blurb", ["A long walk thro…", "A long walk through fog", "A short one"], "A long walk through fog"],
  ])("of %s support each other, and the precise one is shown", async (name, values, value) => {
    expect(await cellFor(name, values.toReversed())).toMatchObject({ value, agree: 2, disagree: 1, basis: "accuracy" });
  });

  it.each([
    ["year", "2010", "2012"],
    ["price", "$20.00", "$19.99"],
    ["country", "Niger", "Nigeria"],
    ["route", "LAX JFK", "JFK LAX"],
    ["grade", "A+", "A-"],
  ])("of %s do not include %s and %s", async (name, a, b) => {
    expect(await cellFor(name, [a, a, b])).toMatchObject({ agree: 2, disagree: 1 });
  });

  it("include a part of a list, unless more sites end the list there", async () => {
    const lists = { lists: ["cast"] };
    expect(await cellFor("cast", ["Ada | Bo", "Cy | Bo | Ada", "Ada | Bo | Cy"], lists)).toMatchObject({
      value: "Cy | Bo | Ada",
      agree: 3,
    });
    expect(await cellFor("cast", ["Ada | Bo | Cy", "Ada | Bo", "Bo | Ada"], lists)).toMatchObject({
      value: "Ada | Bo",
      agree: 2,
    });
  });

  it("include words that sites use for each other throughout", async () => {
    const site = (home) => range(8).map((i) => ({ country: i < 5 ? home : `Land ${i}` }));
    expect((await fuse({ a: site("USA"), b: site("United States") })).column("country")[0]).toMatchObject({
      agree: 2,
      disagree: 0,
    });
  });

  it("include such words inside lists", async () => {
    const site = (home, dual) => range(8).map((i) => ({ country: i === 0 ? dual : i < 7 ? home : "Peru" }));
    const tables = { a: site("USA", "USA"), b: site("United States", "United States | Chile") };
    const { column, perSite } = await fuse(tables, { lists: ["country"] });
    expect(perSite).toEqual([]);
    expect(column("country").map(({ disagree }) => disagree)).toEqual(range(8).map(() => 0));
    expect(column("country")[0].value).toBe("United States | Chile");
  });

  it("are spelled out throughout a column, unless they are short for two things", async () => {
    const site = (text) => text.split(",").map((role) => ({ role }));
    const a = site("K,K,WB,WB,S,S,S,S,K,WB,S");
    const b = site("Keeper,Keeper,Wing Back,Wing Back,Striker,Striker,Sweeper,Sweeper");
    const cells = (await fuse({ a, b })).column("role");
    expect(cells[2]).toMatchObject({ value: "Wing Back", agree: 2 });
    expect(cells.slice(8).map(({ value }) => value)).toEqual(["Keeper", "Wing Back", "S"]);
  });

  it("never put another site's word on an entity that it does not list", async () => {
    const site = (seller, length) => range(length).map(() => ({ seller }));
    expect((await fuse({ a: site("Northmart", 5), b: site("Elm Stores", 6) })).column("seller")[5].value).toBe(
      "Elm Stores",
    );
  });

  it("leave out text among prices, and amounts in another currency", async () => {
    const shop = (price) => [{ price }, ...["$1", "$2", "$3", "$4"].map((other) => ({ price: other }))];
    const [cell] = (await fuse({ a: shop("Call us"), b: shop("€9"), c: shop("$10"), d: shop("$10") })).column("price");
    expect(cell).toMatchObject({ value: "10", unit: "$", agree: 2, disagree: 0 });
  });
});

const THINGS = 400;
const truth = (thing, attribute = "x") => `${attribute} ${thing} true`;

/** A site with this accuracy on x and y, or on each. */
function site(seed, x, y = x, coverage = 1) {
  const random = new Random("fusion", seed);
  const value = (thing, name, accuracy) =>
    !random.chance(coverage)
      ? ""
      : random.chance(accuracy)
        ? truth(thing, name)
        : `${name} ${thing} false ${random.below(30)}`;
  return range(THINGS).map((thing) => ({ x: value(thing, "x", x), y: value(thing, "y", y) }));
}

function copier(seed, source) {
  const [random, own] = [new Random("copier", seed), site(seed, 0.7)];
  return source.map((row, thing) => (random.chance(0.9) ? row : own[thing]));
}

const right = (fusion, name = "x") =>
  mean(fusion.column(name).map((cell, thing) => Number(cell.value === truth(thing, name))));

describe("accuracy", () => {
  it("is recovered for each site, and is unknown for a site that nobody checks", async () => {
    const given = [0.95, 0.85, 0.7, 0.55];
    const tables = Object.fromEntries(given.map((accuracy, i) => [`s${i}`, site(i, accuracy)]));
    const { accuracy } = await fuse({ ...tables, alone: [{ _thing: "other", x: "only here" }] });
    for (const [i, own] of given.entries()) expect(accuracy[i]).toBeCloseTo(own, 1);
    expect(accuracy[4]).toBeUndefined();
  });

  it("shows in typos, even between two sites", async () => {
    const trades = range(24).map((i) => ["Plumber", "Glazier", "Roofer"][i % 3]);
    const careless = trades.map((trade, i) => (i < 6 ? trade.slice(0, 3) + "qwxzjk"[i] + trade.slice(3) : trade));
    const { column, accuracy } = await fuse({
      a: careless.map((trade) => ({ trade })),
      b: trades.map((trade) => ({ trade })),
    });
    expect(column("trade").map(({ value }) => value)).toEqual(trades);
    expect(accuracy[1] - accuracy[0]).toBeGreaterThan(0.1);
  });

  it("goes by attribute where a site is good at one and bad at another", async () => {
    const fusion = await fuse({ a: site(1, 0.97, 0.4), b: site(2, 0.4, 0.97), c: site(3, 0.6) });
    expect(right(fusion, "x")).toBeGreaterThan(0.95);
    expect(right(fusion, "y")).toBeGreaterThan(0.95);
  });

  it("is not lent to a poor site by its copiers, even if they are the majority", async () => {
    const poor = site(1, 0.6);
    const copiers = { c1: copier(5, poor), c2: copier(6, poor), c3: copier(7, poor) };
    const fusion = await fuse({ poor, ...copiers, a: site(2, 0.9), b: site(3, 0.85), c: site(4, 0.8) });
    expect(right(fusion)).toBeGreaterThan(0.94);
    expect(fusion.accuracy[0]).toBeCloseTo(0.6, 1);
  });

  it("gives confidences that come true as often as they say", async () => {
    const fusion = await fuse(
      Object.fromEntries([0.9, 0.8, 0.7, 0.6, 0.6].map((own, i) => [`s${i}`, site(i, own, own, 0.5)])),
    );
    const cells = ["x", "y"].flatMap((name) =>
      fusion.column(name).flatMap((cell, thing) => (cell ? { ...cell, right: cell.value === truth(thing, name) } : [])),
    );
    for (const [low, high] of [
      [0, 0.7],
      [0.7, 0.95],
      [0.95, 1],
    ]) {
      const bin = cells.filter(({ confidence }) => confidence > low && confidence <= high);
      expect(bin.length).toBeGreaterThan(100);
      expect(Math.abs(share(bin, (cell) => cell.right) - mean(bin.map((cell) => cell.confidence)))).toBeLessThan(0.07);
    }
  });
});

describe("sites that are misled together", async () => {
  // Three careful sites share a feed. Five others often read a second value, which is the same for them all.
  const random = new Random("misled", 1);
  const things = range(150).map(() => ({ feedErrs: random.chance(0.06), misleads: random.chance(0.5) }));
  const careful = (seed) => {
    const own = site(seed, 0.98);
    return things.map(({ feedErrs }, at) => ({ x: feedErrs ? `x ${at} false` : truth(at), y: own[at].y }));
  };
  const hasty = (seed) => {
    const own = site(seed, 0.75);
    return things.map(({ misleads }, at) => ({
      x: misleads && random.chance(0.7) ? `x ${at} decoy` : own[at].x,
      y: own[at].y,
    }));
  };
  const fusion = await fuse(Object.fromEntries([...[1, 2, 3].map(careful), ...[4, 5, 6, 7, 8].map(hasty)].entries()));

  it("do not outvote the careful ones, and the confidence allows for them", () => {
    expect(right(fusion)).toBeGreaterThan(0.93);
    expect(Math.abs(mean(fusion.column("x").map(({ confidence }) => confidence)) - right(fusion))).toBeLessThan(0.05);
  });

  it("show as errors that coincide, and as votes that are worth less", () => {
    const [x, y] = fusion.model.attributes.map(({ reliability }) => reliability);
    expect(x.falseValues).toBeLessThan(y.falseValues / 2);
    expect(x.dispersion).toBeGreaterThan(1.4 * y.dispersion);
  });
});

describe("lists", () => {
  const WORDS = "Alder Birch Cedar Dunne Ellery Frost Garrow Hale Irwin Jessop Kerr Lovell".split(" ");
  const GIVEN = "Ada Bruno Cleo Dmitri Elsa Farid Greta".split(" ");
  const authors = (book) => range(1 + (book % 3)).map((n) => [GIVEN[(book + n) % 7], WORDS[(book + 5 * n) % 12]]);
  const plain = (people) => people.map((name) => name.join(" ")).join(", ");
  const turned = (mark) => (people) => people.map(([given, surname]) => `${surname}, ${given}`).join(mark);
  const seller = (spell) => range(36).map((book) => ({ by: spell(authors(book), book) }));

  it("are whole, though most sites give the first item only and one invents one", async () => {
    const { column, model } = await fuse({
      a: seller(plain),
      b: seller(turned("; ")),
      c: seller((people) => turned("")(people.slice(0, 1))),
      d: seller((people) => people[0][1].toUpperCase()),
      e: seller((people) => `${people[0][0][0]}. ${people[0][1]}`),
      f: seller((people, book) => turned("/ ")(book % 2 ? people : [...people, ["Zed", "Yardley"]])),
    });
    expect(column("by").map(({ value }) => value)).toEqual(
      range(36).map((book) =>
        expect.toBeOneOf([plain, turned("; "), turned("/ ")].map((spell) => spell(authors(book)))),
      ),
    );
    const { omission, accuracy } = model.attributes[0].reliability;
    expect(omission[2] - omission[0]).toBeGreaterThan(0.6);
    expect(accuracy[2] - accuracy[5]).toBeGreaterThan(0.3);
  });

  it.each([
    [["Kerr, Ada; Hale, Bruno", "Bruno Hale and Ada Kerr", "KERR, ADA HALE, BRUNO", "Kerr, AdaHale, B."], 4],
    [["Kerr, Ada", "Ada M. Kerr", "Kerr, A. (Editor)", "Kerr Ada"], 4],
    [["Kerr, Ada", "Ada Kerr", "Bruno Kerr"], 2],
    [["McCall, Ada", "Ada McCall", "MCCALL, ADA"], 3],
  ])("of people compare names as names: %j", async (values, agree) => {
    expect(await cellFor("by", values)).toMatchObject({ agree, disagree: values.length - agree });
  });

  it("keep two people of one surname", async () => {
    const values = ["Kerr, Ada", "Ada Kerr, Bruno Kerr", "Kerr, Ada; Kerr, Bruno"];
    expect((await cellFor("by", values)).value).toMatch(/Bruno/);
  });

  it("are found in a table's text, whatever parts the items", async () => {
    expect(await cellFor("tags", ["red; wool", "wool, red, warm", "warm/red/wool"])).toMatchObject({
      agree: 3,
      value: "wool, red, warm",
    });
  });
});

describe("categories", () => {
  const roles = (words, length = 12) => range(length).map((i) => ({ role: words[i % words.length] }));

  it("come out in one spelling where the linked records show them to be the same", async () => {
    const cells = (
      await fuse({
        a: roles(["Attack", "Goal"]),
        b: roles(["Forward", "Keeper"], 14),
        c: [...roles(["Attacker", "Keeper"]), { _thing: "own", role: "Attacker" }],
      })
    ).column("role");
    expect(new Set(cells.map(({ value }) => value))).toEqual(new Set(["Attacker", "Keeper"]));
    expect(cells[0]).toMatchObject({ agree: 3, disagree: 0 });
  });

  it("take no typo for a narrower word, however often one site makes it", async () => {
    const rows = roles(["Striker", "Keeper", "Winger"], 30);
    const careless = rows.map((row, i) => (i % 3 === 0 && i < 12 ? { role: "Strixker" } : row));
    const cells = (await fuse({ a: rows, b: rows, c: careless })).column("role");
    expect(cells[0]).toMatchObject({ value: "Striker", agree: 2, disagree: 1 });
  });

  it("agree where one site's are narrower, and the narrower is shown", async () => {
    const cells = (
      await fuse({
        a: roles(["Strings", "Strings", "Brass", "Brass"], 16),
        b: roles(["Violin", "Cello", "Horn", "Tuba"], 16),
      })
    ).column("role");
    expect(cells.slice(0, 4)).toMatchObject(
      ["Violin", "Cello", "Horn", "Tuba"].map((value) => ({ value, disagree: 0 })),
    );
  });
});

it("a shop's new records change no other entity's price", async () => {
  const shop = (size, markup) => range(size).map((i) => ({ price: `€${10 + 3 * i + markup}.00` }));
  const prices = async (size) =>
    (await fuse({ a: shop(12, 0), b: shop(size, 1) }))
      .column("price")
      .slice(0, 11)
      .map(({ value }) => value);
  expect(await prices(14)).toEqual(await prices(11));
});

it("correcting one column respells no other", async () => {
  const table = (spell, errs) =>
    range(40).map((i) => ({ title: spell(`the song ${i}`), year: `${1900 + i + (errs(i) ? 50 : 0)}` }));
  const titles = async (worse) =>
    (
      await fuse({
        a: table(
          (text) => text.replace("t", "T"),
          (i) => worse === "a" && i % 2,
        ),
        b: table(
          (text) => text.replace("s", "S"),
          (i) => worse === "b" && i % 2,
        ),
        c: table(
          () => "",
          () => false,
        ),
      })
    )
      .column("title")
      .map(({ value }) => value);
  expect(await titles("a")).toEqual(await titles("b"));
});

it("with the stored model, a few entities are fused as they were among all", async () => {
  const poor = site(1, 0.6);
  const tables = { poor, c1: copier(5, poor), c2: copier(6, poor), a: site(2, 0.9), b: site(3, 0.85) };
  const all = await fuse(tables);
  const few = Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.slice(0, 12)]));
  expect((await fuse(few, { model: JSON.parse(JSON.stringify(all.model)) })).cells).toEqual(all.cells.slice(0, 12));
  expect((await fuse(few)).cells).not.toEqual(all.cells.slice(0, 12));
});

describe("attributes that rightly differ", () => {
  const shop = (markup) => range(20).map((i) => ({ price: `$${100 + 7 * i + markup}.00`, weight: `${i + 1}.5 kg` }));
  const shops = { a: shop(9), b: shop(0), c: shop(4) };

  it("are recognised, show the median, and cost no site its accuracy", async () => {
    const { perSite, column, accuracy } = await fuse(shops);
    expect(perSite).toEqual(["price"]);
    expect(column("price")[0]).toMatchObject({ value: "104", basis: "typical" });
    expect(Math.min(...accuracy)).toBeGreaterThan(0.98);
  });

  it("do not include a price on which the sites agree, and can be declared either way", async () => {
    expect((await fuse({ a: shop(0), b: shop(0) })).perSite).toEqual([]);
    const perSite = new Map([
      [0, false],
      [1, true],
    ]);
    expect((await fuse(shops, { perSite })).perSite).toEqual(["weight"]);
  });
});

describe("fetch times", () => {
  /** A third of the players changed team in June. */
  const crawl = (_fetched, moved) =>
    range(60).map((i) => ({ _fetched, team: moved && i % 3 === 0 ? `New ${i}` : `Old ${i}`, home: `Town ${i}` }));

  it("let one fresh site outweigh two stale ones, which are not taken to be wrong", async () => {
    const { column, accuracy } = await fuse({
      a: crawl("2024-01-05", false),
      b: crawl("2024-02-01", false),
      c: crawl("2024-09-01", true),
    });
    expect(column("team")[0]).toMatchObject({ value: "New 0", basis: "latest" });
    expect(Math.min(...accuracy)).toBeGreaterThan(0.93);
  });

  it("do not excuse a careless site that was crawled a few hours after the others", async () => {
    const { column } = await fuse({
      a: crawl("2024-02-01", false),
      b: crawl("2024-02-01", false),
      c: crawl("2024-02-01T05:00Z", true),
    });
    expect(column("team")[0].value).toBe("Old 0");
  });

  it("do not help a site whose dissent is older, or was fetched with the rest", async () => {
    for (const fetched of ["2023-01-01", "2024-02-01T00:10:00Z"]) {
      const { column, accuracy } = await fuse({
        a: crawl("2024-02-01", false),
        b: crawl("2024-02-01", false),
        c: crawl(fetched, true),
      });
      expect(column("team")[0].value).toBe("Old 0");
      expect(accuracy[2] < 0.9).toBe(fetched > "2024");
    }
  });
});
