import { expect, it, vi } from "vitest";
import { makeTables, pairwise } from "../../../../bench/support/domains.mjs";
import { matched } from "../../../../test/support/matched.ts";
import { linkRecords } from "../link.ts";

const fitted = vi.hoisted(() => ({ pairs: 0 }));

vi.mock("../tuning.ts", async (original) => ({
  ...(await original()),
  LEAST_FITTED_A_MEETING: 0,
  get FITTED_PAIRS() {
    return fitted.pairs;
  },
}));

it("a small sample of the candidates links as well as all of them, and finds the same overlap", async () => {
  const tables = makeTables({ domain: "people", size: 1500 });
  const [{ sites, attributes }, rows] = [matched(tables), Object.values(tables)];
  const link = async (pairs: number) => {
    fitted.pairs = pairs;
    const { entities, linkModel } = await linkRecords(sites, attributes);
    const labels = entities.flatMap(({ id, records }) => records.map(({ site, row }) => [id, rows[site][row]._thing]));
    return { f: pairwise(labels).f, overlap: linkModel.parameters.overlaps.largest[0][2] };
  };
  const [whole, sampled] = [await link(Number.POSITIVE_INFINITY), await link(1000)];
  expect(sampled.f).toBeGreaterThan(whole.f - 0.01);
  expect(sampled.overlap).not.toBe(whole.overlap);
  expect(Math.abs(sampled.overlap / whole.overlap - 1)).toBeLessThan(0.15);
});
