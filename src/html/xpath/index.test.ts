import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { independentNodes, independentValue } from "../../../test/support/independent-xpath.ts";
import { htmlSamples, xpathSamples } from "../../../test/support/xpath-samples.ts";
import { parsePage } from "../parse/parse.ts";
import { compileXPath, literal, XPathError } from "./index.ts";
import { parseXPath } from "./parser.ts";
import { printer } from "./printer.ts";

const page = parsePage(`<meta property="og:title" content="Ada  Quill"><h1>Ada <b>Quill</b></h1><h1>News</h1>
<table id="t"><tr><th> Height: </th><td>203 cm</td><td>tall</td><tr><td>a<td>b<tr><td>c<td>d</table>
<div id="x"><div>one</div><div class=" big price"><span>9<br>EUR</span></div></div><p>Born</p> <p>1990</p>`);

test.each([
  ["//th[normalize-space()='Height:']/following-sibling::td[1]", ["203 cm"]],
  ["//*[@id='x']/div[2]/span/text()[1]", ["9"]],
  ["//text()[normalize-space()='Born']/following::text()[normalize-space()][1]", ["1990"]],
  ["//div[contains(concat(' ',normalize-space(@class),' '),' price ')]", ["9 EUR"]],
  ["//meta[@property='og:title']/@content", ["Ada Quill"]],
  ["(//h1)[1]", ["Ada Quill"]],
  ["//table[@id='t']//tr[3]/td[2]", ["d"]],
  ["//td[last()]/preceding-sibling::*[1]", ["203 cm", "a", "c"]],
])("%s", (source, texts) => {
  const xpath = compileXPath(source);
  expect(xpath.texts(page)).toEqual(texts);
  expect(xpath.nodes(page)).toEqual(independentNodes(page, source));
});

describe("against an independent engine", () => {
  const { nodes, value } = xpathSamples();
  // The other engine lets `self::*` match an attribute, which section 2.3 of the recommendation rules out.
  const comparable = (source: string) => !(source.includes("self::*") && /@|attribute/.test(source));

  test("expressions that share a page select the same nodes", () => {
    const sources = fc.array(nodes.filter(comparable), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(htmlSamples, sources, fc.nat(), (html, sources, pick) => {
        const page = parsePage(html);
        const context = pick % page.size;
        for (const source of sources) {
          expect(compileXPath(source).nodes(page, context), source).toEqual(independentNodes(page, source, context));
        }
      }),
      { numRuns: 300 },
    );
  });

  test("values are the same", () => {
    fc.assert(
      fc.property(htmlSamples, value.filter(comparable), (html, source) => {
        const page = parsePage(html);
        const marked = `concat('<', translate(${source}, ' ', '_'), '>')`;
        expect(compileXPath(marked).text(page)).toBe(independentValue(page, marked));
      }),
      { numRuns: 1500 },
    );
  });

  test("a parent with many children gives the same", () => {
    const wide = parsePage(`<div>${"<b>a</b><p></p> ".repeat(14)}</div>`);
    const agrees = (source: string) =>
      void expect(compileXPath(source).nodes(wide)).toEqual(independentNodes(wide, source));
    fc.assert(fc.property(nodes.filter(comparable), agrees), { numRuns: 200 });
  });
});

test.each([
  ["substring('12345', 1.5, 2.6)", "234"],
  ["substring('12345', -42, 1 div 0)", "12345"],
  ["substring('12345', -1 div 0, 1 div 0)", ""],
  ["string-length('a😀')", "2"],
  ["1000000 * 1000000 * 1000000 * 1000000", "1000000000000000000000000"],
  ["-1 div 10000000", "-0.0000001"],
  ["number('1e3')", "NaN"],
  ["round(-2.5)", "-2"],
  ["false() < //h1", "true"],
  ["-5 mod 2", "-1"],
  ["count(//@*/self::*)", "0"],
  ["count(id('t x none'))", "2"],
  ["count(//*[lang('en')])", "0"],
  ["count(//div) div 3 * 2-1", "1"],
])("%s is %j", (source, text) => expect(compileXPath(source).text(page)).toBe(text));

test("a printed expression parses to the same tree", () => {
  const shape = (source: string) =>
    JSON.stringify(parseXPath(source), (key, value) => (/^(from|to)$/.test(key) ? 0 : value));
  fc.assert(
    fc.property(xpathSamples().value, (source) => shape(printer.expression(parseXPath(source))) === shape(source)),
    { numRuns: 1000 },
  );
});

test("literal() keeps any text as text", () => {
  const texts = fc.string({ unit: fc.constantFrom("'", '"', "a", ")", "]", ",") });
  fc.assert(fc.property(texts, (text) => compileXPath(literal(text)).text(page) === text));
});

test.each([
  ["//a[", "expected a step, found the end", 4],
  ["//a b", 'expected an operator or the end, found "b"', 4],
  ["sideways::a", 'expected an axis, found "sideways"', 0],
  ["a | 'b'", "expected nodes, found a string", 4],
  ["a[contains(.)]", "contains() takes 2 arguments, not 1", 2],
  ["constructor()", "there is no function constructor()", 0],
  ["a[$b]", "no variables are defined", 2],
])("%s is refused", (source, message, offset) => {
  expect(() => compileXPath(source)).toThrow(expect.objectContaining({ message, offset }));
});

test.each([
  ["parentheses", `${"(".repeat(1e5)}1`],
  ["signs", `${"-".repeat(1e5)}1`],
  ["operators", `1${"+1".repeat(1e5)}`],
  ["chains in parentheses", `${"(".repeat(90)}1${`${"+1".repeat(90)})`.repeat(90)}`],
])("too many %s are refused before the stack runs out", (_, source) => {
  expect(() => compileXPath(source)).toThrow(XPathError);
});

describe("a page of 100,000 siblings", () => {
  const wide = parsePage(`<h2>Top</h2>${"<i>x</i>".repeat(100_000)}`);
  test.each([
    ["//i/following-sibling::i", 99_999],
    ["//i/following-sibling::b[1]", 0],
    ["//i/preceding-sibling::h2[1]", 1],
    ["//i/preceding::i[1]", 99_999],
    ["//i/preceding::i[last()]", 1],
    ["//i[count(preceding::i) = 7]", 1],
    ["//i[(//i)[. != 'y'] != .]", 0],
    ["//i/following::i[position() < 3]", 99_999],
    ["//i[count(preceding-sibling::i) = 7]", 1],
    ["//i[../i]", 100_000],
    ["//i[. = //h2]", 0],
    ["//i[. = //i]", 100_000],
    ["//i[contains(//body, 'Top')]", 100_000],
  ])("%s", (source, count) => expect(compileXPath(source).nodes(wide)).toHaveLength(count));
});
