import { describe, expect, test } from "vitest";
import { madeUpTables, trueErrorRate } from "../../../fit/damaged/tables.ts";
import { fieldsOf, type Maker, maker } from "../../../test/support/damaged.ts";
import { range, share } from "../../core/collections.ts";
import type { SchemaField } from "../../core/schema.ts";
import type { Repair } from "./model.ts";
import { proposeSchema } from "./propose/propose.ts";
import { applyPlan, learnPlan, repairTable } from "./repair.ts";

describe("the WADaR paper", () => {
  test("Figure 1: four attributes in one cell", async () => {
    const rows = [
      [
        "Lawrence of Arabia (re-release)",
        "Director: David Lean Genre(s): Adventure,Biography,Drama,War Rating: PG Runtime: 216 min",
      ],
      [
        "Schindler's List",
        "Director: Steven Spielberg Genre(s): Biography,Drama,History,War Rating: R Runtime: 195 min",
      ],
      [
        "Le cercle rouge (re-release)",
        "Director: Jean-Pierre Melville Genre(s): Drama,Thriller,Crime Rating: Not Rated Runtime: 140 min",
      ],
    ];
    const fields = fieldsOf("title director:person genres rating duration:duration", {
      genres: { examples: ["Drama", "War"], multiple: true },
      rating: { examples: ["PG", "R"] },
    });
    const result = await repairTable({ header: ["attribute_1", "attribute_2"], rows }, { fields });
    expect(result.rows).toEqual([
      [rows[0][0], "David Lean", "Adventure | Biography | Drama | War", "PG", "216 min"],
      [rows[1][0], "Steven Spielberg", "Biography | Drama | History | War", "R", "195 min"],
      [rows[2][0], "Jean-Pierre Melville", "Drama | Thriller | Crime", "Not Rated", "140 min"],
    ]);
    expect(result.fields.map(({ kind }) => kind)).toEqual(["column", "xpath", "xpath", "xpath", "xpath"]);
    expect(result.sequences[0].fields).toEqual([1, 2, 3, 4]);
  });

  const header = ["phone", "postcode", "state", "street_address"];
  const shop = (phone: string, place: string, street: string) => [phone, place, place, street];
  const rows = [
    shop("619-234-1802", "San Diego, CA 92101", "471 Horton Plaza,"),
    shop("408-275-8827", "San Jose, CA 95112", "115 East San Carlos,"),
  ];
  const fields = fieldsOf("phone:phone street:street_address locality:city state:region postcode:postcode");

  test("Figure 4: glued, duplicated and with stray text", async () => {
    expect((await repairTable({ header, rows }, { fields })).rows).toEqual([
      ["619-234-1802", "471 Horton Plaza", "San Diego", "CA", "92101"],
      ["408-275-8827", "115 East San Carlos", "San Jose", "CA", "95112"],
    ]);
  });

  test("the expression finds Greenbrae, which the recogniser misses", async () => {
    const own = fields.map((field) =>
      field.name === "locality" ? { ...field, type: "text", examples: ["San Diego", "San Jose"] } : field,
    );
    const table = { header, rows: [...rows, shop("415-555-0101", "Greenbrae, CA 94904", "3 Quay Road,")] };
    const result = await repairTable(table, { fields: own }, { annotatedRows: 3 });
    expect(result.rows[2][2]).toBe("Greenbrae");
    expect(result.annotated[2].annotations).toContainEqual({ column: 1, start: 0, end: 9, field: 2, confidence: 0 });
    expect(result.fields[2].kind).toBe("xpath");
  });
});

const joined = (parts: string[], between: string) => parts.filter(Boolean).join(between);
const shifted = (cells: string[], width: number) => range(width).map((at) => cells.filter(Boolean)[at] ?? "");
const labelled = (label: string, value: string) => value && `${label}${value}`;

type Damage = [
  fault: string,
  fields: SchemaField[],
  truth: (make: Maker) => string[],
  damage: (values: string[], make: Maker) => string[],
];

