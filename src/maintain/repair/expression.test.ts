import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../core/errors.ts";
import { compileExpression, kindOf, parseExpression, printExpression } from "./expression.ts";

const header = ["a", "b", 'odd "name" | +'];
const run = (text: string, cells: string[]) => compileExpression(parseExpression(text, header), header)(cells);

test("the first cut that gives a value wins", () => {
  const text = 'a | after "by"\nb | /(\\d+)\\/5/';
  expect(run(text, ["by Ann", "4/5"])).toEqual(["Ann"]);
  expect(run(text, ["Ann", "4/5"])).toEqual(["4"]);
  expect(run(text, ["Ann", ""])).toEqual([]);
});

test("cells are joined by spaces, unless their edges part a list", () => {
  expect(run("a + b", ["Ann", "Lee"])).toEqual(["Ann Lee"]);
  expect(run('a + b | split "¦"', ["War", "Drama"])).toEqual(["War", "Drama"]);
  expect(run("a | once", ["Blue mug Blue mug"])).toEqual(["Blue mug"]);
});

test("printing and parsing undo each other", () => {
  const text = fc.string({ minLength: 1, unit: "binary" });
  const step = fc.oneof(fc.record({ after: text }), fc.record({ split: text }), fc.constant({ pattern: "a/b\\\\[/]" }));
  const cut = fc.record({ columns: fc.subarray(header, { minLength: 1 }), steps: fc.array(step, { maxLength: 3 }) });
  fc.assert(
    fc.property(
      fc.array(cut, { maxLength: 3 }),
      (cuts) => void expect(parseExpression(printExpression(cuts), header)).toEqual(cuts),
    ),
  );
});

test("any text parses or is refused as input", () => {
  const piece = fc.constantFrom("a", " | ", "/", "(", '"', "\\", "after", "+", "\n", "once", "\u0001");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      try {
        parseExpression(pieces.join(""), header);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

test.each([
  ["a\nc", 'line 2: the table has no column "c"'],
  ["a | after", "expected text in double quotes after after"],
  ["a | /(?=x)/", "is not an RE2 pattern"],
  ["a b", 'expected "|", but found "b"'],
])("%j is refused", (text, message) => {
  expect(() => parseExpression(text, header)).toThrow(message);
});

test.each([
  ["a", "column"],
  ['a | before ","', "xpath"],
  ["a | /(?:, |$)(\\d+)/", "pattern"],
  ["a | /((?:Leeds|St\\. Ives|York))/", "values"],
  ["", "none"],
])("%j is of the kind %s", (text, kind) => {
  expect(kindOf(parseExpression(text, header))).toBe(kind);
});
