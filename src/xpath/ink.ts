// Answers questions about `normalize-space()` of a node without building its text, which may be the whole page's.
import { addTo } from "../collections.ts";
import { codeAt } from "../page/characters.ts";
import { NONE, type NodeId, type Page } from "../page/page.ts";
import { inOrder, placeOf } from "./items.ts";

export type Comparison = "differs" | "starts" | "equals";

/** A page's text nodes that hold more than whitespace. */
export class Ink {
  readonly #page: Page;
  readonly #texts: NodeId[] = [];
  /** With the comments, by their first visible character. */
  readonly #byInitial = new Map<number, NodeId[]>();

  constructor(page: Page) {
    this.#page = page;
    for (let node = 0; node < page.size; node++) {
      const initial = initialOf(page.data(node));
      if (initial < 0) continue;
      if (page.isText(node)) this.#texts.push(node);
      addTo(this.#byInitial, initial, node);
    }
  }

  /** The first text with ink at or inside a node; a comment with ink is its own. */
  first(node: NodeId): NodeId {
    const end = this.#page.end(node);
    if (end === node + 1) return initialOf(this.#page.data(node)) < 0 ? NONE : node;
    const place = placeOf(this.#texts, node);
    return place < this.#texts.length && this.#texts[place] < end ? this.#texts[place] : NONE;
  }

  /** How a node's normalised text stands to `wanted`, which is not empty. It stops at the first difference. */
  compare(node: NodeId, wanted: string): Comparison {
    const page = this.#page;
    const first = this.first(node);
    if (first === NONE) return "differs";
    const { length } = wanted;
    let matched = 0;
    let gap = false;
    for (let inner = first, end = page.end(node); inner < end; inner++) {
      if (inner > first && !page.isText(inner)) continue;
      const text = page.data(inner);
      for (let at = 0, size = text.length; at < size; at++) {
        const code = codeAt(text, at);
        if (isSpace(code)) {
          gap = matched > 0;
          continue;
        }
        if (gap && matched < length && codeAt(wanted, matched++) !== 0x20) return "differs";
        if (matched === length) return "starts";
        if (codeAt(wanted, matched++) !== code) return "differs";
        gap = false;
      }
    }
    return matched === length ? "equals" : "differs";
  }

  /** In document order, the nodes that pass a test and whose normalised text may start with `wanted`. */
  candidates(wanted: string, passes: (page: Page, node: NodeId) => boolean): NodeId[] {
    const page = this.#page;
    const found: NodeId[] = [];
    for (const text of this.#byInitial.get(codeAt(wanted, 0)) ?? []) {
      if (!beginAlike(page.data(text), wanted)) continue;
      // The ancestors that open after the text before this one begin with this one.
      const before = page.isText(text) ? (this.#texts[placeOf(this.#texts, text) - 1] ?? NONE) : text - 1;
      for (let node = text; node > before; node = page.parent(node)) if (passes(page, node)) found.push(node);
    }
    return inOrder(found);
  }
}

/** XPath's whitespace is XML's. */
function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d);
}

/** The first visible character, or -1. */
function initialOf(text: string): number {
  for (let at = 0, { length } = text; at < length; at++) if (!isSpace(codeAt(text, at))) return codeAt(text, at);
  return -1;
}

/** Whether the visible characters of one text begin those of the other. */
function beginAlike(a: string, b: string): boolean {
  for (let i = 0, j = 0, sizeA = a.length, sizeB = b.length; i < sizeA && j < sizeB; ) {
    if (isSpace(codeAt(a, i))) i++;
    else if (isSpace(codeAt(b, j))) j++;
    else if (codeAt(a, i++) !== codeAt(b, j++)) return false;
  }
  return true;
}
