// The words that sites use for one category throughout a column.

import { addTo, byText, count, maxBy, tally } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { abbreviates } from "../../../values/abbreviation.ts";
import { acronymOf, isTypo } from "../../link/spelling.ts";
import type { Vocabulary } from "../estimates.ts";
import { type Claim, type ClaimColumns, isUnanimous } from "../model.ts";
import {
  ABBREVIATION_WITNESSES,
  COMPARED_CATEGORIES,
  COMPARED_VALUES,
  SYNONYM_SHARE,
  SYNONYM_WITNESSES,
} from "../tuning.ts";

/** How a category is used. */
interface Use {
  /** The commonest spelling. */
  text: string;
  sites: Set<number>;
  entities: Set<number>;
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

/**
 * One word implies another if, where one site says it, sites that lack it keep saying the other, and seldom elsewhere.
 * Words that imply each other are synonyms. `claimed` holds the rival claims about each entity.
 */
export function learnVocabulary(claimed: Claim[][], all: ClaimColumns, keyOf: (value: string) => string): Vocabulary {
  const meetings = findMeetings(claimed, keyOf);
  if (meetings.length === 0) return { shown: [], wider: [] };
  const uses = usesOf(all, keyOf, new Set(meetings.flat()));
  const useOf = (key: string): Use => uses.get(key) as Use;
  const implies = (key: string, other: string): boolean => {
    const [own, theirs] = [useOf(key), useOf(other)];
    const lacking = new Set([...theirs.sites].filter((site) => !own.sites.has(site)));
    if (lacking.size === 0) return false;
    const isWitness = (entity: number): boolean =>
      claimed[entity].some(({ site }) => lacking.has(site)) && claimed[entity].some(({ site }) => own.sites.has(site));
    const witnesses = [...own.entities].filter(isWitness);
    const together = count(witnesses, (entity) => theirs.entities.has(entity));
    if (together < Math.max(SYNONYM_WITNESSES, SYNONYM_SHARE * witnesses.length)) return false;
    // Each of two shops names itself as the seller of everything, and that makes no synonyms.
    const elsewhere = count(theirs.entities, isWitness) - together;
    for (let entity = 0, others = 0; entity < claimed.length; entity++)
      if (!own.entities.has(entity) && isWitness(entity) && elsewhere < SYNONYM_SHARE * ++others) return true;
    return false;
  };
  const synonyms: [string, string][] = [];
  const expansions = new Map<string, string[]>();
  const wider = new Map<string, string[]>();
  for (const [a, b] of meetings) {
    const apart = ![...useOf(a).sites].some((site) => useOf(b).sites.has(site));
    const [forth, back] = [implies(a, b), implies(b, a)];
    if (apart && forth && back) synonyms.push([a, b]);
    // In a large table the same slip comes often enough to look like one site's narrower word.
    else if (forth !== back && !isTypo(a, b)) addTo(wider, forth ? a : b, forth ? b : a);
    if (apart && isShortFor(useOf(a).text, useOf(b).text)) addTo(expansions, a, b);
    if (apart && isShortFor(useOf(b).text, useOf(a).text)) addTo(expansions, b, a);
  }
  // What is short for two things stays as it is.
  for (const [short, fulls] of expansions) if (fulls.length === 1) synonyms.push([short, fulls[0]]);
  const shown = new Map<string, string>();
  for (const keys of classesOf(synonyms)) {
    const rank = (key: string): number =>
      (expansions.has(key) ? -Number.MAX_SAFE_INTEGER : 0) +
      useOf(key).sites.size * claimed.length +
      useOf(key).entities.size;
    const { text } = useOf(maxBy(keys.sort(byText), rank) as string);
    for (const key of keys) shown.set(key, text);
  }
  const classOf = (key: string): string => (shown.has(key) ? keyOf(shown.get(key) as string) : key);
  const widened = new Map<string, string[]>();
  for (const [key, others] of wider) for (const other of others) addTo(widened, classOf(key), classOf(other));
  return { shown: [...shown], wider: [...widened] };
}

/** The pairs of keys that meet on several entities, the most frequent first. */
function findMeetings(claimed: Claim[][], keyOf: (value: string) => string): [string, string][] {
  const partners = new Map<string, string[]>();
  for (const claims of claimed.filter((own) => !isUnanimous(own))) {
    const keys = [...new Set(claims.map(({ normal }) => keyOf(normal.value)))].slice(0, COMPARED_VALUES);
    for (const key of keys) for (const other of keys) if (other < key) addTo(partners, key, other);
  }
  return [...partners]
    .flatMap(([key, others]) => [...tally(others)].map(([other, times]) => ({ key, other, times })))
    .filter(({ times }) => times >= ABBREVIATION_WITNESSES)
    .sort((a, b) => b.times - a.times || byText(a.key, b.key) || byText(a.other, b.other))
    .slice(0, COMPARED_CATEGORIES)
    .map(({ key, other }) => [key, other]);
}

function usesOf(claims: ClaimColumns, keyOf: (value: string) => string, keys: Set<string>): Map<string, Use> {
  const { starts, sites, formOf, forms } = claims;
  const seen = new Map(
    [...keys].map((key) => [key, { texts: [] as string[], sites: new Set<number>(), entities: new Set<number>() }]),
  );
  const ofForm = forms.values.map((value) => seen.get(keyOf(value)));
  for (let entity = 0, claim = 0; claim < sites.length; claim++) {
    while (claim >= starts[entity + 1]) entity++;
    const use = ofForm[formOf[claim]];
    use?.texts.push(forms.values[formOf[claim]]);
    use?.sites.add(sites[claim]);
    use?.entities.add(entity);
  }
  const usual = (texts: string[]): string => [...tally(texts)].sort((a, b) => b[1] - a[1] || byText(a[0], b[0]))[0][0];
  return new Map([...seen].map(([key, { texts, ...use }]) => [key, { ...use, text: usual(texts) }]));
}

function classesOf(pairs: [string, string][]): string[][] {
  const classOf = new Map<string, string[]>();
  for (const pair of pairs) {
    const joined = [...new Set(pair.flatMap((key) => classOf.get(key) ?? key))];
    for (const key of joined) classOf.set(key, joined);
  }
  return [...new Set(classOf.values())];
}
