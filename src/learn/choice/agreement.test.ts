import { expect, test } from "vitest";
import { range } from "../../core/collections.ts";
import { type Cells, mayAlwaysAgree, saySame } from "./agreement.ts";

const column = (cell: (row: number) => string): Cells => ({ values: range(2000).map(cell), list: false });

test("columns that agree only on the first record of each page do not say the same", () => {
  const price = column((row) => `$${10 + row}`);
  const oldPrice = column((row) => `$${row % 20 === 0 ? 10 + row : 3 * row}`);
  expect(saySame(price, oldPrice)).toBe(false);
});

test("a sample of dates is read in the order that the rest of its column proves", () => {
  const parts = (row: number) => [row % 500 === 7 ? "25" : `0${1 + (row % 4)}`, `0${5 + (row % 5)}`, "2020"];
  const shown = column((row) => parts(row).join("/"));
  const declared = column((row) => parts(row).reverse().join("-"));
  expect([saySame(shown, declared), mayAlwaysAgree(shown, declared)]).toEqual([true, true]);
});