const DAMAGE: Damage[] = [
  [
    "glued by separators, with names that no recogniser knows",
    fieldsOf("title venue:organisation date:date price:money"),
    (m) => [m.title(), m.company(), m.date(), m.maybe(80, `£${m.between(5, 60)}`)],
    ([title, venue, date, price]) => [`${title} @ ${venue} - ${date}${labelled(" - from ", price)}`],
  ],
  [
    "glued without spaces",
    fieldsOf("title date:date city:city price:money"),
    (m) => [m.title(), m.date(), m.city(), `£${m.between(5, 160)}`],
    (values) => [values.join("")],
  ],
  [
    "shifted where a value is missing",
    fieldsOf("title author:person published:date price:money"),
    (m) => [m.title(), m.maybe(75, m.person()), m.maybe(75, m.date()), `$${m.between(4, 90)}.99`],
    (values) => shifted(values, 4),
  ],
  [
    "cut apart at every space",
    fieldsOf("name:person email:email joined:date"),
    (m) => [m.person(), m.maybe(80, m.email()), m.date()],
    (values) => shifted(values.join(" ").split(" "), 8),
  ],
  [
    "exchanged in some rows",
    fieldsOf("name:person phone:phone email:email"),
    (m) => [m.person(), m.phone(), m.email()],
    ([name, phone, email], m) => (m.maybe(25, "x") ? [name, email, phone] : [name, phone, email]),
  ],
  [
    "said twice",
    fieldsOf("name price:money"),
    (m) => [m.title(), `$${m.between(5, 300)}.00`],
    ([name, price]) => [`${name} ${name}`, price + price],
  ],
  [
    "among stray text and unwanted columns",
    fieldsOf("title price:money rating:number"),
    (m) => [m.title(), `${m.between(5, 40)},99 €`, m.maybe(80, `${m.between(1, 4)}.${m.between(0, 9)}`)],
    ([title, price, rating], m) => [
      `${m.between(1, 9999)}`,
      `${m.maybe(25, "NEW ")}${title} | Shop.example`,
      `Price: ${price} incl. VAT${m.maybe(30, " Add to cart")}`,
      rating && `${rating} out of 5 (${m.between(1, 900)} reviews)`,
    ],
  ],
  [
    "of one type, told apart by their words",
    fieldsOf("bedrooms:number bathrooms:number phone:phone fax:phone"),
    (m) => [
      m.maybe(85, `${m.between(2, 6)}`),
      m.maybe(85, `${m.between(2, 3)}`),
      m.maybe(85, m.phone()),
      m.maybe(40, m.phone()),
    ],
    ([beds, baths, phone, fax]) => [
      joined([beds && `${beds} beds`, baths && `${baths} baths`], " "),
      joined([labelled("Tel: ", phone), labelled("Fax: ", fax)], " "),
    ],
  ],
  [
    "labelled, in any order",
    fieldsOf("colour size brand"),
    (m) => [m.maybe(90, m.pick("Red,Navy blue,Off-white")), m.maybe(80, m.pick("S,XL,42,One size")), m.word()],
    ([colour, size, brand], m) => [
      joined(
        [labelled("Colour: ", colour), labelled("Size: ", size), `Brand: ${brand}`].sort(() => m.between(0, 1) - 0.5),
        "; ",
      ),
    ],
  ],
  [
    "in a German address",
    fieldsOf("street:street_address postcode:postcode city:city phone:phone"),
    (m) => [
      `${m.pick(`${m.word()}straße,Am ${m.word()}`)} ${m.between(1, 120)}`,
      `${m.between(10000, 99999)}`,
      m.pick(`Berlin,Bad ${m.word()},${m.word()}`),
      m.maybe(80, `030 ${m.between(1e6, 9e6)}`),
    ],
    ([street, postcode, city, phone]) => [`${street} ${postcode} ${city}${labelled(" Tel. ", phone)}`],
  ],
  [
    "on the lines of one cell",
    fieldsOf("name:person street:street_address city:city postcode:postcode"),
    (m) => [m.person(), m.street(), m.city(), m.maybe(90, `LS${m.between(1, 20)} ${m.between(1, 9)}AB`)],
    (values) => [joined(values, "\n")],
  ],
  [
    "run together, with an e-mail address that ends in the next label",
    fieldsOf("name:person role email:email phone:phone"),
    (m) => [m.person(), m.pick("Lecturer,Lab Manager,Head of School"), m.email(), m.maybe(70, m.phone())],
    ([name, role, email, phone]) => [`${name}${role}Email: ${email}${labelled("Phone: ", phone)}`],
  ],
  [
    "in quotes",
    fieldsOf("seller rating:number"),
    (m) => [`${m.word()}_${m.between(1, 99)}`.toLowerCase(), m.maybe(80, `${m.between(1, 4)}.${m.between(0, 9)}`)],
    ([seller, rating]) => [`{'seller': '${seller}', 'rating': ${rating || "None"}}`],
  ],
  [
    "known only by their fields' names",
    fieldsOf("sku name strength"),
    (m) => [`HX-${m.between(100, 999)}`, m.word(), `${m.between(1, 500)} ${m.pick("mg,IU")}`],
    (values) => [values.join(" ")],
  ],
  [
    "ranks, names with a constant first word, or words that take turns after a unit",
    fieldsOf("rank:number name age:duration sex"),
    (m) => [`${m.between(1, 300)}`, `Sir ${m.word()}`, `${m.between(2, 12)} years`, m.pick("male,female")],
    ([rank, name, age, sex]) => [`${rank}. Sponsored`, `${name}!`, `${age} ${sex}`],
  ],
  [
    "before a colon, and before a row of dots",
    fieldsOf("code title fee:money"),
    (m) => [`${m.pick("CS,MATH")} ${m.between(100, 499)}`, `${m.word()} ${m.word()}`, `${m.between(5, 90)}.50`],
    ([code, title, fee]) => [`${code}: ${title} ..... ${fee}`],
  ],
  [
    "in lists",
    fieldsOf("authors:person tags code", {
      authors: { multiple: true },
      tags: { multiple: true, examples: ["Vegan"] },
      code: { pattern: "^[A-Z]{2}-\\d+$" },
    }),
    (m) => [
      joined([m.person(), m.maybe(50, m.person())], " | "),
      joined([m.pick("Vegan,Low fat"), m.maybe(50, "Quick")], " | "),
      `QX-${m.between(1, 9999)}`,
    ],
    ([authors, tags, code]) => [
      `by ${authors.replace(" | ", " and ")} ref ${code}`,
      `Tags: ${tags.replace(" | ", "; ")}`,
    ],
  ],
];

