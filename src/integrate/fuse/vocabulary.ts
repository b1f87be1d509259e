// The words that sites use for one category throughout a column.
import { addTo, byText, commonest, groupBy, tally } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import { abbreviates } from "../../values/abbreviation.ts";
import { acronymOf } from "../link/spelling.ts";
import type { Claim } from "./model.ts";
import { ABBREVIATION_WITNESSES, COMPARED_VALUES, SYNONYM_SHARE, SYNONYM_WITNESSES } from "./tuning.ts";

export interface Vocabulary {
  /** From a value's key to the key that stands for it and its synonyms. */
  synonyms: Map<string, string>;
  /** From an abbreviation's key to its full form. */
  shown: Map<string, string>;
}

/** Whether a text is the initials of another: "GF" of "Guard-Forward", "U.K." of "United Kingdom". */
export function isAcronym(short: string, long: string): boolean {
  return /^(?:\p{Lu}[./-]?){2,5}$/u.test(short) && words(short).join("") === acronymOf(words(long));
}

function isShortFor(short: string, long: string): boolean {
  if (!/^(?:\p{L}{1,3}|\p{L}{4}\.|[\p{Lu}./-]{2,10})\.?$/u.test(short)) return false;
  const full = words(long);
  if (full.length === 1) return abbreviates(words(short).join(""), full[0]);
  // "USA" has a letter for a word that is seldom written.
  return isAcronym(short, long) || (/^\p{Lu}{3,}$/u.test(short) && isAcronym(short.slice(0, -1), long));
}

/** Two values are one if no site uses both, and where one site says the one, another keeps saying the other. */
export function learnVocabulary(claimed: Claim[][], keyOf: (value: string) => string): Vocabulary {
  const { partners, contests } = findRivals(claimed, keyOf);
  const meetings = [...partners].flatMap(([key, others]) =>
    [...tally(others)].flatMap(([other, times]) => (times >= ABBREVIATION_WITNESSES ? { key, other, times } : [])),
  );
  const uses = usesOf(claimed, keyOf, new Set(meetings.flatMap(({ key, other }) => [key, other])));
  const apart = meetings
    .filter(({ key, other }) => ![...uses(key).sites].some((site) => uses(other).sites.has(site)))
    .sort((a, b) => byText(a.key, b.key));
  const synonyms = new Map<string, string>();
  const expansions = new Map<string, string[]>();
  for (const { key, other, times } of apart) {
    const most = Math.max(contests.get(key) ?? 0, contests.get(other) ?? 0);
    if (times >= SYNONYM_WITNESSES && times >= SYNONYM_SHARE * most) synonyms.set(key, synonyms.get(other) ?? other);
    if (isShortFor(uses(key).text, uses(other).text)) addTo(expansions, key, other);
    if (isShortFor(uses(other).text, uses(key).text)) addTo(expansions, other, key);
  }
  // Only abbreviations are reworded: two sellers' names pass for synonyms too. One of two things stays as it is.
  const sure = [...expansions].filter(([, fulls]) => fulls.length === 1);
  return { synonyms, shown: new Map(sure.map(([key, [full]]) => [key, uses(full).text])) };
}

/** By key: the lesser keys that it met, once for each entity, and the number of entities where it met any other. */
function findRivals(
  claimed: Claim[][],
  keyOf: (value: string) => string,
): { partners: Map<string, string[]>; contests: Map<string, number> } {
  const partners = new Map<string, string[]>();
  const contests = new Map<string, number>();
  for (const claims of claimed) {
    if (claims.every(({ normal }) => normal.value === claims[0].normal.value)) continue;
    const keys = [...new Set(claims.map(({ normal }) => keyOf(normal.value)))].slice(0, COMPARED_VALUES);
    for (const key of keys.length > 1 ? keys : []) {
      contests.set(key, (contests.get(key) ?? 0) + 1);
      for (const other of keys) if (other < key) addTo(partners, key, other);
    }
  }
  return { partners, contests };
}

interface Use {
  sites: Set<number>;
  /** The commonest spelling. */
  text: string;
}

function usesOf(claimed: Claim[][], keyOf: (value: string) => string, keys: Set<string>): (key: string) => Use {
  const wanted = keys.size > 0 ? claimed.flat().filter(({ normal }) => keys.has(keyOf(normal.value))) : [];
  const uses = new Map<string, Use>();
  for (const [key, claims] of groupBy(wanted, ({ normal }) => keyOf(normal.value))) {
    const text = commonest(claims.map(({ normal }) => normal.value)) ?? key;
    uses.set(key, { sites: new Set(claims.map(({ site }) => site)), text });
  }
  return (key) => uses.get(key) ?? { sites: new Set(), text: key };
}
