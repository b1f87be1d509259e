import { describe, expect, test } from "vitest";
import { membersOf, siteOf } from "../../../test/support/sites.ts";
import { mean, range } from "../../core/collections.ts";
import { atOnce } from "../../core/monitor.ts";
import { integrate } from "../integrate.ts";
import { seedAlignment } from "./alignment.ts";
import { rankLabels } from "./compare/labels.ts";
import { cohesion, score, similarity } from "./compare/similarity.ts";
import { matchFlint, processingOrder, split } from "./flint.ts";
import { profileSite } from "./profile.ts";
import { SINGLETON_LIFE } from "./tuning.ts";

const names = (from: number, to: number) => range(to - from).map((i) => `company ${from + i}`);

function aligned(...columns: Record<string, (string | number)[]>[]) {
  const sites = columns.map((own, at) => siteOf(`site${at}`, own));
  const profiles = sites.map(profileSite);
  return { profiles, alignment: seedAlignment(sites, profiles) };
}

describe("similarity and score (section 4.2)", () => {
  const { profiles, alignment } = aligned(
    { name: names(0, 6), price: [10, 20, 30, 40, 50, ""], volume: [900, 800, 700, 600, 500, 400] },
    { name: names(0, 6), price: [10, 20, 30, 20, 50, 60], weight: range(6).map((i) => `${10 * i + 10} kg`) },
    { name: names(2, 8), price: [1, 1, 1, 1, 99, 99] },
  );
  const [[, price, volume], [, other], [, unrelated]] = profiles;

  test("is one minus the mean distance where both have a value", () => {
    expect(similarity(price, other, alignment.rows(0, 1))).toBeCloseTo(1 - 0.5 / 5);
  });

  test("leaves out a site with fewer than five aligned records", () => {
    expect(score(price, [unrelated], alignment)).toBeUndefined();
    expect(score(price, [other, unrelated], alignment)).toBeCloseTo(0.9);
  });

  test("is nothing between fields of other sizes or types", () => {
    expect(similarity(volume, other, alignment.rows(0, 1))).toBe(0);
    const { profiles, alignment: rows } = aligned(
      { name: names(0, 6), height: range(6).map((i) => `${10 * i + 10} cm`) },
      { name: names(0, 6), weight: range(6).map((i) => `${10 * i + 10} kg`) },
    );
    expect(similarity(profiles[0][1], profiles[1][1], rows.rows(0, 1))).toBe(0);
  });

  test("cohesion is the members' mean score", () => {
    expect(cohesion([price, other], alignment)).toBeCloseTo(0.9);
  });
});

describe("Figure 6", () => {
  const alike: Record<string, number> = { AE1: 0.8, AE2: 0.9, BE1: 0.6, BE2: 0.85, AB: 0.7, CD: 0.75 };
  const scoreOf = (field: string, members: string[]) =>
    mean(members.map((member) => alike[field + member] ?? alike[member + field] ?? 0.55));
  const mapping = { members: ["A", "B", "C", "D", "E1"], threshold: 0.5 };

  test("a split rebuilds the mapping around the two fields of one site", () => {
    expect(split(mapping, ["E1", "E2"], 0.71, scoreOf, 1)).toEqual([
      { members: ["E1", "A"], threshold: 0.71 },
      { members: ["E2", "A", "B"], threshold: 0.71 },
      { members: ["C", "D"], threshold: 0.71 },
    ]);
  });

  test("with h = 3 the threshold goes a third of the way", () => {
    expect(split(mapping, ["E1", "E2"], 0.71, scoreOf)[0].threshold).toBeCloseTo(0.57);
  });
});

describe("the two matchers", () => {
  const low = range(12).map((i) => 100 + 17 * i);
  const high = low.map((price) => price + 9);
  const sites = range(6).map((at) =>
    siteOf(
      `site${at}`,
      at % 2 ? { _name: names(0, 12), _low: low, _high: high } : { _name: names(0, 12), _high: high, _low: low },
    ),
  );
  for (const { records } of sites) for (const record of records) record.id = record.page;
  const kinds = async (options: Parameters<typeof integrate>[1]) =>
    Object.values(membersOf(await integrate(sites, options))).map((fields) => new Set(fields).size);

  test("naive confuses a low with a high unless its threshold happens to fit", async () => {
    expect(await kinds({ matcher: "naive" })).toEqual([1, 2, 2]);
    expect(await kinds({ matcher: "naive", threshold: 0.98 })).toEqual([1, 1, 1]);
  });

  test.each([0.3, 0.5, 0.6])("split-and-merge tells them apart from %f", async (threshold) => {
    expect(await kinds({ matcher: "split-and-merge", threshold })).toEqual([1, 1, 1]);
  });
});

describe("section 4.3", () => {
  test("the largest site goes first, and one that aligns with none so far is queued", () => {
    const { profiles, alignment } = aligned({ name: names(25, 40) }, { name: names(35, 60) }, { name: names(0, 30) });
    expect(processingOrder(profiles, alignment)).toEqual([2, 0, 1]);
  });

  test.each([
    [SINGLETON_LIFE - 1, 2],
    [SINGLETON_LIFE, 1],
  ])("a field that is alone for %i sites ends in a mapping of %i", (between, size) => {
    const rare = { name: names(0, 6), staff: [11, 22, 33, 44, 55, 66] };
    const { profiles, alignment } = aligned(rare, ...range(between).map(() => ({ name: rare.name })), rare);
    const { mappings } = atOnce(matchFlint(profiles, alignment, { threshold: 0.5, split: false }));
    expect(mappings.find((mapping) => mapping[0].field === 1)).toHaveLength(size);
  });
});

test("labels rank by their number and nearness", () => {
  const label = (text: string, distance: number) => ({ text, distance });
  expect(
    rankLabels([[label("Min:", 0), label("caps", 3)], [label("min", 0)], [label("Low", 0), label("column2", 0)]]),
  ).toEqual([
    { text: "Min", score: 1 },
    { text: "Low", score: 0.5 },
    { text: "caps", score: 0.125 },
  ]);
});
