import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { typeColumn } from "./column.ts";
import type { ColumnHints } from "./reader.ts";
import { isNumeric } from "./types.ts";

function read(values: string[], hints?: ColumnHints) {
  const { type, unit, normals } = typeColumn(values, hints);
  return [unit ? `${type} ${unit}` : type, ...normals.map((normal) => normal?.value)];
}

describe("one value", () => {
  test.each([
    ["1,234,567", "integer", "1234567"],
    ["12,34,567", "integer", "1234567"],
    ["1 234,50", "decimal", "1234.5"],
    ["1'234.50", "decimal", "1234.5"],
    ["−0.50", "decimal", "-0.5"],
    [".475", "decimal", "0.475"],
    ["1.2345E+03", "decimal", "1234.5"],
    ["Weight: 190", "integer", "190"],
    ["8:27aDec 1", "time", "08:27"],
    ["Thu 17:55", "time", "17:55"],
    ["/img/a.png", "url", "/img/a.png"],
    ["4.5 out of 5 stars", "decimal out of 5", "4.5"],
    ["9.0/10", "integer out of 10", "9"],
    ["PT1H30M", "integer min", "90"],
    ["PT45M", "integer min", "45"],
    ["1.299 €", "money EUR", "1299"],
    ["#23", "integer", "23"],
    ["96.31B", "integer", "96310000000"],
    ["3,861,912 (July 2016 est.)", "integer", "3861912"],
    ["51,197 sq km", "integer sq km", "51197"],
    ["8.8 births/1,000 population (2016 est.)", "decimal births/1,000 population", "8.8"],
    ["2h 15m", "integer min", "135"],
    ["12.5 %", "percent percent", "12.5"],
    ["$1.2 million", "money $", "1200000"],
    ["-$5m", "money $", "-5000000"],
    ["($1,200.50)", "money $", "-1200.5"],
    ["1.299,00 €", "money EUR", "1299"],
    ["CHF 49.–", "money CHF", "49"],
    ["$20 CAD", "money CAD", "20"],
    ["１．５万円", "money JPY", "15000"],
    [`6'10" (2.08m)`, "length cm", "208.3"],
    ["6′ 8″", "length cm", "203.2"],
    ["6 ft 8 in (2.03 m)", "length cm", "203.2"],
    ["5' 11½\"", "length cm", "181.6"],
    ["5 1/2 in", "length cm", "13.97"],
    ['3¼"', "length cm", "8.255"],
    ["3/4 lb", "weight kg", "0.3402"],
    ["2,08 m", "length cm", "208"],
    ["20 km", "length km", "20"],
    ["10 miles", "length km", "16.09"],
    ["225 lbs. / 102.1 kg.", "weight kg", "102.1"],
    ["1 lb 4 oz", "weight kg", "0.567"],
    ["12 st 4 lb", "weight kg", "78.02"],
    ["350 g", "weight kg", "0.35"],
    ["Jul 07, 1992", "date", "1992-07-07"],
    ["Tuesday, 3rd of March 2020", "date", "2020-03-03"],
    ["March 2010", "date", "2010-03"],
    ["19. März 2020", "date", "2020-03-19"],
    ["1er août 2019", "date", "2019-08-01"],
    ["mar, 5 de enero de 2021", "date", "2021-01-05"],
    ["2020年6月19日", "date", "2020-06-19"],
    ["9/16/1995 (25)", "date", "1995-09-16"],
    ["03.04.2020", "date", "2020-04-03"],
    ["2020-06-19T19:10:05+0200", "date", "2020-06-19T19:10:05+02:00"],
    ["Fri, 19 Jun 2020 19:10:05 GMT", "date", "2020-06-19T19:10:05Z"],
    ["7:10 p.m.", "time", "19:10"],
    ["12 AM", "time", "00:00"],
    ["https://example.org/a", "url", "https://example.org/a"],
  ])("%s is %s %s", (text, type, value) => expect(read([text])).toEqual([type, value]));

  test.each([
    "007",
    "5E1",
    "9780000000002",
    "1.2.10",
    "31/02/2020",
    "12A",
    "3rd",
    "6-7",
    `6' 8" / 220 lbs.`,
    "44 00 N",
  ])("%s stays text", (text) => expect(read([text])).toEqual(["text", text]));
});

