import fc from "fast-check";
import { expect, test } from "vitest";
import { narrowedTo } from "./narrow.ts";

const PIECES = String.raw`\p{Lu} \p{Ll}+ \p{L}* \p{Sc}? [\p{Lu}\d] [^\p{L}\]]+ \[ \\p .*?`.split(" ");

test("a narrowed pattern matches the same in its texts", () => {
  const joined = (pieces: string[]) => fc.array(fc.constantFrom(...pieces)).map((all) => all.join(""));
  fc.assert(
    fc.property(joined(PIECES), fc.array(joined([..."AÉaßp1€$[]\\ 漢𝐀"]), { minLength: 1 }), (pattern, texts) => {
      const matches = (source: string) => texts.map((text) => new RegExp(source, "u").exec(text)?.[0]);
      expect(matches(narrowedTo(texts)(pattern))).toEqual(matches(pattern));
    }),
  );
});
