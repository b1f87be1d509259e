import { collapse } from "../core/text.ts";
import { joinCents, mayBeCents, PRICE_NODES } from "./cents.ts";
import { type NodeId, type Page, perPage } from "./page.ts";
import { hides, strikes } from "./visibility.ts";

/** Elements whose content a reader never sees as part of the text around them. */
export const UNSEEN: ReadonlySet<string> = new Set(["script", "style", "noscript", "svg", "iframe"]);

/** Elements that can sit inside a word. */
export const INLINE: ReadonlySet<string> = new Set(
  "a abbr b bdi big cite code data del em font i ins label mark nobr q s small span strike strong sub sup time tt u wbr".split(
    " ",
  ),
);

/** Values are short, and read again by each rule that is tried. Keeping longer texts would take too much memory. */
const KEPT_LENGTH = 1000;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const textsOn = perPage((page) => new Array<string | undefined>(page.size).fill(undefined));

/**
 * A node's text as a person reads it: no scripts, hidden asides or footnote marks, and a space between blocks.
 * A price has its decimal point, and is read without the struck-out one beside it.
 */
export function readText(page: Page, node: NodeId): string {
  const size = page.end(node) - node;
  const holder = size === 2 && page.isText(node + 1) ? node + 1 : node;
  const texts = textsOn(page);
  const text = texts[holder] ?? (size <= 2 ? collapse(page.data(holder)) : readParts(page, node));
  if (text.length <= KEPT_LENGTH) texts[holder] = text;
  return text;
}

function readParts(page: Page, node: NodeId): string {
  const end = page.end(node);
  let text = "";
  const blockEnds: NodeId[] = [];
  const seams: [at: number, node: NodeId][] | undefined = end - node <= 2 * PRICE_NODES ? [] : undefined;
  for (let inner = node + 1; inner < end; inner++) {
    for (; blockEnds.length > 0 && blockEnds[blockEnds.length - 1] <= inner; blockEnds.pop()) text += " ";
    if (page.isText(inner)) {
      const data = page.data(inner);
      const meets = seams && text !== "" && page.mayShow(inner) && page.tag(inner - 1) !== "#comment";
      if (meets && (mayBeCents(data) || isRaised(page, inner))) seams.push([text.length, inner]);
      text += data;
    } else if (UNSEEN.has(page.tag(inner)) || isLeftOut(page, inner, node)) inner = page.end(inner) - 1;
    else if (page.isElement(inner) && !INLINE.has(page.tag(inner))) {
      text += " ";
      blockEnds.push(page.end(inner));
    }
  }
  return collapse(seams?.length ? withSeams(page, text, seams) : text);
}

/** Whether the text of `whole` goes without that of an element in it. */
export function isLeftOut(page: Page, part: NodeId, whole: NodeId): boolean {
  if (!page.isElement(part)) return false;
  if (hides(page, part) || isFootnoteMark(page, part)) return true;
  if (page.end(whole) - whole > PRICE_NODES || !strikes(page, part) || !/\d/.test(page.stringValue(part))) return false;
  for (let inner = whole + 1; inner < page.end(whole); inner++) {
    if (page.isText(inner) && /\d/.test(page.data(inner))) return true;
    if (UNSEEN.has(page.tag(inner)) || strikes(page, inner) || hides(page, inner)) inner = page.end(inner) - 1;
  }
  return false;
}

/** `<sup><a href="#note">[3]</a></sup>` */
function isFootnoteMark(page: Page, node: NodeId): boolean {
  return page.tag(node) === "sup" && page.end(node) > node + 1 && page.attribute(node + 1, "href")?.[0] === "#";
}

function isRaised(page: Page, text: NodeId): boolean {
  return page.tag(text - 1) === "sup" && page.parent(text) === text - 1;
}

/** Raised digits that are no cents are a power or a footnote. On the line, `10<sup>6</sup>` would be 106. */
function joinRaised(page: Page, node: NodeId, before: string, after: string): string {
  if (!isRaised(page, node) || !/\d$/.test(before) || !/^[-−]?\d+\s*$/.test(page.data(node))) return before + after;
  const { length } = page.data(node).trim();
  return (
    before + [...after.slice(0, length)].map((digit) => SUPERSCRIPTS[+digit] ?? "⁻").join("") + after.slice(length)
  );
}

function withSeams(page: Page, text: string, seams: [at: number, node: NodeId][]): string {
  let joined = text;
  // Measured from the end, the later seams stay where they are.
  for (const [at, node] of seams) {
    const cut = joined.length - (text.length - at);
    const [before, after] = [joined.slice(0, cut), joined.slice(cut)];
    joined = joinCents(page, node, before, after) ?? joinRaised(page, node, before, after);
  }
  return joined;
}
