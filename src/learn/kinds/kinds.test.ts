import { describe, expect, it } from "vitest";
import { type MixedPage, mixture } from "../../../fit/mixtures/mixture.ts";
import { harvestMixtures, schemaOf } from "../../../test/support/mixtures.ts";
import { applyWrapper } from "../../commands/memory/apply-wrapper.ts";
import { learnWrapper } from "../../commands/memory/learn-wrapper.ts";
import { checkRecords, recordsFor } from "../../commands/stages/records-option.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileStrayTest } from "../../wrapper/apply.ts";
import { learnDraft, remarked } from "../learn.ts";

// The fit uses lower seeds.
const SEED = 1000;

describe("a shop with category pages, a blog and error pages", () => {
  const sizes = { detail: 10, listing: 3, article: 4, missing: 2 };

  it("keeps its products, and names the other kinds in the order of their size", async () => {
    const pages = mixture("products", SEED, sizes);
    const [{ kept, strays }] = await harvestMixtures([pages]);
    expect(kept).toEqual({ main: 10 });
    const sorts = strays.map(({ page }) => pages[Number(page)].sort);
    expect(sorts).toEqual([...Array(4).fill("article"), ...Array(3).fill("listing"), "missing", "missing"]);
    expect(new Set(strays.map(({ kind }) => kind)).size).toBe(3);
  });

  it("gets marks for its other pages, and keeps the fields that it has", () => {
    const mixed = mixture("products", SEED, sizes);
    const pages = mixed.map(({ html }) => parsePage(html));
    const hints = mixed.map(({ sort }) => ({ wanted: sort === "detail" }));
    const { fields } = learnDraft(pages.filter((_, at) => hints[at].wanted));
    const draft = remarked({ fields }, pages, hints);
    expect(draft.fields).toBe(fields);
    expect(pages.map(compileStrayTest(draft.template))).toEqual(hints.map(({ wanted }) => !wanted));
  });

  it("has a wrapper that tells new pages apart by itself", async () => {
    const wrapper = await learnWrapper(mixture("products", SEED, sizes));
    const fresh = mixture("products", SEED, { article: 3, listing: 2, missing: 1, detail: 14 });
    expect(fresh.map((page) => applyWrapper(wrapper, page).length)).toEqual(
      fresh.map(({ sort }) => Number(sort === "detail")),
    );
  });
});

describe("films with pages about people", () => {
  const pages = mixture("films", SEED + 1, { detail: 12, other: 5, article: 3 });

  it("keeps the largest kind by default", async () => {
    expect((await harvestMixtures([pages]))[0].kept).toEqual({ main: 12 });
  });

  it("keeps the fewer people if the schema is theirs", async () => {
    expect((await harvestMixtures([pages], { schema: schemaOf("films", 1) }))[0].kept).toEqual({ other: 5 });
  });

  it("keeps the people if the other sites have only those", async () => {
    const others = [2, 7].map((nth) => mixture("films", SEED + nth, { other: 18 }));
    expect((await harvestMixtures([pages, ...others]))[0].kept).toEqual({ other: 5 });
  });

  it.each([
    ["a person is said to be wanted", "other", true],
    ["a film is said not to be", "detail", false],
  ])("keeps the people if %s", async (_, sort, verdict) => {
    const wanted = new Map([[`${pages.findIndex((page) => page.sort === sort)}`, verdict]]);
    expect((await harvestMixtures([pages], { wanted }))[0].kept).toEqual({ other: 5 });
  });

  it("has a doubt where there are as many of each", async () => {
    const [{ doubts }] = await harvestMixtures([mixture("films", SEED + 1, { detail: 7, other: 7 })]);
    expect(doubts).toMatchObject([{ attribute: "_page", reason: expect.stringContaining("7 pages") }]);
  });
});

it("finds a wanted kind that the first sample hardly has", async () => {
  const pages = mixture("recipes", SEED + 2, { article: 150, detail: 5 });
  expect((await harvestMixtures([pages], { schema: schemaOf("recipes", 0) }))[0].kept).toEqual({ main: 5 });
});

describe("the templates of one kind", () => {
  const namesIn = (pages: MixedPage[]) => pages.flatMap(({ names }) => names);

  it("are all kept on detail pages, however few have one", async () => {
    const pages = mixture("jobs", SEED + 2, { detail: 10, redesigned: 2, sparse: 1, article: 3 });
    const [{ site }] = await harvestMixtures([pages]);
    expect(site.fields[0].values).toEqual(namesIn(pages));
  });

  it("fill the same columns on listings", async () => {
    const pages = mixture("films", SEED + 1, { listing: 4, relisted: 3 });
    const [{ site }] = await harvestMixtures([pages]);
    expect(site.fields[0].values).toEqual(namesIn(pages));
    expect(site.fields[1].values).not.toContain("");
  });
});

it("takes --records for all sites or by site", () => {
  expect(["a", "b"].map((site) => recordsFor(site, "many"))).toEqual(["many", "many"]);
  expect(["a", "b"].map((site) => recordsFor(site, { a: "many" }))).toEqual(["many", undefined]);
  expect(["a", "b"].map((site) => recordsFor(site, { "*": "one", a: "many" }))).toEqual(["many", "one"]);
  expect(() => checkRecords({ c: "many" }, ["a", "b"])).toThrow("names the site c, but the sites are a, b");
});
