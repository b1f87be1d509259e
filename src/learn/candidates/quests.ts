import { fold } from "../../core/text.ts";
import { conceptsIn } from "../../values/concepts/vocabulary.ts";
import { conceptsExemplified } from "../choice/concepts.ts";
import { recognise } from "../choice/forms.ts";
import { type Wanted, wantedConcept } from "../choice/wanted.ts";
import { strengthOf } from "../choice/wording.ts";
import { escapePattern } from "../piece.ts";
import type { Quest } from "./model.ts";

/** A longer list of examples is a dictionary, and too large for a pattern. */
const MOST_EXAMPLES = 60;
const SAMPLE = 6;

/** For the columns that a user asks for. */
export function questFor(wanted: Wanted[]): Quest {
  const types = [...new Set(wanted.map(({ type }) => type))].filter((type) => type !== "text");
  return {
    // A rival's place, such as the old price's, tells which of the others are not the price.
    heeds: remembered((label) =>
      wanted.some(({ wording }) => strengthOf(wording(label)) > 0.2 || wording(label).qualifies),
    ),
    signs: wanted.flatMap(signOf),
    types,
    patterns: (texts) => wanted.flatMap((one) => patternOf(one, texts)),
    thorough: true,
  };
}

/** For any concept of the vocabulary. */
export const ANY_CONCEPT: Quest = {
  heeds: remembered((label) => label.length < 60 && (conceptsIn(label)?.share ?? 0) >= 0.5),
  signs: [(text) => conceptsExemplified([text]).length > 0],
  types: ["date", "duration", "money"],
  patterns: (texts) => conceptsExemplified(texts).flatMap((concept) => patternOf(wantedConcept(concept), texts)),
  thorough: false,
};

function remembered(test: (label: string) => boolean): (label: string) => boolean {
  const known = new Map<string, boolean>();
  return (label) => {
    if (known.size > 50_000) known.clear();
    const answer = known.get(label) ?? test(label);
    known.set(label, answer);
    return answer;
  };
}

function signOf({ known, allows, find, type }: Wanted): Quest["signs"] {
  if (allows) return [(text) => text.split(" ").some(allows) || allows(text)];
  if (known.size > 0) {
    const long = [...known.keys()].filter((example) => example.length > 5).slice(0, MOST_EXAMPLES);
    return [(text) => known.has(fold(text)) || long.some((example) => fold(text).includes(example))];
  }
  const isDistinctive = find && !["number", "year", "person", "organisation"].includes(type);
  return isDistinctive ? [(text) => text.length < 80 && recognise(find, text).inside >= 0.8] : [];
}

function patternOf({ pattern, known, multiple }: Wanted, texts: string[]): string[] {
  if (pattern) return [`(${pattern.replace(/^\^|(?<!\\)\$$/g, "")})`];
  if (known.size === 0 || known.size > MOST_EXAMPLES || multiple) return [];
  const folded = texts.slice(0, SAMPLE).map(fold);
  if (![...known.keys()].some((example) => folded.some((text) => text.includes(example)))) return [];
  const words = [...known.values()].sort((a, b) => b.length - a.length).map(escapePattern);
  // "Endangered" also finds "Critically Endangered".
  return [String.raw`(?:^|\PL)((?:\p{Lu}\p{Ll}+ )?(?i:${words.join("|")}))(?:\PL|$)`];
}