function damaged([, fields, truthOf, damage]: Damage, size: number, seed: number) {
  const make = maker(seed);
  const truth = range(size).map(() => truthOf(make));
  const rows = truth.map((values) => damage(values, make));
  return { fields, truth, table: { header: rows[0].map((_, at) => `c${at + 1}`), rows } };
}

describe("values that are", () => {
  test.each(DAMAGE.map((damage) => [damage[0], damage] as const))(
    "%s are repaired, also in rows not seen",
    async (_, damage) => {
      const { fields, table } = damaged(damage, 80, 7);
      const unseen = damaged(damage, 100, 4242);
      const { rows } = await applyPlan(unseen.table, await learnPlan(table, { fields }));
      const wrong = rows.filter((cells, row) => cells.join("\t") !== unseen.truth[row].join("\t"));
      expect(wrong.slice(3), JSON.stringify(wrong)).toEqual([]);
    },
  );
});

test.each(["mail lower", "mail careless", "staff lower", "staff layouts", "events layouts", "shops glued"])(
  "holds on text in one case, on mixed layouts and with a field that is not there: %s",
  async (name) => {
    const [made] = madeUpTables(50, 3).filter(({ domain, damage }) => `${domain} ${damage}` === name);
    const { rows, fields } = await repairTable(made.table, made.schema);
    for (const [field, { errorRate }] of fields.entries()) {
      expect(trueErrorRate(rows, made, field)).toBeLessThan(0.15);
      expect(Math.abs(errorRate - trueErrorRate(rows, made, field))).toBeLessThan(0.15);
    }
  },
);

