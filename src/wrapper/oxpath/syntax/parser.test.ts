// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OXPath's variables are written this way
import fc from "fast-check";
import { expect, test } from "vitest";
import { htmlSamples, xpathSamples } from "../../../../test/support/xpath-samples.ts";
import { InputError } from "../../../core/errors.ts";
import { parsePage } from "../../../html/parse/parse.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { compileOXPath, runOnPage } from "../program.ts";
import { parseOXPath } from "./parser.ts";
import { printOXPath } from "./printer.ts";

const PRINTED = [
  "doc('https://kites.example/?q=${query}', [wait=2])//div.list#main/a:<link=qualify-url(@href)>",
  "/descendant::field()[1]/{'red'}/{2}/{${word}}/{pressenter [wait=0.5] /}//h1",
  "doc('x')/(//a[. #= 'Next']/{nextclick /})*{0,${pages}}//li:<item>[? b:<price=(. * 2 > 9)>]",
  "/a/(b)*/(c/d)*{2}[style::color ~= 'red']",
  "(//a:<shop:kite(shop:Product, Thing)> | //b)[1]:<name(xsd:string)=.>",
];

test.each(PRINTED)("%s is printed as it is written", (source) => expect(printOXPath(parseOXPath(source))).toBe(source));

test.each([
  ['doc ( "x" ) [wait = 1] / { click/ }', "doc('x', [wait=1])/{click /}"],
  ["/{click [noback, wait=3]}/{$name}[wait=1]", "/{click [wait=3]}/{${name} [wait=1]}"],
  ["/( a )* { 1 , }\n//b\n  :<r>\n  [ ?.:<v = string( . )> ]", "/(a)*{1}//b:<r>[? self::node():<v=string(.)>]"],
])("%j is another spelling", (source, printed) => expect(printOXPath(parseOXPath(source))).toBe(printed));

const shape = (source: string) =>
  JSON.stringify(parseOXPath(source), (key, value) => (/^(from|to)$/.test(key) ? 0 : value));

test("a damaged wrapper is refused with its line and column, or else prints, parses back and runs", async () => {
  const page = parsePage("<a href=x><b class=list>1</b><c><d>2</d></c></a><li><b>9</b>");
  const pieces = fc.constantFrom(
    ..."/()[]{}*.#@|,'\"=<>-$ \n1a",
    ...[
      "",
      "",
      "//",
      ":<r>",
      ":<v=.>",
      "[?",
      "[1]",
      "/(..)*",
      "/{click}",
      " or ",
      "doc('y')",
      "[a:<w=.>]",
      "not(",
      "count(",
    ],
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), pieces), { minLength: 1, maxLength: 3 });
  const damaged = fc
    .tuple(fc.constantFrom(...PRINTED), edits)
    .map(([source, changes]) =>
      changes.reduce(
        (text, [at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
        source,
      ),
    );
  const navigator = { open: async () => page, act: async ({ item }) => ({ page, item }) };
  await fc.assert(
    fc.asyncProperty(damaged, async (source) => {
      let program: ReturnType<typeof compileOXPath>;
      try {
        program = compileOXPath(source, "w.oxp");
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect((error as Error).message).toMatch(/^w\.oxp, line \d+, column \d+: /);
        return;
      }
      expect(shape(printOXPath(program.tree))).toBe(shape(source));
      await program.run(navigator, page);
    }),
    { numRuns: 3000 },
  );
});

test("markers change nothing in what a path selects", async () => {
  const { step, predicate } = xpathSamples();
  const open = step.filter((text) => !text.startsWith("."));
  await fc.assert(
    fc.asyncProperty(htmlSamples, open, predicate, step, async (html, first, test, second) => {
      const page = parsePage(html);
      const marked = compileOXPath(
        `count(//${first}[? *:<r>][self::node():<s>][${test}]/${second}) = $n and /*:<same>`,
        "w.oxp",
        {
          n: compileXPath(`count(//${first}[${test}]/${second})`).text(page),
        },
      );
      expect((await runOnPage(marked, page)).at(-1)?.name).toBe("same");
    }),
    { numRuns: 200 },
  );
});

test.each([
  ["stars", "/(".repeat(1e5)],
  ["markers", "a:<b=".repeat(1e5)],
  ["actions", "/{click}".repeat(2e4)],
])("too many %s are refused", (_, source) => expect(() => compileOXPath(source, "w.oxp")).toThrow(/more than 200/));
