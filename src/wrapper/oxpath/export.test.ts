import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { kiteHtml, kiteWrapper } from "../../../test/support/kite-page.ts";
import { grammarFault } from "../../../test/support/oxpath-grammar.ts";
import type { Page } from "../../html/page.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { literal } from "../../html/xpath/index.ts";
import { compileWrapper } from "../apply.ts";
import { parseWrapper } from "../file.ts";
import type { Step, Wrapper } from "../model.ts";
import { exportWrapper } from "./export.ts";
import { compileOXPath, rowsOnPage } from "./program.ts";

function exportedRows(wrapper: Wrapper, page: Page) {
  const { source } = exportWrapper(wrapper);
  // An export says which fields need our own functions. All else about them is OXPath.
  expect(grammarFault(source.replace(/sitefuse:(?:value|list)\(/g, "concat(")), source).toBeUndefined();
  return rowsOnPage(compileOXPath(source, "k.oxp", { url: "" }), page);
}

test.each([
  "//a[? b:<x=string(.)> or c:<x=string(.)>]",
  "//a:<höhe=string(.)>",
  "//a[position() = 1 and @id]",
  "//a:<x=.>",
  "//a:<until=string(.)>",
  "//a[count(/)]",
])("OXPath's grammar refuses %s", (source) => {
  expect(grammarFault(source)).toBeDefined();
});

test("the manual's wrappers pass OXPath's grammar", () => {
  const manual = readFileSync(new URL("../../../docs/reference/oxpath.md", import.meta.url), "utf8");
  const wrappers = [...manual.matchAll(/^doc\([^`]+/gm)].map(([source]) => source);
  const markers = [...manual.matchAll(/`(\[\? [^`]*:<[^`]*)`/g)].map(([, predicate]) => `//li${predicate}`);
  expect([wrappers.length, markers.length]).toEqual([2, 1]);
  for (const source of [...wrappers, ...markers]) expect(grammarFault(source), source).toBeUndefined();
});

test("names, integers and operators are exported as OXPath's grammar wants them", async () => {
  const xpaths = ["//b[position() = 1 and @wait = 'x']", "//größe", "string(9 - 3 - -2 * 2)", "count(/)"];
  const fields = ["höhe", "until", "цена", "вес"].map((name, at) => ({
    name,
    rule: [{ xpath: "//u" }, { xpath: xpaths[at] }],
  }));
  const wrapper: Wrapper = { version: 1, site: "s", fields };
  expect(await exportedRows(wrapper, parsePage("<b wait=x>a</b><größe>b</größe>"))).toEqual([["a", "b", "10", "1"]]);
  expect(exportWrapper(wrapper).renamed.map(([, marker]) => marker)).toEqual([
    "hohe",
    "field_until",
    "field",
    "field_2",
  ]);
});

test("an exported wrapper gives the same cells, with a row for each item of a child list", async () => {
  const wrapper = parseWrapper(kiteWrapper, "k.json");
  const page = parsePage(kiteHtml, "https://kites.example/");
  const [record] = compileWrapper(wrapper)(page).records;
  expect(await exportedRows(wrapper, page)).toEqual([
    [...record, "4"],
    [...record, "5"],
  ]);
  expect(await exportedRows(wrapper, parsePage("<title>Not found</title>"))).toEqual([]);
  expect(exportWrapper(wrapper).unportable).toEqual(["price", "colours", "maker"]);
});

test("whatever its labels, names and steps hold, a listing's export gives the same rows", async () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "1", " ", "'", '"', "$", "{a}", "\\", ">"),
    minLength: 1,
    maxLength: 6,
  });
  const step: fc.Arbitrary<Step> = fc.oneof(
    fc.constant<Step>({ first: true }),
    ...["after", "before", "split", "join"].map((kind) => text.map((mark) => ({ [kind]: mark.slice(0, 2) }) as Step)),
    fc.constantFrom("\\d+", "^a", "(?i)A(.)", "a|1$", "(x)?1").map((pattern) => ({ pattern })),
  );
  const items = fc.array(fc.array(text, { maxLength: 3 }), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(text, items, fc.array(step, { maxLength: 2 }), async (label, items, steps) => {
      const html = items.map(
        (values) => `<li a.b="7" title="${label.replaceAll('"', "&quot;")}"><b>${values.join("</b><b>")}</b>`,
      );
      const page = parsePage(html.join(""));
      const rule = [{ xpath: "b", steps }, { xpath: "@a.b" }];
      const wrapper: Wrapper = {
        version: 1,
        site: "s",
        records: `//li[@title=${literal(label)}]`,
        fields: [{ name: label, rule }],
      };
      expect(await exportedRows(wrapper, page)).toEqual(compileWrapper(wrapper)(page).records);
    }),
    { numRuns: 200 },
  );
});

test("a repaired rule, which reads other rules' cells, is exported too", async () => {
  const cells = [{ rule: [{ xpath: "//u" }, { xpath: "//b" }] }, { rule: [{ xpath: "//i" }], list: true }];
  const rule = [{ xpath: ".", cells, steps: [{ after: "a" }] }];
  const wrapper: Wrapper = { version: 1, site: "s", fields: [{ name: "both", rule }] };
  expect(await exportedRows(wrapper, parsePage("<b>ab</b><i>c</i><i>d</i>"))).toEqual([["b¦c | d"]]);
});
