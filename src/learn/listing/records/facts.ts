// The labelled values beside a list, which say that its page is about one thing.
import { count, sum, tally } from "../../../core/collections.ts";
import { lineage } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { isLabel } from "../fields/marks.ts";
import { HEADINGS } from "../markup.ts";
import { LEAST_BARE_FACTS } from "../tuning.ts";
import { type Layout, leafCount, type TextRun } from "./layout.ts";
import type { Survey } from "./regions.ts";

const TERM_TAGS = new Set(["th", "dt"]);
const BOLD_TAGS = new Set(["b", "strong"]);

/** How many values have a label of their own: any of those `outside` the list, and those in it whose label is rare. */
export function factCount(layout: Layout, outside: TextRun[], isNew: Survey["isNew"]): number {
  const { leaves, furniture, hidden } = layout;
  const free = new Set(outside);
  const uses = tally(leaves.map(({ text }) => text));
  const withColon = leaves.map((leaf, at) => {
    const before = leaves[at - 1]?.text ?? "";
    if (free.has(leaf)) return isLabel(before) || /^[^:\d]{2,30}: ./.test(leaf.text);
    const shown = !furniture[leaf.holder] && !hidden[leaf.holder];
    return shown && isLabel(before) && uses.get(before) === 1 && isNew(leaf) && !isNew(leaves[at - 1]);
  });
  const bare = sum(
    leaves.map((leaf, at) => {
      if (!free.has(leaf) || withColon[at]) return 0;
      return boldLeadIns(layout, leaf) || Number(at > 0 && isTermOf(layout, leaves[at - 1], leaf, isNew));
    }),
  );
  return count(withColon, Boolean) + (bare >= LEAST_BARE_FACTS ? bare : 0);
}

/** Whether a `th`, a `dt` or words that the other pages have too stand in the element just before a value's. */
function isTermOf(layout: Layout, term: TextRun, value: TextRun, isNew: Survey["isNew"]): boolean {
  if (term.linked || !couldLabel(term.text)) return false;
  const { page } = layout;
  const [left, right] = [blockOf(layout, term), blockOf(layout, value)];
  if (page.parent(left) !== page.parent(right)) return false;
  if (TERM_TAGS.has(page.tag(right)) || HEADINGS.has(page.tag(right))) return false;
  return TERM_TAGS.has(page.tag(left)) || !isNew(term);
}

/** How many lines of a text start with a label in bold, and go on with its value. */
function boldLeadIns({ page }: Layout, { holder }: TextRun): number {
  const parts = page.children(holder).filter((node) => page.isElement(node) || page.data(node).trim());
  return count(parts.entries(), ([at, node]) => {
    const startsLine = at === 0 || page.tag(parts[at - 1]) === "br";
    const goesOn = at + 1 < parts.length && page.isText(parts[at + 1]);
    return BOLD_TAGS.has(page.tag(node)) && startsLine && goesOn && couldLabel(readText(page, node));
  });
}

function couldLabel(text: string): boolean {
  return isLabel(`${text}:`);
}

/** The outermost element that holds this text and no other. */
function blockOf(layout: Layout, { holder }: TextRun): NodeId {
  return lineage(layout.page, holder).findLast((node) => leafCount(layout, node) === 1) ?? holder;
}
