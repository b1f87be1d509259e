import { html as spec } from "parse5";
import { codeAt, lowerAscii } from "./characters.ts";

export interface Tag {
  name: string;
  id: spec.TAG_ID;
  /** Tree construction looks at its attributes. Those of other tags are parsed only if a rule asks for them. */
  inspected: boolean;
}

const INSPECTED = new Set(
  "b big body code em font html i input malignmark math mglyph nobr s small strike strong svg tt u".split(" "),
);

const ASCII = 128;
const NAMES = Object.values(spec.TAG_NAMES).filter((name) => name === lowerAscii(name));

// A trie of the standard's names, in either case, finds a tag without making or hashing a string.
// State 0 is the dead end and state 1 the root.
const NEXT = new Uint16Array((NAMES.join("").length + 2) * ASCII);
const TAGS: (Tag | undefined)[] = [undefined, undefined];
for (const name of NAMES) {
  let state = 1;
  for (const letter of name) {
    const edge = state * ASCII + codeAt(letter, 0);
    NEXT[edge] ||= TAGS.push(undefined) - 1;
    NEXT[state * ASCII + codeAt(letter.toUpperCase(), 0)] = NEXT[edge];
    state = NEXT[edge];
  }
  TAGS[state] = tagNamed(name);
}

function tagNamed(name: string): Tag {
  return { name, id: spec.getTagID(name), inspected: INSPECTED.has(name) };
}

/** The tag whose name is written from `start` to `end`. */
export function tagAt(html: string, start: number, end: number): Tag {
  let state = 1;
  for (let at = start; at < end; at++) {
    const code = codeAt(html, at);
    state = code < ASCII ? NEXT[state * ASCII + code] : 0;
  }
  return TAGS[state] ?? tagNamed(lowerAscii(html.slice(start, end)));
}
