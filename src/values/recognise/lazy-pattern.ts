// A class such as `\p{L}` has hundreds of ranges, and compiling them takes far longer than a run spends on matching.
import { range } from "../../core/collections.ts";

/** Latin-1, general punctuation and the signs of currencies: all that most Western texts have. */
const COMMON = [...range(0x100), ...range(0xc1).map((at) => 0x2000 + at)];
const BEYOND_COMMON = /[\u0100-\u1fff\u20c1-\uffff]/;

const PART = /\[(?:\\.|[^\]\\])*\]|\\p\{[\w=]+\}|\\./g;
const PROPERTY_OR_ESCAPE = /\\p\{[\w=]+\}|\\./g;

const knownRanges = new Map<string, string>();

/** Gives a global Unicode pattern that matches in one text as `source` does. Each is compiled when first needed. */
export function lazyPattern(source: string, flags: string): (text: string) => RegExp {
  let full: RegExp | undefined;
  let narrow: RegExp | undefined;
  return (text) => {
    if (BEYOND_COMMON.test(text)) {
      full ??= new RegExp(source, `gu${flags}`);
      return full;
    }
    narrow ??= new RegExp(narrowed(source, flags), `gu${flags}`);
    return narrow;
  };
}

function narrowed(source: string, flags: string): string {
  const members = (part: string): string => (part.startsWith("\\p") ? commonRanges(part, flags) : part);
  return source.replace(PART, (part) =>
    part.startsWith("\\p") ? `[${members(part)}]` : part.replace(PROPERTY_OR_ESCAPE, members),
  );
}

/** The common characters that have a property, as they are written inside a class. */
function commonRanges(property: string, flags: string): string {
  let ranges = knownRanges.get(property + flags);
  if (ranges === undefined) {
    const has = new RegExp(property, `u${flags}`);
    const codes = COMMON.filter((code) => has.test(String.fromCharCode(code)));
    const firsts = codes.filter((code, at) => codes[at - 1] !== code - 1);
    const lasts = codes.filter((code, at) => codes[at + 1] !== code + 1);
    ranges = firsts.map((first, at) => `\\u{${first.toString(16)}}-\\u{${lasts[at].toString(16)}}`).join("");
    knownRanges.set(property + flags, ranges);
  }
  return ranges;
}
