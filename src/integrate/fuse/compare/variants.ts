// Values that differ only in format, rounding or precision.

import { memoised, share, spread } from "../../../core/collections.ts";
import { joinList, splitList, words } from "../../../core/text.ts";
import { abbreviates } from "../../../values/abbreviation.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { type ColumnType, isNumeric } from "../../../values/types.ts";
import { isFiller, spellingKey } from "../../link/spelling.ts";
import type { Attribute } from "../../model.ts";
import type { ColumnWording } from "../estimates.ts";
import { type Claim, type ClaimColumns, isUnanimous } from "../model.ts";
import {
  COMPARED_LISTS,
  COMPARED_VALUES,
  CONVERSION_DOUBT,
  CONVERSION_ERROR,
  LARGEST_ROUNDING,
  REARRANGED_LISTS,
  REMEMBERED_KEYS,
  TURNED_NAMES,
  WORDING_SAMPLE,
} from "../tuning.ts";
import { fullNamesIn, peopleIn, turnsAName } from "./names.ts";
import { type Rounding, roundingOf, type SitePrecision } from "./rounding.ts";
import { isAcronym, learnVocabulary } from "./vocabulary.ts";

export type Variants = {
  /** The column's one spelling of a category. */
  shown?: (value: string) => string;
  /** Of two spellings of one value, the fuller is shown. */
  fullness?: (value: string) => number;
} & (
  | {
      /** Equal for two spellings of one value. */
      keyOf: (value: string) => string;
      /** Whether the claims of one value say all that those of another do, and more precisely. */
      refines: Refines;
    }
  | {
      /** For each of a cell's different texts, the keys of its items. */
      itemsOf: (texts: string[]) => string[][];
    }
);

/** What comparing an attribute's claims goes by. */
export interface ComparedColumn extends Pick<Attribute, "type" | "list"> {
  wording: ColumnWording;
  /** By site, for numbers. */
  precisions: SitePrecision[];
}

type Refines = (fine: Claim[], coarse: Claim[]) => boolean;

/** `claimed` holds the rival claims about each entity, and `all` the lone ones too. */
export function learnWording({ name, type, list }: Attribute, claimed: Claim[][], all: ClaimColumns): ColumnWording {
  if (type !== "text") return { holds: list ? "items" : "value", shown: [], wider: [] };
  const contested = spread(
    claimed.filter((claims) => !isUnanimous(claims)),
    WORDING_SAMPLE,
  ).map((claims) => [...new Set(claims.map(({ normal }) => normal.value))].slice(0, COMPARED_LISTS));
  const labelled = conceptsOf(name)[0]?.type === "person";
  if (labelled || share(contested, turnsAName) >= TURNED_NAMES) return { holds: "people", shown: [], wider: [] };
  const holds = list || share(contested, rearrangesItems) >= REARRANGED_LISTS ? "items" : "value";
  // The vocabulary is learned from whole cells, which in a list of categories are mostly one item.
  const keyOf = holds === "items" ? (cell: string): string => itemKeys(cell, list).sort().join("|") : spellingKey;
  return { holds, ...learnVocabulary(claimed, all, memoised(keyOf, REMEMBERED_KEYS)) };
}

