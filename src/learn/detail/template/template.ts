// Template detection (Flint, section 3): which leaves the site wrote, and which the entity filled in.

import { commonest, count, share, tally } from "../../../core/collections.ts";
import { ancestors, blockOf, firstLeaf, hash, type Leaf, leafCount, type Outline } from "../../../html/outline.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { cellsOf } from "../places/rows.ts";
import { INVARIANT_SHARE, LABEL_LENGTH, RARE_SHARE } from "../tuning.ts";
import { collectPhrases, endsInColon, type Phrase, type Use, type ValueTest, valueTest } from "./phrases.ts";

/** How many nodes apart the texts of two items of one list may be. */
const ITEM_NODES = 8;

/** Gives each leaf of the pages its role. */
export function markTemplate(outlines: Outline[]): void {
  const { phrases, slots } = collectPhrases(outlines);
  const isValue = valueTest(slots, outlines);
  const pages = outlines.length;
  const needed = (phrase: Phrase, explicit: boolean): boolean =>
    phrase.pages.length >= (explicit ? Math.min(pages, 2) : Math.max(2, pages * INVARIANT_SHARE));

  const undecided: Phrase[] = [];
  for (const phrase of phrases) {
    const explicit = share(phrase.uses, isExplicit) >= 0.5;
    if (!needed(phrase, explicit)) undecided.push(phrase);
    else if (phrase.prefix) {
      // "Star Trek:" begins a few titles; a label begins a good share of the texts that stand where it does.
      if (phrase.pages.length >= pages * INVARIANT_SHARE || !isValue(phrase)) mark(phrase, "prefixed");
    } else if (endsInColon(phrase.text) && isWordy(phrase.text, true)) mark(phrase, "label");
    // A header that is the word for a concept is a label, though another may take its place.
    else if (explicit && conceptsOf(phrase.text).length > 0) mark(phrase, "label");
    else if (!isValue(phrase) && (explicit || occursEvenly(phrase) || slots.get(phrase.slot)?.phrases.size === 1)) {
      mark(phrase, isWordy(phrase.text, explicit) ? "label" : "constant");
    }
  }
  for (const phrase of phrases) if (followsLabel(phrase, outlines)) mark(phrase, "data");
  markConstantValues(phrases, outlines);
  unmarkListItems(phrases, outlines);
  markRareLabels(phrases, undecided, isValue, pages);
}

function isExplicit({ leaf }: Use): boolean {
  return leaf.explicit;
}

function mark(phrase: Phrase, role: Leaf["role"]): void {
  for (const { leaf } of phrase.uses) {
    leaf.role = role;
    leaf.label = role === "label" ? leaf.text : role === "prefixed" ? phrase.text : undefined;
  }
}

function isWordy(text: string, explicit: boolean): boolean {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const digits = text.match(/\d/g)?.length ?? 0;
  return text.length <= LABEL_LENGTH && (explicit ? letters > 0 : letters > Math.max(1, 2 * digits));
}

/** "Yes" fills many cells of every page, but a different number on each. */
function occursEvenly({ pages, uses }: Phrase): boolean {
  if (uses.length === pages.length) return true;
  const times = tally(uses.map(({ page }) => page));
  const usual = commonest(times.values());
  return count(times.values(), (time) => time === usual) >= times.size * 0.8;
}

/** What a label introduces is its value, even if it is the same on every page. */
function followsLabel({ uses }: Phrase, outlines: Outline[]): boolean {
  const { leaf, page } = uses[0];
  if (leaf.role === "data" || leaf.explicit || leaf.text.length > LABEL_LENGTH) return false;
  const introduced = share(uses, ({ previous }) => previous?.role === "label" && previous.explicit) >= 0.8;
  return introduced && !opensPair(outlines[page], leaf);
}

