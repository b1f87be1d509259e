// Template detection (Flint, section 3): which leaves the site wrote, and which the entity filled in.

import { commonest, count, share, tally } from "../../../core/collections.ts";
import { ancestors, blockOf, firstLeaf, hash, type Leaf, leafCount, type Outline } from "../../../html/outline.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { cellsOf } from "../places/rows.ts";
import { INVARIANT_SHARE, LABEL_LENGTH, LABEL_WORDS, RARE_SHARE } from "../tuning.ts";

/** One text in one slot, across the pages. */
interface Phrase {
  text: string;
  slot: number;
  /** It is the start of its leaves, up to a colon. */
  prefix: boolean;
  /** By page: how often it occurs. */
  times: Map<number, number>;
  uses: Use[];
}

interface Use {
  page: number;
  leaf: Leaf;
  previous?: Leaf;
  /** Two ways to say where it stands: by its path, and by the text before it. */
  places: number[];
}

/** How many nodes apart the texts of two items of one list may be. */
const ITEM_NODES = 8;
const HEADER_TAGS = new Set(["th", "dt", "label"]);
const PREFIX = new RegExp(
  `^(?:\\p{L}[^\\s:：]*)(?: [^\\s:：]+){0,${LABEL_WORDS - 1}} ?(?::(?= )|(?<=\\p{L}):(?=[^/:])|：(?=.))`,
  "u",
);
const endsInColon = (text: string): boolean => /[:：]$/.test(text);

/** Gives each leaf of the pages its role. */
export function markTemplate(outlines: Outline[]): void {
  const { phrases, standing } = collectPhrases(outlines);
  const pages = outlines.length;
  const needed = (phrase: Phrase, explicit: boolean): boolean =>
    phrase.times.size >= (explicit ? Math.min(pages, 2) : Math.max(2, pages * INVARIANT_SHARE));

  const neighbours = tally(phrases.map(({ slot }) => slot));
  const undecided: Phrase[] = [];
  for (const phrase of phrases) {
    const explicit = share(phrase.uses, (use) => use.leaf.explicit) >= 0.5;
    if (!needed(phrase, explicit)) undecided.push(phrase);
    else if (phrase.prefix) {
      // "Star Trek:" begins a few titles; a label begins a good share of the texts that stand where it does.
      if (phrase.times.size >= pages * INVARIANT_SHARE || !isValue(phrase, standing)) mark(phrase, "prefixed");
    } else if (endsInColon(phrase.text) && isWordy(phrase.text, true)) mark(phrase, "label");
    // A header that is the word for a concept is a label, though another may take its place.
    else if (explicit && conceptsOf(phrase.text).length > 0) mark(phrase, "label");
    else if (!isValue(phrase, standing) && (explicit || occursEvenly(phrase) || neighbours.get(phrase.slot) === 1)) {
      mark(phrase, isWordy(phrase.text, explicit) ? "label" : "constant");
    }
  }
  for (const phrase of phrases) if (followsLabel(phrase, outlines)) mark(phrase, "data");
  markConstantValues(phrases, outlines);
  unmarkListItems(phrases, outlines);
  markRareLabels(phrases, undecided, standing);
}

function collectPhrases(outlines: Outline[]): { phrases: Phrase[]; standing: Map<number, Phrase>[] } {
  const bySlot = new Map<number, Map<string, Phrase>>();
  const phrases: Phrase[] = [];
  const standing = outlines.map((outline, page) => {
    const here = new Map<number, Phrase>();
    let previous: Leaf | undefined;
    for (const leaf of outline.leaves) {
      const slot = outline.slots[leaf.node];
      const prefix = leaf.text.length > 3 && /[:：]./.test(leaf.text) ? PREFIX.exec(leaf.text)?.[0] : undefined;
      const text = prefix ?? leaf.text;
      leaf.explicit = text.length <= LABEL_LENGTH && (endsInColon(text) || isSetOff(outline, leaf));
      const inSlot = bySlot.get(slot) ?? new Map<string, Phrase>();
      bySlot.set(slot, inSlot);
      // A prefix is kept apart from the same words standing alone. A label and its plural are one.
      const key = prefix
        ? `${prefix} `
        : leaf.text.length < LABEL_LENGTH
          ? text.replace(/(?<=[a-z]{3})s(?=:?$)/, "")
          : text;
      let phrase = inSlot.get(key);
      if (!phrase) {
        phrase = { text, slot, prefix: prefix !== undefined, times: new Map(), uses: [] };
        inSlot.set(key, phrase);
        phrases.push(phrase);
      }
      const places = [outline.spots[leaf.node], hash(slot, previous?.text.slice(0, LABEL_LENGTH) ?? "")];
      for (const place of places) here.set(place, phrase);
      phrase.times.set(page, (phrase.times.get(page) ?? 0) + 1);
      phrase.uses.push({ page, leaf, previous, places });
      previous = leaf;
    }
    return here;
  });
  return { phrases, standing };
}

