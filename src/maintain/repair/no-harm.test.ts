import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fieldsOf, type Maker, maker } from "../../../test/support/damaged.ts";
import { range } from "../../core/collections.ts";
import type { SchemaField } from "../../core/schema.ts";
import { proposeSchema } from "./propose/propose.ts";
import { applyPlan, learnPlan, repairTable } from "./repair.ts";

const oneOf = (m: Maker, ...texts: string[]) => texts[m.between(0, texts.length - 1)];
const amount = (m: Maker) => `${m.between(1, 900)}.${m.between(10, 99)}`;
const some = (m: Maker, item: () => string) => [...new Set(range(m.between(1, 3)).map(item))].join(" | ");

const CLEAN: Record<string, (m: Maker) => string> = {
  title: (m) =>
    oneOf(m, m.title(), `Star Wars: ${m.word()}`, `${m.word()} (${m.between(1990, 2020)})`, m.person(), "TOP GUN"),
  model: (m) => `${m.word()} ${m.between(2, 15)}`,
  notes: (m) => `${m.title()}, seen in ${m.city()}.\n\nCall ${m.word()} - ${m.word()}.`,
  location: (m) => `${m.word()}, ${m.pick("North,South")} Side`,
  topics: (m) => some(m, () => oneOf(m, "Food", "Music", "Craft", "Rhythm and Blues", "Rock, Pop", "In\\|Out")),
  sku: (m) => `${m.pick("AB,HX")}-${m.between(100, 999)}/${m.pick("x,y")}`,
  "count:number": (m) =>
    oneOf(m, `${m.between(1, 99)}`, `-${amount(m)}`, `${amount(m)}M`, "1.5e10", "<5", "12%", "N/A"),
  "amount:money": (m) =>
    oneOf(
      m,
      `$${amount(m)}`,
      `-$${amount(m)}`,
      `($${amount(m)})`,
      `$${amount(m)}-`,
      "from $5",
      "$5 - $10",
      "$300 per week",
    ),
  "height:length": (m) => oneOf(m, `${m.between(150, 210)} cm`, `6' ${m.between(0, 9)}"`, "1.8 m (approx.)"),
  "weight:weight": (m) => oneOf(m, `${amount(m)} kg`, "5 kg 200 g", "12 st 3 lb"),
  "runtime:duration": (m) => oneOf(m, `${m.between(20, 59)} mins`, "1h 5m", "PT22M", "all day"),
  "published:date": (m) => oneOf(m, m.date(), `Monday, ${m.date()}`, "2020-01-02 10:00:00 UTC", "Spring 2021"),
  "opens:time": (m) => oneOf(m, `${m.between(1, 11)}:30 pm`, "19:00 CET", "noon"),
  "year:year": (m) => oneOf(m, `${m.between(1950, 2020)}`, `${m.between(1950, 2020)}`, "1999-2001", "c. 1850"),
  "author:person": (m) => oneOf(m, m.person(), `Dr. ${m.person()} Jr.`, `${m.word()}, Anna`, m.word()),
  "employer:organisation": (m) => oneOf(m, m.company(), `${m.word()} Ltd (UK)`, "3M", `${m.word()}, Inc.`),
  "street:street_address": (m) => oneOf(m, m.street(), `${m.street()}, rear door`, "PO Box 12"),
  "city:city": (m) => oneOf(m, m.city(), "NEW YORK", "Frankfurt (Oder)", "Stow-on-the-Wold"),
  "state:region": (m) => oneOf(m, "TX", "Ohio", "N.S.W.", "Île-de-France"),
  "zip:postcode": (m) => oneOf(m, `0${m.between(1000, 9999)}`, "LS1 4AB", "12345-6789"),
  "country:country": (m) => oneOf(m, "France", "Korea, Republic of", "Congo (Kinshasa)", "UK", "Peru"),
  "phone:phone": (m) => oneOf(m, m.phone(), `${m.phone()} ext. 4`, "+44 (0)20 7946 0958", "1-800-FLOWERS"),
  "email:email": (m) => m.email(),
  "link:url": (m) => `https://${m.word().toLowerCase()}.example/a_(b)?q=${m.between(1, 99)}${m.pick(",/,#")}`,
  "isbn:isbn": (m) => oneOf(m, `978-0-${m.between(100, 999)}-47471-1`, "030747471X"),
};