describe("the column", () => {
  test("keeps its type where the odd values come in step", () => {
    const prices = Array.from({ length: 1200 }, (_, row) => (row % 20 === 0 ? "Ask us" : `$${row}.50`));
    expect(typeColumn(prices).type).toBe("money");
  });

  test("keeps its type past one odd value, and drops N/A", () => {
    const { type, normals } = typeColumn(["$1", "$2", "Call us", "$3", "N/A", "#DIV/0!"]);
    expect(type).toBe("money");
    expect(normals.slice(2)).toEqual([
      { value: "Call us", unread: true },
      { value: "3", unit: "$" },
      undefined,
      undefined,
    ]);
  });

  test("settles day-first dates and decimal commas", () => {
    expect(read(["03/04/2020", "25/04/2020"])).toEqual(["date", "2020-04-03", "2020-04-25"]);
    expect(read(["03/04/2020", "04/25/2020"])).toEqual(["date", "2020-03-04", "2020-04-25"]);
    expect(read(["1.234", "7,5"])).toEqual(["decimal", "1234", "7.5"]);
    expect(read(["1.234", "7.5"])).toEqual(["decimal", "1.234", "7.5"]);
  });

  test("tells heights from results", () => {
    expect(read(["6-7", "6-10", "7-0", "5-11", "6-7 / 2.01"])).toEqual([
      "length cm",
      "200.7",
      "208.3",
      "213.4",
      "180.3",
      "200.7",
    ]);
    expect(read(["6-7", "2-1", "3-0", "1-1", "0-4"])[0]).toBe("text");
  });

  test("takes hints from its label", () => {
    expect(read(["220"], { labels: ["Weight (lbs)"] })).toEqual(["weight kg", "99.79"]);
    expect(read(["6-7"], { labels: ["Height"] })).toEqual(["length cm", "200.7"]);
    expect(read(["9.5"], { labels: ["price_eur"] })).toEqual(["money EUR", "9.5"]);
    expect(read(["3:45"], { labels: ["Duration"] })).toEqual(["decimal min", "3.75"]);
    expect(read(["90210"], { labels: ["ZIP code"] })).toEqual(["text", "90210"]);
  });

  test("is text where numbers start addresses", () => {
    expect(read(["12 Elm Street", "4 Mill Lane", "7 High Road", "9 Bay View"])[0]).toBe("text");
  });

  test("keeps NA among country codes", () => {
    expect(read(["DE", "NA", "FR"])).toEqual(["text", "DE", "NA", "FR"]);
  });
});

test("any text gives a well-formed normal or is marked unread", () => {
  const piece = fc.constantFrom(
    ..."0 1 12 999 2020 . , - / : ' \" ( ) $ € % m kg ft B May pm T Z 万 年 e".split(" "),
    " ",
  );
  const value = fc.oneof(
    fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join("")),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 2 }), (values) => {
      const { type, normals } = typeColumn(values);
      for (const normal of normals) {
        if (!normal || normal.unread) continue;
        if (isNumeric(type)) expect(normal.value).toMatch(/^-?(0|[1-9]\d*)(\.\d*[1-9])?$/);
        if (type === "date") expect(Date.parse(normal.value)).not.toBeNaN();
      }
    }),
    { numRuns: 5000 },
  );
});

test.each([
  ["money", (row: number) => `$${row}.50`],
  ["date", (row: number) => `${1 + (row % 28)} May 2020`],
  ["time", (row: number) => `${1 + (row % 11)}:30 pm`],
  ["duration", (row: number) => `1h ${row % 60}m`],
])("a column is of %s although the first record of each page is odd", (type, spell) => {
  const values = Array.from({ length: 60 }, (_, row) => (row % 5 === 0 ? "Ask us" : spell(row)));
  expect(typeColumn(values).reading.type).toBe(type);
});