export function variantsOf({ type, list, wording, precisions }: ComparedColumn): Variants {
  const [shown, wider] = [new Map(wording.shown), new Map(wording.wider)];
  const ownKey = memoised(spellingKey, REMEMBERED_KEYS);
  const reword = (text: string): string => (shown.size > 0 && shown.get(ownKey(text))) || text;
  const keyOf = (text: string): string => ownKey(reword(text));
  const byValue =
    (refines: (fine: string, coarse: string) => boolean): Refines =>
    (fine, coarse) =>
      refines(fine[0].normal.value, coarse[0].normal.value);
  if (wording.holds === "people") return { itemsOf: peopleIn, fullness: fullNamesIn };
  if (wording.holds === "items") {
    const reworded = (cell: string): string[] =>
      itemsIn(cell, list).flatMap((item) => (reword(item) === item ? item : itemsIn(reword(item), list)));
    const joined = (cell: string): string => (list ? joinList([...new Set(reworded(cell))]) : reword(cell));
    return {
      itemsOf: (cells) => unified(cells.map(reworded), ownKey, wider),
      shown: shown.size > 0 ? joined : undefined,
      fullness: (cell) => Number(reworded(cell).some((item) => wider.has(ownKey(item)))),
    };
  }
  if (isNumeric(type)) return { keyOf: (value) => value, refines: rounds(type, precisions) };
  if (type === "url") return { keyOf: (url) => url.replace(/^https?:\/\/(?:www\.)?|\/$/gi, ""), refines: () => false };
  if (type !== "text") return { keyOf: (value) => value, refines: byValue(narrows) };
  const isNarrower = (fine: string, coarse: string): boolean =>
    wider.get(keyOf(fine))?.includes(keyOf(coarse)) === true;
  return {
    keyOf,
    refines: byValue((fine, coarse) => isNarrower(fine, coarse) || spellsOut(fine, coarse)),
    shown: shown.size > 0 ? reword : undefined,
  };
}

/** A table's cell may be a list without saying so. */
function itemsIn(cell: string, list: boolean): string[] {
  return list ? splitList(cell) : cell.split(/\s*(?:[;|/]|,\s)\s*/).filter(Boolean);
}

function itemKeys(cell: string, list: boolean): string[] {
  return itemsIn(cell, list).map(spellingKey);
}

/** Whether one text gives two or more of another's items, and no others, in another order or with some left out. */
function rearrangesItems(texts: string[]): boolean {
  const lists = texts.map((text) => itemKeys(text, false));
  return lists.some(
    (part) =>
      part.length > 1 && lists.some((whole) => `${whole}` !== `${part}` && part.every((key) => whole.includes(key))),
  );
}

/** The keys of each list's items. An item has the key of another that spells it out, or is narrower. */
function unified(lists: string[][], keyOf: (item: string) => string, wider: Map<string, string[]>): string[][] {
  const all = [...new Set(lists.flat())];
  const fullest = (item: string, own: string[]): string => {
    const fuller = (other: string): boolean =>
      !own.includes(other) && (wider.get(keyOf(other))?.includes(keyOf(item)) || spellsOut(other, item));
    return keyOf((lists.length > 1 && all.length <= COMPARED_LISTS && all.find(fuller)) || item);
  };
  return lists.map((own) => own.map((item) => fullest(item, own)));
}

function rounds(type: ColumnType, precisions: SitePrecision[]): Refines {
  const vagueness = ({ step, converted }: Rounding): number => step * (converted ? CONVERSION_DOUBT : 1);
  // Each site spells its heights and weights in a few hundred ways.
  const known = precisions.map(() => new Map<string, Rounding & { value: string }>());
  const roundingIn = ({ site, normal: { value }, spelling }: Claim): Rounding => {
    let own = known[site].get(spelling);
    if (own?.value !== value) {
      const { step, converted } = roundingOf(value, spelling, type, precisions[site]);
      own = { step, converted, value };
      known[site].set(spelling, own);
    }
    return own;
  };
  const finest = (claims: Claim[]): Rounding => {
    let best = roundingIn(claims[0]);
    for (let at = 1; at < Math.min(claims.length, COMPARED_VALUES); at++) {
      const own = roundingIn(claims[at]);
      if (vagueness(own) < vagueness(best)) best = own;
    }
    return best;
  };
  return (fine, coarse) => {
    const rough = Number(coarse[0].normal.value);
    const gap = Math.abs(Number(fine[0].normal.value) - rough);
    if (!(gap <= Math.abs(rough) * LARGEST_ROUNDING)) return false;
    const small = finest(fine);
    const large = finest(coarse);
    // A conversion that the other value accounts for adds no digits to it: 2.65 lb is 1.2 kg, and not 1.202.
    const conversion = small.converted ? small : large;
    if (small.converted !== large.converted && gap <= conversion.step * 0.5001 + CONVERSION_ERROR * Math.abs(rough))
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
  const long = words(fine);
  const short = words(coarse);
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
