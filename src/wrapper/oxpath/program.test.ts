// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OXPath's variables are written this way
import { describe, expect, test } from "vitest";
import { parsePage } from "../../html/parse/parse.ts";
import { compileOXPath, rewriteMarkers, rowsOnPage, runOnPage } from "./program.ts";

const page = parsePage(
  `<title>Kites</title><h1 id="top">Kite shop</h1>
  <ul><li class="kite new"><a href="delta">Delta</a> <b>12.50 EUR</b> <i>red</i><i>a|b</i></li>
      <li class="kite"><a href="/box">Box</a></li></ul>
  <ul><li class="kiteline"><a href="line">Line</a> <b>3 EUR</b></li></ul>
  <form><input type="hidden" name="h"><input name="q"><p hidden><select name="s"></select></p><button name="go"></form>`,
  "https://kites.example/shop/",
);

const rows = (source: string, variables = {}) => rowsOnPage(compileOXPath(source, "k.oxp", variables), page);
const values = async (source: string, variables = {}) => (await rows(source, variables)).flat();

describe("markers", () => {
  test("nest under the last record marker outside their predicate", async () => {
    const program = compileOXPath(
      "doc('x')//ul[2]:<list>[li:<item>[a:<name=.>]/b:<price=.>]/li:<after=@class>",
      "k.oxp",
    );
    expect(await runOnPage(program, page)).toMatchObject([
      {
        name: "list",
        children: [
          { name: "item", children: [{ name: "name", value: "Line" }] },
          { name: "price", value: "3 EUR" },
        ],
      },
      { name: "after", value: "kiteline" },
    ]);
  });

  test.each([
    [
      "//li:<k>[a:<name=.>][? b:<price=.>]",
      [
        ["Delta", "12.50 EUR"],
        ["Box", ""],
        ["Line", "3 EUR"],
      ],
    ],
    [
      "//li:<k>[a:<name=.>][b:<price=.>]",
      [
        ["Delta", "12.50 EUR"],
        ["Line", "3 EUR"],
      ],
    ],
    ["//li:<k>[? a:<name=.>/nothing]", [["Delta"], ["Box"], ["Line"]]],
    ["//li:<k>[? a:<name=.>][1]", [["Delta"], ["Line"]]],
    ["//li:<k>[a:<name=.>][last()]", [["Box"], ["Line"]]],
    ["//form/preceding::li:<k>[a:<name=.>][2]", [["Box"]]],
    ["(//li:<k>)[2][a:<name=.>]", [["Box"]]],
    [
      "//li.kite:<k>[? i:<colour=.>][a:<name=.>]",
      [
        ["red | a\\|b", "Delta"],
        ["", "Box"],
      ],
    ],
    ["//li.kite:<k>[b:<label=.> or a:<label=.>]", [["12.50 EUR"], ["Box"]]],
    ["//li:<k>[not(b:<price=.>)][a:<name=.>]", [["", "Box"]]],
    ["//li:<k>[b:<price=.> = '3 EUR']", [["3 EUR"]]],
    ["//li:<k>[count(i:<colour=.>) > 1]", [["red | a\\|b"]]],
    [
      "/html:<shop>[.//h1:<name=.>][.//li.kite:<k>[a:<name=.>]]",
      [
        ["Kite shop", "Delta"],
        ["Kite shop", "Box"],
      ],
    ],
    [
      "/html:<s>[.//li.kite:<k>[a:<a=.>]][.//i:<c>[.:<b=.>]]",
      [
        ["Delta", ""],
        ["Box", ""],
        ["", "red"],
        ["", "a|b"],
      ],
    ],
  ])("%s", async (source, expected) => expect(await rows(source)).toEqual(expected));

  test("of one name in two records have a column each", () => {
    expect(compileOXPath("/a:<shop>[b:<name=.>][c:<kite>[d:<name=.>]]", "k.oxp").header).toEqual(["name", "kite_name"]);
  });
});

