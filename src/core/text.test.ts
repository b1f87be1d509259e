import fc from "fast-check";
import { expect, test } from "vitest";
import { collapse, fold, joinList, snakeCase, splitList, withCommas } from "./text.ts";

test("a list survives being one cell, whatever its values hold", () => {
  const value = fc.string({ unit: fc.constantFrom("a", "|", "\\", " "), minLength: 1 }).map((text) => `x${text}x`);
  fc.assert(fc.property(fc.array(value), (values) => void expect(splitList(joinList(values))).toEqual(values)));
});

test("spelling collapses whitespace and drops invisible characters", () => {
  expect(collapse(" 6\u00a0ft\n\t2\u200b in ")).toBe("6 ft 2 in");
});

test.each([
  ["Date of Birth:", "date_of_birth"],
  ["releaseDate", "release_date"],
  ["FG%", "fg_percent"],
  ["Größe", "größe"],
])("the label %s names the column %s", (label, name) => {
  expect(snakeCase(label)).toBe(name);
});

test("numbers are spelled as in English", () => {
  for (const number of [0, 999, 1000, -1234, 1_234_567.891, 0.12345, 1200.5])
    expect(withCommas(number)).toBe(number.toLocaleString("en"));
});

test("a character is folded alike whether or not the text has an accent besides", () => {
  for (let code = 0; code < 0x2200; code++) {
    const text = `A${String.fromCharCode(code)}b`;
    expect(`${fold(text)}e`).toBe(fold(`${text}é`));
  }
});