/** Whether the leaf fills a header cell, or a colon follows in the next text node. */
function isSetOff(outline: Outline, leaf: Leaf): boolean {
  const { page } = outline;
  for (const outer of ancestors(page, leaf.node)) {
    if (leafCount(outline, outer) > 1) break;
    if (HEADER_TAGS.has(page.tag(outer))) return true;
    const next = page.end(outer);
    if (next < page.size && page.isText(next) && /^\s*[:：](?!:)/.test(page.data(next))) return true;
  }
  return false;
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
function occursEvenly({ times }: Phrase): boolean {
  const usual = commonest(times.values());
  return count(times.values(), (time) => time === usual) >= times.size * 0.8;
}

/**
 * A frequent value looks like template. It is told by the pages that lack it: there a text stands in its place that
 * it never meets, whereas an optional label gives way to other labels, which it does meet.
 */
function isValue(phrase: Phrase, standing: Map<number, Phrase>[]): boolean {
  const lacking = standing.filter((_, page) => !phrase.times.has(page));
  if (lacking.length === 0) return false;
  const places = [0, 1].map((kind) => commonest(phrase.uses.map((use) => use.places[kind])) ?? 0);
  const excludes = (other: Phrase | undefined): boolean =>
    other?.slot === phrase.slot && count(other.times.keys(), (page) => phrase.times.has(page)) <= other.times.size / 10;
  const replaced = count(lacking, (here) => places.some((place) => excludes(here.get(place))));
  // A page that has nothing in that place, as one of another layout, says nothing.
  const telling = count(lacking, (here) => places.some((place) => here.get(place)?.slot === phrase.slot));
  return replaced >= lacking.length / 2 || (replaced >= 3 && replaced >= telling * 0.8);
}

/** What a label introduces is its value, even if it is the same on every page. */
function followsLabel({ uses }: Phrase, outlines: Outline[]): boolean {
  const [{ leaf, page }] = uses;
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
    const [use] = phrase.uses;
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
  const row = [...ancestors(page, leaf.node)].find((outer) => page.tag(outer) === "tr");
  if (row === undefined || leaves[before[row]] !== leaf || cellsOf(page, row).length !== 2) return false;
  return page.children(page.parent(row)).some((other) => other > row && page.tag(other) === "tr");
}

/** A row that few pages have is labelled all the same, if the slot of its text is one for labels. */
function markRareLabels(phrases: Phrase[], rare: Phrase[], standing: Map<number, Phrase>[]): void {
  const labelSlots = new Map<number, number>();
  for (const { slot, uses } of phrases) {
    labelSlots.set(slot, (labelSlots.get(slot) ?? 0) + (uses[0].leaf.role === "label" ? 2 : -1) * uses.length);
  }
  for (const phrase of rare) {
    if (phrase.times.size < Math.max(2, standing.length * RARE_SHARE) || (labelSlots.get(phrase.slot) ?? 0) <= 0)
      continue;
    const afterData = share(phrase.uses, ({ previous }) => previous?.role === "data") >= 0.8;
    if (
      afterData &&
      !phrase.prefix &&
      isWordy(phrase.text, false) &&
      occursEvenly(phrase) &&
      !isValue(phrase, standing)
    )
      mark(phrase, "label");
  }
}

/** "Drama" is on most pages and meets every other genre, but it is an item among items that come and go. */
function unmarkListItems(phrases: Phrase[], outlines: Outline[]): void {
  const suspects = phrases.filter(
    ({ uses: [{ leaf }], times }) =>
      leaf.role !== "data" && !leaf.explicit && leaf.role !== "prefixed" && times.size < outlines.length * 0.9,
  );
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
