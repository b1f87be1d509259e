import { expect, it } from "vitest";
import { count, range } from "../../core/collections.ts";
import { fittedEntities } from "./sample.ts";
import { FITTED_RECORDS } from "./tuning.ts";

const entities = (size: number, ...sites: number[]) =>
  range(size).map((row) => ({ id: sites.join("+"), records: sites.map((site) => ({ site, row })) }));

it("a table of a usual size is fitted whole", () => {
  const all = entities(FITTED_RECORDS / 2, 0, 1);
  expect(fittedEntities(all, 2)).toBe(all);
});

it("a sample is bounded, and keeps a small site and the few entities that large ones share", () => {
  const all = [...entities(100_000, 0), ...entities(300, 0, 1), ...entities(20, 1, 2), ...entities(100_000, 1)];
  const sample = fittedEntities(all, 3);
  expect(["0+1", "1+2"].map((kind) => count(sample, ({ id }) => id === kind))).toEqual([300, 20]);
  expect(sample.length).toBeGreaterThan(FITTED_RECORDS / 4);
  expect(sample.length).toBeLessThan(FITTED_RECORDS);
});
