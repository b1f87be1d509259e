import { expect, test } from "vitest";
import { range, sum } from "../core/collections.ts";
import { distributionOf } from "./distribution.ts";

test("numbers have a range by size, and their outliers stay out of the histogram", () => {
  const values = [...range(20).map((i) => `${9 + i}`), "12", "1999", "Call us"];
  const { range: ends, histogram, common, outliers } = distributionOf(values, "money", 3);
  expect(ends).toEqual(["9", "1999"]);
  expect(outliers).toEqual(["Call us", "1999"]);
  expect(common).toEqual([["12", 2]]);
  expect(sum(histogram.map(({ count }) => count))).toBe(21);
  expect(histogram.at(-1).to).toBe(28);
});

test.each([
  ["integer", range(12).map((i) => `${3 ** i}`), []],
  ["date", [...range(12).map((i) => `${1985 + i}-03-01`), "2085-03-01"], ["2085-03-01"]],
  ["text", [...range(12).map((i) => `Lamp no. ${i}`), "x".repeat(200)], ["x".repeat(200)]],
  ["decimal", ["1", "1.5", "900"], []],
])("outliers of %s", (type, values, outliers) => {
  expect(distributionOf(values, type, 3).outliers).toEqual(outliers);
});
