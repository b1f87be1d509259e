// The texts that a site's pages have in common, and where they stand.
import { commonest, count } from "../../../core/collections.ts";
import { hash, type Leaf, leafCount, type Outline } from "../../../html/outline.ts";
import { DOCUMENT } from "../../../html/page.ts";
import { LABEL_LENGTH, LABEL_WORDS } from "../tuning.ts";

/** One text in one slot, across the pages. */
export interface Phrase {
  text: string;
  slot: number;
  /** It is the start of its leaves, up to a colon. */
  prefix: boolean;
  /** The pages that have it, in order. */
  pages: number[];
  uses: Use[];
}

export interface Use {
  phrase: Phrase;
  page: number;
  leaf: Leaf;
  previous: Leaf | undefined;
}

/** By slot: its phrases by their text, and all their uses in the order of the pages. */
type Slots = Map<number, { phrases: Map<string, Phrase>; uses: Use[] }>;

export type ValueTest = (phrase: Phrase) => boolean;

const HEADER_TAGS = new Set(["th", "dt", "label"]);
const PREFIX = new RegExp(
  `^(?:\\p{L}[^\\s:：]*)(?: [^\\s:：]+){0,${LABEL_WORDS - 1}} ?(?::(?= )|(?<=\\p{L}):(?=[^/:])|：(?=.))`,
  "u",
);

export function endsInColon(text: string): boolean {
  return text.endsWith(":") || text.endsWith("：");
}

/** Also notes which leaves are set off as labels. */
export function collectPhrases(outlines: Outline[]): { phrases: Phrase[]; slots: Slots } {
  const slots: Slots = new Map();
  const phrases: Phrase[] = [];
  const add = (page: number, at: number): void => {
    const outline = outlines[page];
    const leaf = outline.leaves[at];
    const slot = outline.slots[leaf.node];
    const prefix = leaf.text.length > 3 && /[:：]./.test(leaf.text) ? PREFIX.exec(leaf.text)?.[0] : undefined;
    const text = prefix ?? leaf.text;
    leaf.explicit = text.length <= LABEL_LENGTH && (endsInColon(text) || isSetOff(outline, leaf));
    // A prefix is kept apart from the same words standing alone.
    const key = prefix ? `${prefix} ` : singular(text);
    let inSlot = slots.get(slot);
    if (!inSlot) {
      inSlot = { phrases: new Map(), uses: [] };
      slots.set(slot, inSlot);
    }
    let phrase = inSlot.phrases.get(key);
    if (!phrase) {
      phrase = { text, slot, prefix: prefix !== undefined, pages: [page], uses: [] };
      inSlot.phrases.set(key, phrase);
      phrases.push(phrase);
    } else if (phrase.pages[phrase.pages.length - 1] !== page) phrase.pages.push(page);
    const use = { phrase, page, leaf, previous: at > 0 ? outline.leaves[at - 1] : undefined };
    phrase.uses.push(use);
    inSlot.uses.push(use);
  };
  for (const [page, { leaves }] of outlines.entries()) for (let at = 0; at < leaves.length; at++) add(page, at);
  return { phrases, slots };
}

/** A label and its plural are one. */
function singular(text: string): string {
  const mayBePlural = text.length < LABEL_LENGTH && (text.endsWith("s") || text.endsWith("s:"));
  return mayBePlural ? text.replace(/(?<=[a-z]{3})s(?=:?$)/, "") : text;
}

/** Whether the leaf fills a header cell, or a colon follows in the next text node. */
function isSetOff(outline: Outline, leaf: Leaf): boolean {
  const { page } = outline;
  for (let outer = page.parent(leaf.node); outer > DOCUMENT; outer = page.parent(outer)) {
    if (leafCount(outline, outer) > 1) break;
    if (HEADER_TAGS.has(page.tag(outer))) return true;
    const next = page.end(outer);
    if (next < page.size && page.isText(next) && page.mayShow(next) && /^\s*[:：](?!:)/.test(page.data(next)))
      return true;
  }
  return false;
}

/**
 * A frequent value looks like template. It is told by the pages that lack it: there a text stands in its place that
 * it never meets, whereas an optional label gives way to other labels, which it does meet.
 */
export function valueTest(slots: Slots, outlines: Outline[]): ValueTest {
  // Two ways to say where a text stands: by its path, and by the text before it.
  const spotOf = ({ page, leaf }: Use): number => outlines[page].spots[leaf.node];
  const sequelOf = ({ previous }: Use): number => hash(0, previous?.text.slice(0, LABEL_LENGTH) ?? "");
  const surveyed = new Map<number, Map<number, Use>[]>();
  /** By page that has the slot, and by place: the last text that stands there. */
  const survey = (slot: number): Map<number, Use>[] => {
    const standing: Map<number, Use>[] = [];
    for (const use of slots.get(slot)?.uses ?? []) {
      standing[use.page] ??= new Map();
      standing[use.page].set(spotOf(use), use).set(sequelOf(use), use);
    }
    surveyed.set(slot, standing);
    return standing;
  };
  return ({ slot, pages, uses }) => {
    if (pages.length === outlines.length) return false;
    const own = new Set(pages);
    const lacking = (surveyed.get(slot) ?? survey(slot)).filter((_, page) => !own.has(page));
    const places = [spotOf, sequelOf].map((placeOf) => commonest(uses.map(placeOf)) ?? 0);
    const excludes = (other: Phrase | undefined): boolean =>
      other !== undefined && count(other.pages, (page) => own.has(page)) <= other.pages.length / 10;
    const replaced = count(lacking, (here) => places.some((place) => excludes(here.get(place)?.phrase)));
    // A page that has nothing in that place, as one of another layout, says nothing.
    const telling = count(lacking, (here) => places.some((place) => here.has(place)));
    return replaced >= (outlines.length - pages.length) / 2 || (replaced >= 3 && replaced >= telling * 0.8);
  };
}
