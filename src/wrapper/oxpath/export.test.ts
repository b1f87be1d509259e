import fc from "fast-check";
import { expect, test } from "vitest";
import { kiteHtml, kiteWrapper } from "../../../test/support/kite-page.ts";
import type { Page } from "../../html/page.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { literal } from "../../html/xpath/index.ts";
import { compileWrapper } from "../apply.ts";
import { parseWrapper } from "../file.ts";
import type { Step, Wrapper } from "../model.ts";
import { exportWrapper } from "./export.ts";
import { compileOXPath, rowsOnPage } from "./program.ts";

const exportedRows = (wrapper: Wrapper, page: Page) =>
  rowsOnPage(compileOXPath(exportWrapper(wrapper).source, "k.oxp", { url: "" }), page);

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