describe("the result", () => {
  const { fields, table } = damaged(DAMAGE[0], 60, 3);

  test("gives a reason for every cell that an edited expression gets wrong, and estimates their share", async () => {
    const plan = await learnPlan(table, { fields });
    const result = await applyPlan(table, plan, {
      expressions: { title: 'c1 | before " - "', date: "c1 | /\\d+ May \\d+/" },
    });
    const of = (field: number) => result.problems.filter((problem) => problem.field === field);
    expect(new Set(of(0).map(({ kind }) => kind))).toEqual(new Set(["crossing"]));
    expect(of(0)[0].reason).toMatch(/crosses ".+", which is the row's venue/);
    expect(of(2)[0]).toMatchObject({ kind: "unmatched", reason: expect.stringMatching(/holds "\d+ \w+ \d{4}"/) });
    const wrong = share(table.rows, ([cell]) => !cell.includes(" May "));
    expect(result.fields[2].failed / 60).toBeCloseTo(wrong, 3);
    expect(result.fields[2].errorRate).toBeCloseTo(wrong, 1);
    expect(result.fields[0].errorRate).toBeGreaterThan(0.9);
    const before = ({ fields }: Repair) => fields.map(({ errorRateBefore }) => errorRateBefore);
    expect(before(result)).toEqual(before(await applyPlan(table, plan)));
    expect(of(3).map(({ row }) => row)).toEqual(range(60).filter((row) => !table.rows[row][0].includes("£")));
  });

  test("is never less fit than the input", async () => {
    const clean = { header: ["phone"], rows: range(30).map(() => [maker(5).phone()]) };
    const plan = await learnPlan(clean, { fields: fieldsOf("phone:phone") });
    const harmful = { ...plan, expressions: [[{ columns: ["phone"], steps: [{ before: ")" }] }]] };
    expect(await applyPlan(clean, harmful)).toMatchObject({ rows: clean.rows, fitness: { before: 30, after: 30 } });
  });

  test("lists values where no pattern can find them", async () => {
    const make = maker(9);
    const truth = range(80).map(() => make.pick("red,green,blue,grey"));
    const filler = () =>
      range(make.between(1, 5))
        .map(() => make.word().toLowerCase())
        .join(" ");
    const rows = truth.map((colour) => [`${filler()} ${colour} ${filler()}`]);
    const find = (text: string) =>
      [...text.matchAll(/\b(?:red|green|blue|grey)\b/g)].map((m) => ({
        start: m.index,
        end: m.index + m[0].length,
        confidence: 0.9,
      }));
    const result = await repairTable(
      { header: ["a"], rows },
      { fields: fieldsOf("shade:colour") },
      { recognisers: [{ type: "colour", find }] },
    );
    expect(result.rows.flat()).toEqual(truth);
    expect(result.fields[0].kind).toBe("values");
  });

  test("leaves a field empty if the table has nothing like it", async () => {
    const result = await repairTable(table, { fields: [...fields, { name: "mail", type: "email" }] });
    expect(result.fields[4]).toMatchObject({ kind: "none", filled: 0, evidence: "none" });
  });

  test("comes even for a pattern that would make a backtracking engine hang", async () => {
    const rows = range(20).map((row) => [`${"a".repeat(200)}! code aa${"a".repeat(row % 3)}b`]);
    const result = await repairTable(
      { header: ["a"], rows },
      { fields: fieldsOf("code", { code: { pattern: "(a+)+b" } }) },
    );
    expect(result.rows[1]).toEqual(["aaab"]);
  });

  test("keeps the whole of a cell too long to analyse", async () => {
    const make = maker(2);
    const texts = range(6).map((row) =>
      range(row === 0 ? 100_000 : 200)
        .map(() => make.word().toLowerCase())
        .join(" "),
    );
    const result = await repairTable(
      { header: ["a"], rows: texts.map((text) => [`Summary: ${text}`]) },
      { fields: fieldsOf("summary") },
    );
    expect(result.rows.flat().every((text, row) => text === texts[row])).toBe(true);
    expect(result.problems).toEqual([]);
  });
});

test("a proposed schema has a typed field for each part of a cell", async () => {
  const make = maker(6);
  const rows = range(60).map(() => [
    make.title(),
    `${make.street()}, ${make.city()}, ${make.pick("CA,TX,OR")} ${make.between(10000, 99999)}`,
    `Opened: ${make.date()} Owner: ${make.person()} Kind: ${joined([make.pick("Bar,Cafe"), make.maybe(60, "Bakery")], ", ")}`,
  ]);
  const { fields } = await proposeSchema({ header: ["name", "c2", "c3"], rows });
  expect(fields.map(({ name, type }) => `${name}:${type}`).join(" ")).toBe(
    "name:text street_address:street_address city:city region:region postcode:postcode opened:date owner:person kind:text",
  );
  expect(fields[7].multiple).toBe(true);
});

test("a proposal parts cells at the template's words, and loses no column", async () => {
  const make = maker(3);
  const truth = range(60).map(() => [
    `${make.between(1, 200)}`,
    `${make.word()} ${make.word()}`,
    `${make.word()} Ltd`,
    `${make.between(2, 900)}`,
    `${make.between(400, 999)} €`,
  ]);
  const rows = truth.map(([rank, title, firm, votes, rent]) => [
    `${rank} ${title} at ${firm}`,
    `${votes} votes`,
    `${rent} CC /mois`,
  ]);
  const table = { header: ["c1", "c2", "c3"], rows };
  const schema = await proposeSchema(table);
  expect(schema.fields.map(({ name }) => name)).toContain("votes");
  expect((await repairTable(table, schema)).rows).toEqual(truth);
});