test.each([
  ["//li.kite.new/a", ["Delta"]],
  ["//H1#top", ["Kite shop"]],
  ["//li[@class ~= 'kite']/a", ["Delta", "Box"]],
  ["//li[@class #= 'line']/a", ["Line"]],
  ["/descendant::field()/@name", ["q", "go"]],
  ["/descendant::field()[2]/@name", ["go"]],
  ["//any-field()/@name", ["h", "q", "s", "go"]],
  ["//h1/(following-sibling::*[1])*/li/a", ["Delta", "Box", "Line"]],
  ["//h1/(following-sibling::*[1])*{2}/li/a", ["Line"]],
  ["//h1/(following-sibling::*[1])*{0,1}/li/a", ["Delta", "Box"]],
  ["count(//h1/(../*)*)", ["4"]],
  ["count(doc('x')//li)", ["3"]],
  ["//li.kite:<k>[.:<url=qualify-url(a/@href)>]", ["https://kites.example/shop/delta", "https://kites.example/box"]],
  ["qualify-url(//nothing)", []],
  ["current-url()", ["https://kites.example/shop/"]],
  ["replace('a1b22', '(\\d+)', '<$1\\$>')", ["a<1$>b22"]],
  ["//b[matches(., '\\d+ EUR')]", ["3 EUR"]],
  ["string-join(//a, ', ')", ["Delta, Box, Line"]],
  ["string-join(//i, '', 'outerhtml')", ["<i>red</i><i>a|b</i>"]],
  ["substring-after-reverse('a/b/c', '/')", ["c"]],
  ["substring-before-reverse('a/b/c', '/', 2)", ["a"]],
  ["substring-after('a/b/c', '/', 2)", ["c"]],
  ["innerhtml(//li[2])", ['<a href="/box">Box</a>']],
  ["substring-before(page-content(), '<h1')", ["<html><head><title>Kites</title></head><body>"]],
  [
    "matches(concat(string-join(//nothing, ''), 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'), '(a+)+')",
    ["false"],
  ],
])("%s", async (source, expected) => expect(await values(source)).toEqual(expected));

describe("variables", () => {
  test("stand in strings, as numbers and as star bounds", async () => {
    expect(await values("//a[. = 'B${x}']", { x: "ox" })).toEqual(["Box"]);
    expect(await values("(//a)[${n}]", { n: "3" })).toEqual(["Line"]);
    expect(await values("//h1/(following-sibling::*[1])*{${n},${n}}/li/a", { n: "2" })).toEqual(["Line"]);
    expect(await values("concat(${code}, '$${code}')", { code: "007" })).toEqual(["007${code}"]);
  });

  test("stay text, whatever they hold", async () => {
    expect(await values("//a[. = '${x}']", { x: "' or '1'='1" })).toEqual([]);
    expect(await values("//a[. = ${x}]", { x: "." })).toEqual([]);
  });
});

test.each([
  ["doc('x')\r\n  //a:<name=string(.)\r\n  [b]", 'line 3, column 6: expected ">", found the end'],
  ["doc('x')\n/{clik}", "line 2, column 3: expected a text in quotes, a number or one of click,"],
  ["//a[@b = 'c]", "line 1, column 10: this string is never closed"],
  ["/(a)", 'line 1, column 5: expected "*"'],
  ["/(a)*{3,1}", "line 1, column 2: a star cannot run at least 3 and at most 1 times"],
  ["//a:<x=strng(.)>", "line 1, column 8: there is no function strng()"],
  ["//a:<x=replace(., '(', '')>", 'line 1, column 8: "(" is not an RE2 pattern'],
  ["/{'${query}'}", "line 1, column 2: ${query} has no value: give it with --var query=VALUE"],
])("the fault in %j is located", (source, message) => {
  expect(() => compileOXPath(source, "k.oxp", {})).toThrow(`k.oxp, ${message}`);
});

test("rewriting a marker leaves every other character alone", () => {
  const source = 'doc( "x" )\r\n\t//li :<k>[? a:<name = string( . ) >]  [? b:<price=(.)>]\n';
  const rewritten = rewriteMarkers(compileOXPath(source, "k.oxp"), ({ column }, old) =>
    column === "price" ? `substring-before(${old}, ' ')` : undefined,
  );
  expect(rewritten).toBe(source.replace("(.)>", "substring-before((.), ' ')>"));
});
