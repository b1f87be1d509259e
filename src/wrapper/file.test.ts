import fc from "fast-check";
import { expect, test } from "vitest";
import { kiteHtml, kiteWrapper } from "../../test/support/kite-page.ts";
import { InputError } from "../core/errors.ts";
import { parsePage } from "../html/parse/parse.ts";
import { compileWrapper } from "./apply.ts";
import { parseWrapper, printWrapper } from "./file.ts";

test("a wrapper is printed as it is stored, however an editor saved it", () => {
  expect(printWrapper(parseWrapper(`\ufeff${kiteWrapper.replaceAll("\n", "\r\n")}`, "k.json"))).toBe(kiteWrapper);
});

test.each([
  ['"version": 1', '"version": 3', "k.json: format version 3 is newer than this sitefuse reads (2); upgrade sitefuse"],
  ['"site": "kites",', "", 'k.json: "site" is missing'],
  ['"site": "kites",', '"site": "kites"', "at line 4, column 3"],
  ['"list": true', '"lsit": true', 'k.json, field "colours": "lsit" is not known; expected name, rule, list'],
  ['"name": "span"', '"name": "title"', 'k.json, field "title": another field has this name'],
  [
    "//title",
    "//title[",
    'k.json, field "title", alternative 2, "xpath": expected a step, found the end at character 9',
  ],
  ["(\\\\d+) cm", "(?=x)", 'field "span", alternative 1, step 1, "pattern": "(?=x)" is not an RE2 pattern'],
  ['"/offers', '"offers', 'step 1, "json": must be a JSON pointer'],
  ['{ "after": ":" }, {', '{ "after": ":",', 'field "colours", alternative 1, step 1: must do exactly one thing'],
  ["//li[@class='review']", "count(//li)", 'k.json, list "reviews", "records": must select nodes'],
])("%s changed to %s is refused", (from, to, message) => {
  expect(() => parseWrapper(kiteWrapper.replace(from, to), "k.json")).toThrow(message);
});

test("a damaged wrapper is refused with a message, or else runs", () => {
  const page = parsePage(kiteHtml);
  const runsOrIsRefused = (content: string) => {
    try {
      compileWrapper(parseWrapper(content, "k.json"))(page);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect((error as Error).message).toMatch(/^k\.json/);
    }
  };
  const edited = fc
    .tuple(fc.nat(kiteWrapper.length), fc.nat(4), fc.string({ maxLength: 2 }))
    .map(([at, cut, put]) => kiteWrapper.slice(0, at) + put + kiteWrapper.slice(at + cut));
  const retyped = fc.tuple(fc.nat(70), fc.jsonValue({ maxDepth: 1 })).map(([nth, other]) => {
    let seen = 0;
    return JSON.stringify(JSON.parse(kiteWrapper), (_, value) => (seen++ === nth ? other : value));
  });
  fc.assert(fc.property(fc.oneof(edited, retyped), runsOrIsRefused), { numRuns: 1500 });
});
