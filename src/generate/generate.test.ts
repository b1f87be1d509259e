import { expect, test } from "vitest";
import { mean, range, share } from "../core/collections.ts";
import { DOCUMENT } from "../html/page.ts";
import { parsePage } from "../html/parse/parse.ts";
import { readText } from "../html/reading.ts";
import { trueValues } from "./facts.ts";
import { pagesOf } from "./pages.ts";
import { PRESETS } from "./presets.ts";
import { generateSite } from "./sites.ts";
import { parseSpec, REDESIGNS } from "./spec.ts";

function made(settings: object) {
  const spec = parseSpec({ ...PRESETS.players, ...settings });
  const sites = range(spec.sites).map((i) => generateSite(spec, i));
  const html = (site: number) => [...pagesOf(spec, sites[site])].map(({ pieces }) => pieces.join(""));
  const cells = (site: number) =>
    sites[site].records.flatMap(({ entity, stated }) =>
      trueValues(spec, entity)
        .map((truth, a) => ({ truth, stated: stated[a] }))
        .slice(1),
    );
  const accuracy = (site: number) =>
    share(
      cells(site).filter(({ stated }) => stated),
      ({ truth, stated }) => truth === stated,
    );
  const entities = (site: number) => sites[site].records.map(({ entity }) => entity);
  return { spec, sites, html, cells, accuracy, entities };
}

test("the seed decides everything", () => {
  expect(made({ seed: 4 }).html(1)).toEqual(made({ seed: 4 }).html(1));
  expect(made({ seed: 4 }).html(1)[0]).not.toEqual(made({ seed: 5 }).html(1)[0]);
});

test("every page shows what the answers say that it printed, as text", () => {
  const attributes = [...PRESETS.players.attributes, { name: "note", type: "text", vocabulary: ["<b>&amp;", '"x"'] }];
  const { sites, html } = made({ sites: 12, pages: 12, listings: 4, error: 0.1, attributes });
  for (const [i, { records, listing }] of sites.entries()) {
    const texts = html(i).map((page) => readText(parsePage(page), DOCUMENT));
    for (const [row, { printed }] of records.entries()) {
      for (const value of printed) expect(texts[listing ? Math.floor(row / 10) : row]).toContain(value);
    }
  }
});

test.each([0, 0.3, 1])("sites share %d of their entities", (overlap) => {
  const { entities } = made({ sites: 2, pages: 1000, overlap });
  const other = new Set(entities(1));
  expect(other.size).toBe(1000);
  expect(share(entities(0), (entity) => other.has(entity))).toBeCloseTo(overlap, 1);
});

test("errors, nulls and accuracies come out as asked", () => {
  const { accuracy, cells } = made({ ...PRESETS.figure8, sites: 1, pages: 1000 });
  expect(accuracy(0)).toBeCloseTo(0.95, 1.7);
  expect(share(cells(0), ({ stated }) => stated === "")).toBeCloseTo(1.5 / 14, 1.7);
  const graded = made({ sites: 3, pages: 500, accuracy: [0.6, 1] });
  for (const [site, expected] of [0.6, 0.8, 1].entries()) expect(graded.accuracy(site)).toBeCloseTo(expected, 1.3);
});

test("a copier repeats its source's mistakes", () => {
  const { sites, cells } = made({ sites: 3, pages: 200, error: 0.3, copiers: 1 });
  const copied = cells(2);
  const mistakes = cells(0).flatMap(({ truth, stated }, i) =>
    stated && stated !== truth ? [stated === copied[i].stated] : [],
  );
  expect(sites[2].copies).toBe("site1");
  expect(share(mistakes, Boolean)).toBeCloseTo(0.9, 1);
});

test("a stock's low, close and high are in order, a few percent apart", () => {
  const spec = parseSpec(PRESETS.finance);
  for (const entity of range(100)) {
    const [, high, low, close] = trueValues(spec, entity).slice(3).map(Number);
    expect(low <= close && close <= high && high < 1.09 * low).toBe(true);
  }
});

test.each(REDESIGNS)("a redesign of %s changes the pages and not the data", (kind) => {
  const [before, after] = [made({}), made({ redesign: [kind] })];
  for (const site of range(5)) {
    expect(after.sites[site].records).toEqual(before.sites[site].records);
    expect(after.html(site)[0]).not.toBe(before.html(site)[0]);
  }
});

test("a later edition has the same design and some new entities", () => {
  const [before, after] = [made({ pages: 500 }), made({ pages: 500, edition: 1 })];
  const known = new Set(before.entities(0));
  expect(after.sites[0].design).toEqual(before.sites[0].design);
  expect(share(after.entities(0), (entity) => !known.has(entity))).toBeCloseTo(0.2, 1);
});

test("pages are padded to about the size asked for", () => {
  expect(
    mean(
      made({ pageBytes: 50_000 })
        .html(0)
        .map((page) => page.length),
    ) / 50_000,
  ).toBeCloseTo(1, 1);
});

test.each([
  [{ sites: 0 }, "sites:"],
  [{ page: 3 }, '"page"'],
  [{ copiers: 5 }, "left to copy from"],
  [{ sites: 10_000, pages: 10_000 }, "records in all"],
  [{ attributes: [{ name: "a", type: "decimal", near: { attribute: "b", factor: [1, 2] } }] }, "earlier numeric"],
])("%j is refused", (settings, message) => {
  expect(() => made(settings)).toThrow(message);
});