/** In a sheet of plain pairs, the second text of a pair is a value even if it is the same on every page. */
function markConstantValues(phrases: Phrase[], outlines: Outline[]): void {
  const pairOf = ({ page, leaf, previous }: Use): number | undefined => {
    const outline = outlines[page];
    if (previous?.role !== "label") return undefined;
    const block = blockOf(outline, leaf);
    const isPair = leafCount(outline, block) === 2 && firstLeaf(outline, block) === previous;
    return isPair ? hash(outline.slots[previous.node], String(outline.slots[leaf.node])) : undefined;
  };
  const labelsByPair = new Map<number, Set<string>>();
  const suspects: [Phrase, number][] = [];
  for (const phrase of phrases) {
    const use = phrase.uses[0];
    const pair = pairOf(use);
    if (pair === undefined || use.leaf.explicit || phrase.text.length > LABEL_LENGTH) continue;
    if (use.leaf.role !== "data") suspects.push([phrase, pair]);
    else labelsByPair.set(pair, (labelsByPair.get(pair) ?? new Set()).add(use.previous?.text ?? ""));
  }
  for (const [phrase, pair] of suspects) {
    const [{ page, leaf }] = phrase.uses;
    const isLink = ["a", "button"].includes(outlines[page].page.tag(outlines[page].page.parent(leaf.node)));
    if (!isLink && (labelsByPair.get(pair)?.size ?? 0) >= 2) mark(phrase, "data");
  }
}

/** Whether a leaf opens one of several rows of two cells. The label before it is then the header of the other column. */
function opensPair(outline: Outline, leaf: Leaf): boolean {
  const { page, leaves, before } = outline;
  const row = ancestors(page, leaf.node).find((outer) => page.tag(outer) === "tr");
  if (row === undefined || leaves[before[row]] !== leaf || cellsOf(page, row).length !== 2) return false;
  return page.children(page.parent(row)).some((other) => other > row && page.tag(other) === "tr");
}

/** A row that few pages have is labelled all the same, if the slot of its text is one for labels. */
function markRareLabels(phrases: Phrase[], rare: Phrase[], isValue: ValueTest, pages: number): void {
  const labelSlots = new Map<number, number>();
  for (const { slot, uses } of phrases) {
    labelSlots.set(slot, (labelSlots.get(slot) ?? 0) + (uses[0].leaf.role === "label" ? 2 : -1) * uses.length);
  }
  for (const phrase of rare) {
    if (phrase.pages.length < Math.max(2, pages * RARE_SHARE) || (labelSlots.get(phrase.slot) ?? 0) <= 0) continue;
    const afterData = share(phrase.uses, ({ previous }) => previous?.role === "data") >= 0.8;
    if (afterData && !phrase.prefix && isWordy(phrase.text, false) && occursEvenly(phrase) && !isValue(phrase))
      mark(phrase, "label");
  }
}

/** "Drama" is on most pages and meets every other genre, but it is an item among items that come and go. */
function unmarkListItems(phrases: Phrase[], outlines: Outline[]): void {
  const suspects = phrases.filter(({ uses, pages }) => {
    const { role, explicit } = uses[0].leaf;
    return role !== "data" && !explicit && role !== "prefixed" && pages.length < outlines.length * 0.9;
  });
  const optional = new Set(suspects.flatMap(({ uses }) => uses.map((use) => use.leaf)));
  const isItem = ({ page: at, leaf }: Use): boolean => {
    const { page, leaves, before, slots } = outlines[at];
    // Cells are no items: a label in one has its value in the next.
    const listed = ["a", "li"].includes(page.tag(page.parent(leaf.node)));
    return [leaves[before[leaf.node] - 1], leaves[before[leaf.node] + 1]].some(
      (other) =>
        other !== undefined &&
        (optional.has(other) || (listed && other.role === "data")) &&
        slots[other.node] === slots[leaf.node] &&
        Math.abs(other.node - leaf.node) <= ITEM_NODES,
    );
  };
  for (const phrase of suspects) if (share(phrase.uses, isItem) >= 0.3) mark(phrase, "data");
}
