import { expect, test } from "vitest";
import { siteOf } from "../../../test/support/sites.ts";
import { range } from "../../core/collections.ts";
import { atOnce } from "../../core/monitor.ts";
import type { Site } from "../../wrapper/site.ts";
import { isAmple, seedAlignment } from "./alignment.ts";
import { profileSite } from "./profile.ts";
import { ALIGNED_SAMPLE, SEARCHED_ROWS } from "./tuning.ts";

const seedOf = (sites: Site[]) => seedAlignment(sites, sites.map(profileSite));
const texts = (word: string, from = 0) => range(20).map((i) => `${word} ${from + i}`);

test("records align by rare values, whatever their case and place", () => {
  const seed = seedOf([
    siteOf("a", { title: texts("Tale"), author: texts("Writer") }),
    siteOf("b", { author: texts("WRITER,", 2), title: texts("tale", 2) }),
  ]);
  expect(seed.sure.rows(0, 1)).toEqual(range(18).map((row) => [row + 2, row]));
  expect(atOnce(isAmple(seed.sure))).toBe(true);
});

test("one shared value is only a hint, and row numbers are none", () => {
  const byAuthor = seedOf(
    [0, 50].map((from) => siteOf("shop", { title: texts("Tale", from), author: texts("Writer") })),
  );
  expect([byAuthor.rows(0, 1).length, byAuthor.sure.rows(0, 1).length]).toEqual([20, 0]);
  const byRow = seedOf(
    [0, 50].map((from) => siteOf("shop", { title: texts("Tale", from), row: range(20), rank: range(20) })),
  );
  expect(byRow.rows(0, 1)).toEqual([]);
});

test.each([30, SEARCHED_ROWS])("large sites that share %i records align by enough of them", (shared) => {
  const size = 2 * SEARCHED_ROWS;
  const from = (first: number) => siteOf("shop", { title: range(size).map((row) => `Tale ${first + row}`) });
  const rows = seedOf([from(0), from(size - shared)]).rows(0, 1);
  expect(rows.map(([a, b]) => a - b)).toEqual(new Array(Math.min(shared, ALIGNED_SAMPLE)).fill(size - shared));
});

test("the pairs of sites that are compared grow linearly", () => {
  const { sitePairs } = seedOf(range(200).map((at) => siteOf(`site${at}`, { title: texts("Tale", at) })));
  expect(sitePairs().length).toBeLessThanOrEqual(6 * 200);
  expect(new Set(sitePairs().flat()).size).toBe(200);
});
