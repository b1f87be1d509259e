// A class such as `\p{L}` has hundreds of ranges, and compiling them takes far longer than a run spends on matching.
import { memoised, range } from "../../core/collections.ts";

const PART = /\[(?:\\.|[^\]\\])*\]|\\p\{[\w=]+\}|\\./g;
const PROPERTY_OR_ESCAPE = /\\p\{[\w=]+\}|\\./g;

type Block = [first: number, last: number];

/** Some blocks of Unicode, to which the classes of a pattern can be cut down. */
class Alphabet {
  readonly #blocks: Block[];
  readonly #beyond: RegExp;
  #characters?: string[];

  constructor(...blocks: Block[]) {
    this.#blocks = blocks;
    this.#beyond = new RegExp(`[^${blocks.map(spelled).join("")}]`, "u");
  }

  spells(text: string): boolean {
    return !this.#beyond.test(text);
  }

  narrowed(source: string, flags: string): string {
    const members = (part: string): string => (part.startsWith("\\p") ? this.#membersOf(`${part}/${flags}`) : part);
    return source.replace(PART, (part) =>
      part.startsWith("\\p") ? `[${members(part)}]` : part.replace(PROPERTY_OR_ESCAPE, members),
    );
  }

  /** The characters that have a property, as they are written inside a class. */
  readonly #membersOf = memoised((key) => {
    const [property, flags] = key.split("/");
    this.#characters ??= this.#blocks.map(charactersOf);
    const runs = this.#characters.flatMap((block) => block.match(new RegExp(`${property}+`, `gu${flags}`)) ?? []);
    return runs.map((run) => spelled([codeOf(run), codeOf([...run.slice(-2)].at(-1))])).join("");
  });
}

function codeOf(text = ""): number {
  return text.codePointAt(0) ?? 0;
}

function charactersOf([first, last]: Block): string {
  return range(last + 1 - first)
    .map((at) => String.fromCodePoint(first + at))
    .join("");
}

function spelled([first, last]: Block): string {
  return `\\u{${first.toString(16)}}-\\u{${last.toString(16)}}`;
}

/** Latin, Greek and Cyrillic, with punctuation and signs. Then any living script, with emoji. */
const ALPHABETS = [
  new Alphabet([0, 0x52f], [0x2000, 0x27bf], [0xfffd, 0xfffd]),
  new Alphabet([0, 0xd7ff], [0xe000, 0xffff], [0x1f000, 0x1faff]),
];

/** Gives a global Unicode pattern that matches in one text as `source` does. Each is compiled when first needed. */
export function lazyPattern(source: string, flags: string): (text: string) => RegExp {
  const patterns: RegExp[] = [];
  return (text) => {
    let at = 0;
    while (at < ALPHABETS.length && !ALPHABETS[at].spells(text)) at++;
    patterns[at] ??= new RegExp(ALPHABETS[at]?.narrowed(source, flags) ?? source, `gu${flags}`);
    return patterns[at];
  };
}
