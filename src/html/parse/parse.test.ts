import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rowsOfPage, rowsOfParse5 } from "../../../test/support/trees.ts";
import { range } from "../../core/collections.ts";
import { MAX_ATTRIBUTES, MAX_DEPTH } from "../limits.ts";
import { parsePage } from "./parse.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 3000);

const names = fc.constantFrom(
  ..."a a b b i font nobr p p div span li ul dd h1 h2 table table tbody tr td th caption colgroup col form input select option button br hr img image pre textarea title script style xmp iframe noscript noframes template html head body frameset frame svg path g foreignObject desc math mi mglyph annotation-xml object ruby rt my-tag DIV Td SCRIPT İ".split(
    " ",
  ),
);
const attributes = fc.constantFrom(
  ...["", "", "", "/", " /", " a=1", ' a="1"', " A='1' a=2", " b c = d/", ' x="&amp;&copy=&lt"', " =e", ' q="a>b"r'],
  ...[" type=hidden", " color=red", " viewbox=0 xlink:href=y", " encoding=text/html", " a=", " a/b", " É=1"],
);
const scraps = fc.constantFrom(
  ..."< </ <! <? > / = \" ' - -- --> --!> <!-- <!--> <!---> <![CDATA[ ]]> ] </> & &amp &amp; &notit; &#10; &#13; &#32; &#0; &#x1F600; &# x é 😀 <script </script <plaintext>".split(
    " ",
  ),
  ...[" ", "\n", "\r\n", "\r", "\t", "\f", "two words", "<!DOCTYPE html>", '<!doctype html public "x>', "<!doctype"],
);
const tags = fc.tuple(fc.constantFrom("<", "<", "</"), names, attributes).map((parts) => `${parts.join("")}>`);
const soup = (piece) => fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));

const plainNames = fc.constantFrom(
  ..."a b font span my-tag noscript div p h1 h2 ul dl li dd button table td select option script style form iframe svg".split(
    " ",
  ),
);
const row = (cell) => `<table>\n<tbody> <tr><td>${cell}</td> <th>y</th></tr></tbody></table>`;
const { nested } = fc.letrec((tie) => ({
  nested: fc
    .array(
      fc.oneof(
        { maxDepth: 6 },
        {
          weight: 3,
          arbitrary: fc.constantFrom(" ", "x y", "a&amp;\r\nb", "<br>", "<input>", "<meta>", "<!--\r&lt;-->"),
        },
        { weight: 1, arbitrary: fc.oneof(tags, tags, scraps) },
        { weight: 1, arbitrary: tie("nested").map(row) },
        {
          weight: 6,
          arbitrary: fc
            .tuple(fc.oneof(plainNames, plainNames, names), attributes, tie("nested"))
            .map(([name, rest, inner]) => `<${name}${rest}>${inner}</${name}>`),
        },
      ),
      { maxLength: 4 },
    )
    .map((pieces) => pieces.join("")),
}));
const tableParts = fc.constantFrom(
  ..."<table> <tbody> <tr> <td> </td> </tr> </tbody> </table> </> x \n <b>".split(" "),
);

const optionalTags = fc.constantFrom(
  ..."p ul li dl dd dt div h1 table tbody thead tr td th select option span"
    .split(" ")
    .flatMap((name) => [`<${name}>`, `<${name}>`, `</${name}>`]),
  ...["<table><tr><td>", "<ul><li>", "<dl><dt>", "<hr>", "x"],
);

const graphics = fc.oneof(
  fc
    .tuple(
      fc.constantFrom("<", "<", "</"),
      fc.constantFrom(..."svg svg path g G use title clipPath foreignObject style a p font math".split(" ")),
      attributes,
    )
    .map((parts) => `${parts.join("")}>`),
  fc.constantFrom("<svg>", "<svg>", "x", " ", "<!---->", "<![CDATA[<b>]]>", "<table>", "<td>", "<select>", "</br>"),
);

