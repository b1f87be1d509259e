import fc from "fast-check";
import { expect, test } from "vitest";
import { lazyPattern } from "./lazy-pattern.ts";

const texts = fc.string({
  unit: fc.constantFrom(..."aZk 1-.]\\p{L}éÉßµÿª½€$’ⁿя中\u0301\u212a𝐀😀™\ufffd"),
  maxLength: 6,
});

test.each([
  String.raw`(?<![\p{L}\p{N}])\p{Lu}\p{Ll}+`,
  String.raw`[^\p{Lu}\]-]+|\p{Sc}\d`,
  String.raw`\p{M}|[\p{M}]|\P{L}\p{Lo}?`,
  String.raw`\\p\{L\}|[\\p]\p{Script=Han}?`,
])("%s matches as it does with its Unicode classes whole", (source) => {
  for (const flags of ["", "i"]) {
    const [patternFor, plain] = [lazyPattern(source, flags), new RegExp(source, `gu${flags}`)];
    fc.assert(
      fc.property(texts, (text) => {
        expect(text.match(patternFor(text))).toEqual(text.match(plain));
      }),
      { numRuns: 300 },
    );
  }
});
