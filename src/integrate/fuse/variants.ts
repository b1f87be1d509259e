// Values that differ only in format, rounding or precision.

import { joinList, splitList, words } from "../../core/text.ts";
import { abbreviates } from "../../values/abbreviation.ts";
import { isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import { isFiller, spellingKey } from "../link/spelling.ts";
import type { Attribute } from "../model.ts";
import type { Claim } from "./model.ts";
import { type Rounding, roundingOf } from "./rounding.ts";
import { COMPARED_VALUES, CONVERSION_DOUBT, CONVERSION_ERROR, LARGEST_ROUNDING } from "./tuning.ts";
import { isAcronym, learnVocabulary } from "./vocabulary.ts";

export interface Variants {
  /** Equal for two spellings of one value. */
  keyOf: (value: string) => string;
  /** Whether the claims of one value say all that those of another do, and more precisely. */
  refines: (fine: Claim[], coarse: Claim[]) => boolean;
  /** The full form of an abbreviation that other sites spell out. */
  shown?: (value: string) => string | undefined;
}

/** `claimed` holds the claims about each entity. */
export function variantsOf(attribute: Attribute, sites: Site[], claimed: Claim[][]): Variants {
  const { type, list } = attribute;
  const byValue =
    (refines: (fine: string, coarse: string) => boolean): Variants["refines"] =>
    (fine, coarse) =>
      refines(fine[0].normal.value, coarse[0].normal.value);
  if (list) return listVariants(claimed);
  if (isNumeric(type)) return { keyOf: (value) => value, refines: rounds(attribute, sites) };
  if (type === "url") return { keyOf: (url) => url.replace(/^https?:\/\/(?:www\.)?|\/$/gi, ""), refines: () => false };
  if (type !== "text") return { keyOf: (value) => value, refines: byValue(narrows) };
  const keyOf = remembered(spellingKey);
  const { synonyms, shown } = learnVocabulary(claimed, keyOf);
  return {
    keyOf: (value) => synonyms.get(keyOf(value)) ?? keyOf(value),
    refines: byValue(spellsOut),
    shown: shown.size > 0 ? (value) => shown.get(keyOf(value)) : undefined,
  };
}

function remembered(keyOf: (value: string) => string): (value: string) => string {
  const keys = new Map<string, string>();
  return (value) => {
    const key = keys.get(value) ?? keyOf(value);
    keys.set(value, key);
    return key;
  };
}

/** The vocabulary is learned from whole cells, which in a list of categories are mostly one item. */
function listVariants(claimed: Claim[][]): Variants {
  const cellKey = remembered((cell) => splitList(cell).map(spellingKey).sort().join("|"));
  const { synonyms, shown } = learnVocabulary(claimed, cellKey);
  const itemsOf = (cell: string): string[] =>
    [...new Set(splitList(cell).map((item) => synonyms.get(spellingKey(item)) ?? spellingKey(item)))].sort();
  // Sites cut lists short, so a part supports the whole: unless more sites end the list there, and the rest is in doubt.
  const completes: Variants["refines"] = (fine, coarse) => {
    if (fine.length < coarse.length) return false;
    const whole = new Set(itemsOf(fine[0].normal.value));
    return itemsOf(coarse[0].normal.value).every((item) => whole.has(item));
  };
  const reword = (cell: string): string | undefined => {
    const items = splitList(cell);
    const reworded = items.map((item) => shown.get(spellingKey(item)));
    if (!reworded.some(Boolean)) return undefined;
    return joinList([...new Set(items.flatMap((item, at) => (reworded[at] ? splitList(reworded[at]) : item)))]);
  };
  return {
    keyOf: remembered((cell) => itemsOf(cell).join("|")),
    refines: completes,
    shown: shown.size > 0 ? reword : undefined,
  };
}

function rounds(attribute: Attribute, sites: Site[]): Variants["refines"] {
  const members = new Map(attribute.members.map((member) => [member.site, member]));
  const roundings = new Map<number, ReturnType<typeof roundingOf>>();
  const roundingIn = ({ site, row, normal }: Claim): Rounding => {
    const member = members.get(site) ?? attribute.members[0];
    const rounding = roundings.get(site) ?? roundingOf(attribute, member);
    roundings.set(site, rounding);
    return rounding(normal.value, sites[site].fields[member.field].values[row]);
  };
  const vagueness = ({ step, converted }: Rounding): number => step * (converted ? CONVERSION_DOUBT : 1);
  const finest = (claims: Claim[]): Rounding =>
    claims
      .slice(0, COMPARED_VALUES)
      .map(roundingIn)
      .reduce((best, own) => (vagueness(own) < vagueness(best) ? own : best));
  return (fine, coarse) => {
    const rough = Number(coarse[0].normal.value);
    const gap = Math.abs(Number(fine[0].normal.value) - rough);
    if (!(gap <= Math.abs(rough) * LARGEST_ROUNDING)) return false;
    const [small, large] = [finest(fine), finest(coarse)];
    // A conversion that the other value accounts for adds no digits to it: 2.65 lb is 1.2 kg, and not 1.202.
    const conversion = [small, large].filter(({ converted }) => converted);
    if (conversion.length === 1 && gap <= conversion[0].step * 0.5001 + CONVERSION_ERROR * Math.abs(rough))
      return large.converted;
    // Steps of two systems of units do not nest, so each has rounded on its own.
    const slack = small.converted || large.converted ? small.step + large.step : large.step;
    return vagueness(small) < vagueness(large) && gap <= slack * 0.5001;
  };
}

/** "2010-03-17" narrows "2010-03", and "19:10:00" narrows "19:10". */
function narrows(fine: string, coarse: string): boolean {
  return fine.length > coarse.length && fine.startsWith(coarse);
}

/** "John Smith" spells out "Smith, J.", "Acme Limited" spells out "Acme", and a whole text one cut off with "…". */
function spellsOut(fine: string, coarse: string): boolean {
  const cut = /(?:\.\.\.|…)$/.exec(coarse.slice(-3));
  if (cut && coarse.length > 10)
    return fine.length > coarse.length && fine.startsWith(coarse.slice(0, -cut[0].length).trimEnd());
  if (fine.length + coarse.length > 200) return false;
  if (isAcronym(coarse, fine)) return true;
  const [long, short] = [words(fine), words(coarse)];
  const surplus = long.join("").length - short.join("").length;
  // Of the same words in two orders, the one without the comma is the plain one.
  if (surplus < 0 || (surplus === 0 && (fine.includes(",") || !coarse.includes(",")))) return false;
  // On its own, "Niger" is not short for "Nigeria".
  const marked = short.length > 1 || coarse.length <= 3 || coarse.endsWith(".");
  const fits = (word: string, full: string): boolean =>
    word === full || (marked && word.length <= 4 && abbreviates(word, full));
  const orders = (text: string): string[][] =>
    [text, text.split(",").reverse().join(" ")].map((order) => words(order).filter((word) => !isFiller(word)));
  return orders(fine).some((full) =>
    orders(coarse).some(
      (own) => own.length > 0 && own.length === full.length && own.every((word, i) => fits(word, full[i])),
    ),
  );
}
