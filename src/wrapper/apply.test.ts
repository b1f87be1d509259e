import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { kiteHtml, kiteWrapper } from "../../test/support/kite-page.ts";
import { parsePage } from "../html/parse/parse.ts";
import { compileRule, compileWrapper } from "./apply.ts";
import { parseWrapper } from "./file.ts";
import type { Step } from "./model.ts";
import { compileSteps } from "./steps.ts";

const apply = compileWrapper(parseWrapper(kiteWrapper, "kites.json"));

test("a stored wrapper of version 1 gives its records and lists", () => {
  const pictures = "https://kites.example/shop/a.jpg | https://cdn.example/b.jpg";
  expect(apply(parsePage(kiteHtml, "https://kites.example/p/1"))).toMatchObject({
    stray: false,
    records: [["Red delta", "140", "12.50", "red | black\\|white", "High Wind", pictures]],
    lists: [[["4"], ["5"]]],
  });
});

test("the wrapper in the docs works", () => {
  const [, json] = /```json\n(.*?)```/s.exec(readFileSync("docs/reference/wrappers.md", "utf8")) ?? [];
  const page = parsePage("<title>Box | Kites</title><table><tr><th>Colours:<td>red, blue</table>");
  expect(compileWrapper(parseWrapper(json, "docs"))(page).records).toEqual([["Box", "red | blue"]]);
});

test("without the page's address, links stay as they are", () => {
  expect(apply(parsePage(kiteHtml)).records[0][5]).toBe("a.jpg | //cdn.example/b.jpg");
});

test("a page with under a third of the template's marks is a stray", () => {
  expect(apply(parsePage("<title>Not found</title>"))).toMatchObject({ stray: true, records: [], lists: [[]] });
  expect(apply(parsePage("<title>Box</title><p class=maker>")).records[0][0]).toBe("Box");
});

test("a field keeps the first text that is not empty", () => {
  const page = parsePage("<b> </b><b>one<script>x</script><br>two</b><b>3 kg</b>");
  expect(compileRule([{ xpath: "//b" }], false)(page)).toBe("one two");
  expect(compileRule([{ xpath: "//b", steps: [{ pattern: "\\d+" }] }], false)(page)).toBe("3");
  expect(compileRule([{ xpath: "//i" }, { xpath: "count(//b)" }], false)(page)).toBe("3");
});

test.each<[Step[], string, string[]]>([
  [[{ after: "/" }], "a", []],
  [[{ before: "/" }], "a", ["a"]],
  [[{ after: "/" }, { pattern: "^\\d+" }], "6 ft / 220 lb", ["220"]],
  [[{ pattern: "(a)?b" }], "b", []],
  [[{ pattern: "(a+)+$" }], `${"a".repeat(5000)}!`, []],
  [[{ split: "," }, { join: "+" }], "a, ,b", ["a+b"]],
  [[{ json: "/a~1b/1" }], '{"a/b": [1, false]}', ["false"]],
  [[{ json: "/tags" }], '{"tags": ["R&amp;D", null, {}, "?a&copy=1"]}', ["R&D", "?a&copy=1"]],
  [[{ json: "/constructor/name" }], "{}", []],
])("the steps %j", (steps, text, expected) => expect(compileSteps(steps)([text])).toEqual(expected));