function expectSameTree(html) {
  expect(JSON.stringify(rowsOfPage(parsePage(html)))).toBe(JSON.stringify(rowsOfParse5(html)));
}

describe("parsePage builds the tree that parse5 builds", () => {
  it.each([
    [
      "misnested tags",
      soup(fc.oneof({ weight: 5, arbitrary: tags }, { weight: 1, arbitrary: fc.constantFrom(" ", "x y") })),
    ],
    ["plain nesting with a few faults", nested.map((html) => `x${html}x`)],
    ["heads", nested.map((html) => `<head>${html}`)],
    ["tables", soup(tableParts)],
    ["tags that may be left out", soup(optionalTags).map((html) => `x${html}`)],
    ["forms", soup(fc.oneof(optionalTags, fc.constantFrom("<form>", "</form>"))).map((html) => `x${html}`)],
    ["drawings", soup(graphics).map((html) => `x${html}`)],
    [
      "what strays between a table's cells",
      fc
        .tuple(fc.constantFrom("", "<thead>", "<tr>", "<tr><td></td>"), plainNames, nested)
        .map(([open, name, html]) => `<table>${open}<${name}>${html}<td>x`),
    ],
    ["broken syntax", soup(fc.oneof(tags, scraps, scraps))],
    ["tags cut short", soup(fc.oneof(fc.constant("<p"), attributes, scraps))],
    [
      "scripts",
      soup(fc.constantFrom("<script>", "</script>", "</SCRIPT ", "<scripts", "<!--", "<!", "-", ">", "<", "x")),
    ],
    ["NUL", soup(fc.oneof(tags, scraps, fc.constant("\0")))],
  ])("on %s", (_, pages) => {
    fc.assert(fc.property(pages, expectSameTree), { numRuns: RUNS });
  });

  it("where equal formatting elements are spelled differently", () => {
    expectSameTree(`<p><font a=1 b=2><font b="2" a=1><FONT A='1' b=2><font  a=1 b=2></p>text`);
  });
});

it.each(['{"name": "Elm"}', "<!doctype html><title>Elm</title>"])("a byte order mark is no part of %s", (text) => {
  expect(rowsOfPage(parsePage(`\ufeff${text}`))).toEqual(rowsOfPage(parsePage(text)));
});

describe("limits", () => {
  it("takes 100,000 siblings, also where a table pushes them out", () => {
    expect(parsePage("<p>x".repeat(100_000)).size).toBe(200_004);
    expect(parsePage(`<table>${"<br>x".repeat(100_000)}`).size).toBe(200_005);
  });

  it("takes deep nesting and refuses deeper", () => {
    expect(parsePage("<div>".repeat(MAX_DEPTH - 5)).size).toBe(MAX_DEPTH - 1);
    expect(() => parsePage("<div>".repeat(1_000_000))).toThrow(/nested deeper than the limit/);
    expect(() => parsePage("<form><div></form>".repeat(MAX_DEPTH - 5))).toThrow(/nested deeper than the limit/);
  });

  it("refuses a tag with too many attributes", () => {
    const names = range(MAX_ATTRIBUTES + 1).map((n) => `a${n}`);
    expect(() => parsePage(`<p ${names.join(" ")}>`)).toThrow(/attributes/);
    expect(() => parsePage(names.map((name) => `<body ${name}>`).join(""))).toThrow(/attributes/);
  });

  it("reads the last of 100,000 attributes, and refuses millions", () => {
    const page = parsePage(
      range(100_000)
        .map((n) => `<br id=${n}>`)
        .join(""),
    );
    expect(page.attribute(page.size - 1, "id")).toBe("99999");
    expect(() => parsePage(`<br${" a".repeat(MAX_ATTRIBUTES)}>`.repeat(3001))).toThrow(/limit of 3000000 attributes/);
  });

  it("refuses a small page that unfolds into millions of elements", () => {
    const open = range(1000).map((n) => `<b id=${n}>`);
    expect(() => parsePage(`<p>${open.join("")}${"<p>x".repeat(10_000)}`)).toThrow(/nodes/);
  });
});
