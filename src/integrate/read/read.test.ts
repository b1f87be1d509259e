import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/command.ts";
import { fuseRows } from "../../commands/memory/fuse-rows.ts";
import { learnWrapper } from "../../commands/memory/learn-wrapper.ts";
import { readSchema } from "../../io/output/read.ts";
import { draftOf, fillFields } from "../../learn/drafts.ts";
import { parseWrapper, printWrapper } from "../../wrapper/file.ts";
import { integrate } from "../integrate.ts";

const NAMES = ["Alder Lamp", "Birch Chair", "Cedar Desk", "Dune Shelf", "Ember Stool"];

/** Each site is a column's cells, parted by ";". */
async function fused(label: string, sites: (string | number[])[], locale?: string[]) {
  const warnings: string[] = [];
  const rowsOf = (cells: string | number[]) =>
    (typeof cells === "string" ? cells.split(";") : cells).map((cell, at) => ({ name: NAMES[at], [label]: cell }));
  const given = Object.fromEntries(sites.map((cells, at) => [`site${at}`, rowsOf(cells)]));
  const result = await fuseRows(given, { locale, onWarning: (message) => warnings.push(message) });
  const { name } = result.schema.attributes[1];
  const claims = result.claims.filter((claim) => claim.attribute === name && claim._site === "site0");
  return { ...result, warnings, name, first: claims.map(({ value, unit }) => `${value}${unit ?? ""}`).join(";") };
}

test.each([
  [
    "released",
    "01/06/2020;02/07/2020;03/08/2020",
    "2020-06-01;2020-07-02;2020-08-03",
    "2020-06-01;2020-07-02;2020-08-03",
  ],
  [
    "released",
    "01/06/2020;02/07/2020;03/08/2020",
    "Jan 6, 2020;Feb 7, 2020;Mar 8, 2020",
    "2020-01-06;2020-02-07;2020-03-08",
  ],
  ["when", "01/06/35;02/07/36;03/08/37", "2035-06-01;2036-07-02;2037-08-03", "2035-06-01;2036-07-02;2037-08-03"],
  ["stock", "1.200;1.500;1.800", "1200;1500;1800", "1200;1500;1800"],
  ["ratio", "1,205;1,512;1,803", "1.21;1.5;1.8", "1.205;1.512;1.803"],
  ["figure", "90m;45m;120m", "90 min;45 min;2 hours", "90min;45min;120min"],
  ["duration", "1:30;2:15;1:05", "90 min;135 min;65 min", "90min;135min;65min"],
  ["price", "$10;$25;$40", "10 CAD;25 CAD;40 CAD", "10CAD;25CAD;40CAD"],
  ["weight", "150;160;170", "68 kg;73 kg;77 kg", "68.04kg;72.57kg;77.11kg"],
  ["nationality", "ENG;GER;NED", "England;Germany;Netherlands", "England;Germany;Netherlands"],
])("%s: %s beside %s", async (label, own, other, expected) => {
  const { first, doubts } = await fused(label, [own, other]);
  expect(first).toBe(expected);
  expect(doubts).toEqual([]);
});

test.each([
  ["released", "01/06/2020;02/07/2020;03/08/2020", "--locale"],
  ["stock", "1.200;1.500;1.805", "--locale"],
  ["figure", "90m;45m;120m", "--schema"],
  ["duration", "1:30;2:15;1:05", "label"],
])("%s: %s on both sites keeps its spelling, and is a doubt", async (label, cells, cure) => {
  const { entities, doubts, warnings, name } = await fused(label, [cells, cells]);
  expect(entities.map((row) => row[name]).sort()).toEqual(cells.split(";").sort());
  expect(doubts[0]).toMatchObject({
    _site: "site0",
    attribute: name,
    _page: "1",
    reason: expect.stringContaining(cure),
  });
  expect(warnings[0]).toContain(`site0: ${name}: `);
});

test("--locale settles dates and signs", async () => {
  expect((await fused("released", ["01/06/2020;02/07/2020"], ["en-GB"])).first).toBe("2020-06-01;2020-07-02");
  expect((await fused("price", ["$10;$25"], ["en-AU"])).first).toBe("10AUD;25AUD");
  const bare = await fused("price", ["$10;$25"]);
  expect([bare.first, bare.warnings]).toEqual(["10$;25$", [expect.stringContaining("--locale en-US")]]);
});

test("numbers that were given as numbers are in no doubt, whatever the locale", async () => {
  expect((await fused("ratio", [[1.234, 5.678]], ["de"])).first).toBe("1.234;5.678");
});

test("a site's weekly rents are not written among the monthly ones of others", async () => {
  const monthly = "$900 pcm;$1200 pcm;$1500 pcm";
  const { first, schema } = await fused("rent", ["$900 pw;$1200 pw;$1500 pw", monthly, monthly]);
  expect(first).toBe("$900 pw;$1200 pw;$1500 pw");
  expect(schema.attributes[1].per).toBe("month");
});

test("a number with more digits than a double is text", async () => {
  const { entities, name } = await fused("count", ["1,234,567,890,123,456,789;5;6"]);
  expect(entities.map((row) => row[name])).toContain("1234567890123456789");
});

const pagesOf = (tag: string, head = "") =>
  NAMES.map((name, at) => ({
    html: `<html ${tag}><head>${head}</head><body><h1>${name}</h1><table><tr><th>Released</th><td>0${at + 1}/07/2020</td></tr><tr><th>Price</th><td>$${at + 5}.50</td></tr></table></body></html>`,
  }));

test.each([
  ['lang="fr"', '<script type="application/ld+json">{"offers":{"priceCurrency":"CAD"}}</script>', undefined, "CAD"],
  ['lang="en"', '<link rel="canonical" href="https://shop.example.com.au/">', undefined, "AUD"],
  ["", "", ["en-NZ"], "NZD"],
])("what %s %s %s says is kept in the wrapper, for later values", async (tag, head, locale, currency) => {
  const draft = draftOf(parseWrapper(printWrapper(await learnWrapper(pagesOf(tag, head), { locale })), "w.json"));
  const later: Record<string, string> = { released: "03/04/2021", price: "$9" };
  const fields = fillFields(draft, [draft.fields.map(({ name }) => later[name] ?? "Fir Bench")]);
  const { attributes } = await integrate([{ name: "shop", records: [{ page: "a", record: 1 }], fields }]);
  const normalOf = (name: string) => attributes.find((one) => one.name === name)?.members[0].normals[0];
  expect([normalOf("released"), normalOf("price")]).toEqual([{ value: "2021-04-03" }, { value: "9", unit: currency }]);
});

test("a wrapper and a schema stored in format 2 say how to read their fields", async () => {
  const formats = join(root, "test", "fixtures", "formats");
  const draft = draftOf(parseWrapper(readFileSync(join(formats, "wrapper-2.json"), "utf8"), "wrapper-2.json"));
  const fields = fillFields(draft, [["$5", "03/04/20", "10"]]);
  const { attributes } = await integrate([{ name: "kites", records: [{ page: "a", record: 1 }], fields }]);
  expect(attributes.map(({ members }) => members[0].normals[0])).toEqual([
    { value: "5", unit: "AUD" },
    { value: "1920-04-03" },
    { value: "25.4", unit: "cm" },
  ]);
  expect((await readSchema(join(formats, "schema-2"))).attributes[0].per).toBe("week");
});
