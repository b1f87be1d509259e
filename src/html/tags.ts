import { html as spec } from "parse5";
import { codeAt, lowerAscii } from "./characters.ts";
import { NODE_NAMES } from "./page.ts";
import { GRAPHIC_NAMES, type Nesting, nestingOf } from "./parse/nesting.ts";

export interface Tag extends Nesting {
  name: string;
  id: spec.TAG_ID;
  /** Its place in `KNOWN_NAMES`, or -1. */
  place: number;
  /** The tree's construction looks at its attributes. Those of other tags are parsed only if a rule asks for them. */
  inspected: boolean;
}

const INSPECTED = new Set(
  "b big body code em font html i input malignmark math mglyph nobr s small strike strong svg template tt u".split(" "),
);

const ASCII = 128;
const NAMES = [...Object.values(spec.TAG_NAMES), ...GRAPHIC_NAMES].filter((name) => name === lowerAscii(name));

export const KNOWN_NAMES: readonly string[] = [...NODE_NAMES, ...NAMES];
export const KNOWN_PLACES: ReadonlyMap<string, number> = new Map(KNOWN_NAMES.map((name, place) => [name, place]));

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

export function tagNamed(written: string): Tag {
  // V8 keeps one copy of a key. It compares such strings by their address, until it meets one that is no key.
  const [name] = Object.keys({ [written]: true });
  const id = spec.getTagID(name);
  const { kind, forbids, allows, endedBy } = nestingOf(name, id !== spec.TAG_ID.UNKNOWN);
  return {
    name,
    id,
    place: KNOWN_PLACES.get(name) ?? -1,
    inspected: INSPECTED.has(name),
    kind,
    forbids,
    allows,
    endedBy,
  };
}

/** The standard's tag whose name is written from `start` to `end`, if there is one. */
export function knownTag(codes: Uint8Array, start: number, end: number): Tag | undefined {
  let state = 1;
  for (let at = start; at < end; at++) state = codes[at] < ASCII ? NEXT[state * ASCII + codes[at]] : 0;
  return TAGS[state];
}
