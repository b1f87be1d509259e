// Compiling \p{L} takes longer than running a pattern on all of a trial's rows, and thousands of patterns are tried.
import { MOST_SPELLED } from "../tuning.ts";

type Narrow = (pattern: string) => string;

const known = new WeakMap<string[], Narrow>();

/** Spells a pattern's Unicode properties as the characters that the texts have. On them it matches the same. */
export function narrowedTo(texts: string[]): Narrow {
  const narrow = known.get(texts) ?? narrowing([...new Set(texts.join(""))].sort());
  known.set(texts, narrow);
  return narrow;
}

function narrowing(alphabet: string[]): Narrow {
  const spellings = new Map<string, string>();
  const spell = (property: string): string => {
    const pattern = new RegExp(property, "u");
    const members = alphabet.filter((character) => pattern.test(character));
    if (members.length > MOST_SPELLED) return property;
    return members.map((character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
  };
  return (pattern) => {
    let inClass = false;
    return pattern.replace(/\\p\{\w+\}|\\.|[[\]]/gs, (piece) => {
      if (piece.length === 1) inClass = piece === "[";
      if (!piece.startsWith("\\p{")) return piece;
      const members = spellings.get(piece) ?? spell(piece);
      spellings.set(piece, members);
      return inClass ? members : `[${members}]`;
    });
  };
}