function tableOf(names: string[], seed: number) {
  const make = maker(seed);
  const fields = fieldsOf(names.join(" "), { topics: { multiple: true } });
  const rows = range(30).map(() => names.map((name) => make.maybe(90, CLEAN[name](make))));
  return { fields, table: { header: fields.map(({ name }) => name), rows } };
}

const seeds = fc.integer({ min: 1, max: 1e6 });

describe("a clean column comes out unchanged", () => {
  test.each(Object.keys(CLEAN))("%s, with a schema and without", async (name) => {
    const { fields, table } = tableOf([name], 5);
    expect((await repairTable(table, { fields })).rows).toEqual(table.rows);
    expect((await repairTable(table, await proposeSchema(table))).rows).toEqual(table.rows);
  });

  test("beside any others", async () => {
    const names = fc.shuffledSubarray(Object.keys(CLEAN), { minLength: 2, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(names, seeds, async (names, seed) => {
        const { fields, table } = tableOf(names, seed);
        expect((await repairTable(table, { fields })).rows).toEqual(table.rows);
      }),
      { numRuns: 20, seed: 1, endOnFailure: true },
    );
  });
});

test("repairing twice equals repairing once", async () => {
  const names = fc.shuffledSubarray(Object.keys(CLEAN), { minLength: 2, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(names, seeds, fc.constantFrom(" ", " · ", "; "), async (names, seed, glue) => {
      const { fields, table } = tableOf(names, seed);
      const glued = { header: ["a"], rows: table.rows.map((cells) => [cells.filter(Boolean).join(glue)]) };
      const { rows } = await repairTable(glued, { fields });
      expect((await repairTable({ ...table, rows }, { fields })).rows).toEqual(rows);
    }),
    { numRuns: 8, seed: 2, endOnFailure: true },
  );
});

describe("a number keeps its meaning", () => {
  const FORMS = "-$# −$# $-# ($#) $#- $#M $#k <$# $#-$999 €#"
    .split(" ")
    .concat("$# million", "$# per week", "up to $#");

  test("wherever it is cut out", async () => {
    const forms = fc.shuffledSubarray(FORMS, { minLength: 2, maxLength: 4 });
    const frames = fc.constantFrom("@ #", "@ | #", "Payee: @ Amount: #", "# to @");
    await fc.assert(
      fc.asyncProperty(forms, frames, seeds, async (forms, frame, seed) => {
        const make = maker(seed);
        const truth = range(30).map(() => (make.maybe(35, oneOf(make, ...forms)) || "$#").replace("#", amount(make)));
        const rows = truth.map((text) => [frame.replace("@", make.person()).replace("#", () => text)]);
        const result = await repairTable({ header: ["a"], rows }, { fields: fieldsOf("payee:person amount:money") });
        expect(result.rows.map(([, cell]) => cell)).toEqual(truth);
      }),
      { numRuns: 12, seed: 3, endOnFailure: true },
    );
  });

  test.each<[SchemaField["type"], string, string[]]>([
    ["money", "$#", FORMS],
    ["number", "#", ["-#", "#M", "#%", "#e5", "(#)", "<#"]],
  ])("as %s, in a form that the rows learned from did not have", async (type, usual, forms) => {
    const make = maker(4);
    const rowOf = (form: string) => [`${make.word()} ${form.replace("#", amount(make))} ${make.email()}`];
    const table = { header: ["a"], rows: range(30).map(() => rowOf(usual)) };
    const plan = await learnPlan(table, { fields: fieldsOf(`name amount:${type} email:email`) });
    const unseen = forms.map(rowOf);
    const { rows, problems } = await applyPlan({ rows: unseen }, plan);
    for (const [row, [text]] of unseen.entries()) {
      const isReported = problems.some((problem) => problem.row === row && problem.field === 1);
      expect(rows[row][1]).toBe(isReported && rows[row][1] === "" ? "" : text.split(" ").slice(1, -1).join(" "));
    }
  });
});
