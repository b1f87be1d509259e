import { expect, test } from "vitest";
import { memoised } from "./collections.ts";

test.each([
  [10, 2],
  [100_000, 3],
])("of two memoised texts of %i characters, the first is kept only if it is short", (length, computed) => {
  let calls = 0;
  const call = memoised(() => ++calls, 10);
  for (const letter of "aba") call(letter.repeat(length));
  expect(calls).toBe(computed);
});
