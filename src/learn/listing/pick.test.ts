import { expect, test } from "vitest";
import { range } from "../../core/collections.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileRule } from "../../wrapper/apply.ts";
import { ruleInRecord } from "./pick.ts";

const page = parsePage(`<h1>Teas</h1><dl>
  <dt><b class="badge">New</b> <b class="name">Assam</b></dt><dd>4.50</dd>
  <dt><b class="name">Sencha</b></dt><dd>6.00</dd></dl>`);
const starts = compileXPath("//dt").nodes(page);

function picked(text: string) {
  const read = compileRule(
    ruleInRecord(
      page,
      starts,
      range(page.size).find((node) => page.data(node) === text),
    ),
  );
  return starts.map((start) => read(page, start));
}

test("a value that is pointed at in one record is read from all", () => {
  expect(picked("Assam")).toEqual(["Assam", "Sencha"]);
  expect(picked("6.00")).toEqual(["4.50", "6.00"]);
  expect(() => picked("Teas")).toThrow(/outside the page's records/);
});
