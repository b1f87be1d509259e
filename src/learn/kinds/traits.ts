// What a page shows of its kind. A site's frame is the same on all its pages, so it is the data that tells.
import { count, maxBy, share, tally } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import { type PageSketch, PROSE, type SketchedLeaf } from "./sketch.ts";

/** The views in which pages are compared. */
export const VIEWS = [
  /** Where in the markup the values are. */
  "places",
  /** The texts that stand before values. */
  "labels",
  /** How the subject's own values are written, such as "$9.9", and how those in lists are. */
  "looks",
  "listLooks",
  /** The places and labels just after the subject's name. Further down, sections come and go. */
  "lead",
  /** The classes around that name. */
  "around",
  /** How the name is written. */
  "naming",
  /** The texts that other pages have too. */
  "texts",
  /** The words that some of the site's titles have, and not all. */
  "title",
  "declared",
  "folders",
] as const;
export type PageView = (typeof VIEWS)[number];

/** What a page shows in each view, and how much. */
export interface PageTraits extends Record<PageView, Set<number | string>> {
  /** What it calls its subject, or "". */
  name: string;
  /** Whether its title or heading says that it is an error page. */
  failed: boolean;
  /** The share of its first values that are running text. */
  prose: number;
  /** How many texts it has that no other page has. */
  unique: number;
  /** The share of its first values that stand in lists. */
  listed: number;
}

/** A text on a larger share of the pages is the site's, and no value. */
const VALUE_SHARE = 0.3;
/** A name may be on this many pages: its own, a copy, and one that links to it. */
const COPIES = 3;
const LEAD_LEAVES = 24;
const FIRST_VALUES = 8;
const FAILURE =
  /^(?:error )?(?:40[34]|410|50[023])\b|not found|no longer (?:available|exists)|access denied|nicht gefunden|introuvable|non trouv|no encontrad|non trovat|não encontrad|niet gevonden|nie znalezion|не найден|見つかりません|未找到|不存在/i;

/** Reads pages in the light of a site's sample, which shows what recurs. */
export function traitReader(sample: PageSketch[]): (page: PageSketch) => PageTraits {
  const pagesWith = tally(sample.flatMap(({ leaves }) => [...new Set(leaves.map(([, text]) => text))]));
  const titlesWith = tally(sample.flatMap(({ title }) => [...new Set(words(title))]));
  const uses = ([, text]: SketchedLeaf): number => pagesWith.get(text) ?? 1;
  const isValue = (leaf: SketchedLeaf): boolean => uses(leaf) <= Math.max(1, sample.length * VALUE_SHARE);
  const isTelling = (word: string): boolean =>
    (titlesWith.get(word) ?? 0) > 1 && titlesWith.get(word) !== sample.length;
  const labelsIn = (leaves: SketchedLeaf[]): number[] =>
    leaves.flatMap((leaf, at) => {
      const [, text, look, linked] = leaf;
      return !look && !linked && at + 1 < leaves.length && uses(leaf) > uses(leaves[at + 1]) ? text : [];
    });
  return ({ leaves, title, headings, declared, folders }) => {
    const values = leaves.filter(isValue);
    const heading = maxBy(
      headings.filter(({ leaf }) => isValue(leaves[leaf])),
      ({ leaf }) => -Math.max(COPIES, uses(leaves[leaf])),
    );
    const start = heading?.leaf ?? Math.max(0, leaves.findIndex(isValue));
    const lead = leaves.slice(start, start + LEAD_LEAVES);
    const name = heading?.text ?? "";
    const own = new Set(words(name));
    const alike = tally(values.map(([place, , look]) => place ^ look));
    const isListed = ([place, , look]: SketchedLeaf): boolean => (alike.get(place ^ look) ?? 0) > 2;
    const looks = (listed: boolean): Set<number> =>
      new Set(values.flatMap((leaf) => (leaf[2] && isListed(leaf) === listed ? leaf[2] : [])));
    return {
      name,
      failed: [title, headings[0]?.text ?? ""].some((text) => FAILURE.test(text)),
      prose: share(lead.filter(isValue), ([, , look]) => look === PROSE),
      unique: count(values, (leaf) => uses(leaf) === 1),
      listed: share(lead.filter(isValue).slice(1, FIRST_VALUES), isListed),
      places: new Set(values.map(([place]) => place)),
      labels: new Set(labelsIn(leaves.slice(start))),
      looks: looks(false),
      listLooks: looks(true),
      lead: new Set([...lead.map(([place]) => place), ...labelsIn(lead)]),
      around: new Set(heading?.around),
      naming: new Set(name === "" ? [] : namingOf(name)),
      texts: new Set(leaves.flatMap((leaf) => (uses(leaf) > 1 ? leaf[1] : []))),
      title: new Set(words(title).filter((word) => !own.has(word) && isTelling(word))),
      declared: new Set(declared),
      folders: new Set(folders.slice(0, 2)),
    };
  };
}

/** A name, a headline or a fixture: each has its length, case and marks. */
function namingOf(name: string): string[] {
  const length = Math.round(Math.log2(name.split(" ").length));
  return [`length ${length}`, / \p{Ll}/u.test(name) ? "sentence" : "name", /\d/.test(name) ? "digits" : "letters"];
}
