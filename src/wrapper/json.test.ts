import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson } from "./json.ts";

test.each([
  ['//<![CDATA[\n{"a": 1}\n//]]>', { a: 1 }],
  ['/* <![CDATA[ */ [{"a": 1}] /* ]]> */', [{ a: 1 }]],
  ['<!-- {"a": 1}; -->', { a: 1 }],
  ['{"a": "two\nlines", "b": [1, 2,],}', { a: "two\nlines", b: [1, 2] }],
  ['{"id": 12345678901234567891}', { id: "12345678901234567891" }],
  ['window.__STATE__ = {"a": "};"}; var tags=["x"]', { __STATE__: { a: "};" }, tags: ["x"] }],
  [
    "window['app'] = {a: 'it\\'s', b: !0, c: undefined, /* note */ 7: .5}",
    { app: { a: "it's", b: true, c: null, 7: 0.5 } },
  ],
  ['self.data = JSON.parse("{\\"a\\":\\"\\u00e9\\x21\\"}");', { data: { a: "é!" } }],
  ["a = {}; b = {c: run()}; a = [1]", { a: [1] }],
  ["if (a == [1]) go()", undefined],
  ["", undefined],
])("%j", (script, data) => expect(readJson(script)).toEqual(data));

test("any JSON that is assigned is read as JSON.parse reads it", () => {
  const exact = fc.json().filter((json) => !/\d{16}|-0\b|e\+?3\d\d/.test(json));
  fc.assert(
    fc.property(exact, (json) => void expect(readJson(`var x = [${json}];`)).toEqual({ x: [JSON.parse(json)] })),
  );
});

test("no script makes it throw", () => {
  const pieces = fc.constantFrom(..."[]{}:,\"'\\=/* \n1-.a", "x=", "JSON.parse(", "\\u{", "<!--");
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 30, size: "max" }), (script) => void readJson(script)),
    { numRuns: 3000 },
  );
});

test.each(["[", "a=[", "a={b:'", "a=[/*", "a", " ", "a=JSON.parse("])(
  "a megabyte of %j is read in one pass",
  (piece) => {
    expect(readJson(piece.repeat(1e6 / piece.length))).toBeUndefined();
  },
);
