import { expect, test } from "vitest";
import { range } from "../../core/collections.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileRule } from "../../wrapper/apply.ts";
import { ruleForNode } from "./pick.ts";

const pages = range(6).map((n) =>
  parsePage(`<h1>Kite ${n}</h1><img src="/${n}.png"><table>${n % 2 ? `<tr><th>Tail</th><td>${n} m</td></tr>` : ""}
    <tr><th>Span</th><td>${90 + n} cm</td></tr></table><p>Made in <b>Leeds</b></p>`),
);
const pick = (xpath: string) => {
  const { rule, labels } = ruleForNode(pages, 0, compileXPath(xpath).nodes(pages[0])[0]);
  return { label: labels[0].text, values: pages.map((page) => compileRule(rule)(page)) };
};

test("a picked cell is found by its label on pages where it has moved", () => {
  expect(pick("//td/text()")).toEqual({ label: "Span", values: range(6).map((n) => `${90 + n} cm`) });
});

test("a picked image gives its address", () => {
  expect(pick("//img").values).toEqual(range(6).map((n) => `/${n}.png`));
});

test("a text that is the same on every page can be picked all the same", () => {
  expect(pick("//b/text()").values).toEqual(range(6).map(() => "Leeds"));
});
