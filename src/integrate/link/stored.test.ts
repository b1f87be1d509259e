import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { makeTables } from "../../../bench/support/domains.mjs";
import { matched, rowsOf } from "../../../test/support/matched.ts";
import { membersOf, siteOf } from "../../../test/support/sites.ts";
import { atOnce } from "../../core/monitor.ts";
import { readLinkModel } from "../../io/output/link-model.ts";
import { integrate } from "../integrate.ts";
import { blockingKeys } from "./block/indexed.ts";
import { chooseComparisons } from "./compare/comparisons.ts";
import { compareCandidates } from "./compare/tasks.ts";
import { linkRecords } from "./link.ts";
import { numberRecords } from "./records.ts";
import { withUnaskedEvidence } from "./unasked.ts";

const sitesOf = (tables) =>
  Object.entries(tables).map(([name, rows]) => {
    const names = Object.keys(rows[0]).filter((key) => key !== "_thing");
    return siteOf(name, Object.fromEntries(names.map((key) => [key, rows.map((row) => row[key])])));
  });
const groups = ({ entities }) => entities.map(({ records }) => records);
const fixedOf = ({ sites, attributes }) =>
  attributes.map((attribute) => ({
    ...attribute,
    members: attribute.members.map(({ site, field }) => ({
      site: sites[site].name,
      field: sites[site].fields[field].name,
    })),
  }));

const tables = makeTables({ domain: "people", size: 60 });
const run = await integrate(sitesOf(tables));

describe("a stored model", () => {
  const linkModel = JSON.parse(JSON.stringify(run.linkModel));

  it("gives the run's own links again", async () => {
    const { links } = await integrate(run.sites, { fixed: fixedOf(run), linkModel });
    expect([...links]).toEqual([...run.links]);
  });

  it("judges two records alone as the run did", async () => {
    for (const { a, b, accepted, score } of [...run.links]
      .filter(({ a, b, score }) => a.site !== b.site && score > 0.95)
      .slice(0, 5)) {
      const batch = sitesOf({ site0: [tables.site0[a.row]], site1: [tables.site1[b.row]] });
      const [link] = (await integrate(batch, { fixed: fixedOf(run), linkModel })).links;
      expect(link).toMatchObject({ accepted, score: expect.closeTo(score, 1) });
    }
  });

  it("gives way when a site is new to it, or a field is gone", async () => {
    const renamed = run.sites.with(0, { ...run.sites[0], name: "other" });
    const narrowed = run.sites.map((site) => ({ ...site, fields: site.fields.slice(0, 2) }));
    for (const sites of [renamed, narrowed])
      expect((await integrate(sites, { fixed: fixedOf(run), linkModel })).linkModel).not.toBe(linkModel);
  });

  it("is fitted anew for far more records, unless they are only a part of the table", async () => {
    const small = { ...linkModel, sites: run.sites.map(({ name }) => ({ name, records: 5 })) };
    const options = { fixed: fixedOf(run), linkModel: small };
    expect((await integrate(run.sites, options)).linkModel).not.toBe(small);
    expect((await integrate(run.sites, { ...options, fusionModel: run.fusion.model })).linkModel).toBe(small);
  });

  it("has blocking keys that depend on the record alone", () => {
    const alone = blockingKeys(sitesOf({ site1: [tables.site1[7]] }), linkModel)({ site: 0, row: 0 });
    expect(alone).toEqual(blockingKeys(run.sites, linkModel)({ site: 1, row: 7 }));
    expect(alone.length).toBeGreaterThan(2);
  });

  it("is read from a folder, and refused when it is damaged", () => {
    const folder = mkdtempSync(join(tmpdir(), "sitefuse-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const read = (text) => {
      writeFileSync(join(folder, "linkage.json"), text);
      return readLinkModel(folder);
    };
    expect(read(JSON.stringify(linkModel))).toEqual(linkModel);
    expect(read(readFileSync("test/fixtures/formats/linkage-1.json")).comparisons[0].name).toBe("name");
    expect(() => read(JSON.stringify({ ...linkModel, comparisons: [] }))).toThrow(/linkage.json: its parameters/);
  });
});

describe("what the table does not show is still evidence", () => {
  it("when it is dropped, and in a later extract", async () => {
    const overrides = { version: 1, drop: ["born", "address"] };
    const dropped = await integrate(sitesOf(tables), { overrides });
    expect(Object.keys(membersOf(dropped))).toEqual(["name", "city"]);
    expect(dropped.entities).toEqual(run.entities);
    const { linkModel } = dropped;
    expect(groups(await integrate(run.sites, { fixed: fixedOf(dropped), linkModel, overrides }))).toEqual(groups(run));
  });

  it("when a schema does not ask for it", async () => {
    const sites = run.sites.map((site) => ({ ...site, fields: [{ ...site.fields[0], name: "born" }] }));
    const fixed = [
      { ...fixedOf(run)[0], name: "born", members: sites.map(({ name }) => ({ site: name, field: "born" })) },
    ];
    const asked = withUnaskedEvidence(await integrate(sites, { fixed, linkage: run }), run);
    expect(asked.sites[0].fields.map(({ name }) => name)).toContain("born_2");
    expect(groups(await integrate(asked.sites, { fixed, linkModel: asked.linkModel }))).toEqual(groups(run));
  });
});

it("comparing needs only data that can be sent to a thread", () => {
  const comparisons = atOnce(chooseComparisons(run.sites, run.attributes, numberRecords(run.sites)));
  const pairs = { a: [0, 1, 2], b: [60, 61, 62] };
  const compare = (columns) => compareCandidates.perform({ columns, pairs });
  expect(compare(structuredClone(comparisons))).toEqual(compare(comparisons));
});

it("a town adds little to a postcode that implies it", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => ({
    ...tables.site0[i],
    city: `Town ${"abcde"[i % 5]}x`,
    zone: `Z${i % 15}X`,
  }));
  const { sites, attributes } = matched({ a: rows, b: rows });
  const { comparisons, parameters } = (await linkRecords(sites, attributes)).linkModel;
  const named = parameters.weights.dependencies.map(({ comparison, on }) => [
    comparisons[comparison].name,
    comparisons[on].name,
  ]);
  expect(named).toContainEqual(["city", "zone"]);
});

describe("nothing of a table is lost", () => {
  const sales = rowsOf(`customer;product;date;country;amount
    Ilse Brandvold;Kettle;2021-03-09;Norway;40
    Wen Jiahui;Radio;2021-06-30;China;75
    Odile Marchetti;Tent;2021-01-17;France;310`);

  it.each([
    ["40", "4500", 5],
    ["$40", "€40", 5],
    ["40", "-40", 5],
    ["40", "40", 4],
  ])("two rows with the amounts %s and %s", async (first, second, entities) => {
    const twice = [first, second].map((amount) => ({
      ...sales[0],
      customer: "Kwame Ansah",
      date: "2021-08-02",
      amount,
    }));
    const rows = [...sales.map((row) => ({ ...row, amount: first.replace("40", row.amount) })), ...twice];
    expect((await integrate(sitesOf({ a: rows }))).entities).toHaveLength(entities);
  });

  it("a column that only one table has", async () => {
    const sites = sitesOf({ a: sales.map((row, i) => ({ ...row, email: `p${i}@mail.example` })), b: sales });
    expect((await integrate(sites)).unsharedFields).toBe(1);
    expect(membersOf(await integrate(sites, { allFields: true })).email).toEqual(["email"]);
  });
});
