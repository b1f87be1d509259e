// Answers questions about `normalize-space()` of a node without building its text, which may be the whole page's.
import { range } from "../../core/collections.ts";
import { codeAt, isXmlSpace, openingHash } from "../characters.ts";
import { NONE, type NodeId, type Page } from "../page.ts";
import { inOrder, placeOf } from "./items.ts";
import { OPENING_CHARS } from "./tuning.ts";

type Comparison = "differs" | "starts" | "equals";

/** A page's text nodes that hold more than whitespace. */
export class TextIndex {
  readonly #page: Page;
  readonly #texts: NodeId[] = [];
  /** With the comments, chained by a hash of their first visible characters: the first of each chain, and the next. */
  readonly #chains: Int32Array;
  readonly #next: Int32Array;

  constructor(page: Page) {
    this.#page = page;
    const links = new Int32Array(2 * page.size).fill(NONE);
    this.#chains = links.subarray(0, page.size);
    this.#next = links.subarray(page.size);
    for (let node = 0; node < page.size; node++) {
      const hash = page.opening(node, OPENING_CHARS);
      if (hash === 0) continue;
      if (page.isText(node)) this.#texts.push(node);
      this.#next[node] = this.#chains[hash % page.size];
      this.#chains[hash % page.size] = node;
    }
  }

  /** The first text that is not blank, at or inside a node; such a comment is its own. */
  first(node: NodeId): NodeId {
    const end = this.#page.end(node);
    if (end === node + 1) return this.#page.opening(node, 1) === 0 ? NONE : node;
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
        if (isXmlSpace(code)) {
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

  /** In document order, the nodes that pass a test and whose normalised text may start with that of a label. */
  candidates(label: SoughtText, passes: (page: Page, node: NodeId) => boolean): NodeId[] {
    const page = this.#page;
    const found: NodeId[] = [];
    const consider = (text: NodeId): void => {
      if (!beginAlike(page.data(text), label.text)) return;
      // The ancestors that open after the text before this one begin with this one.
      const before = page.isText(text) ? (this.#texts[placeOf(this.#texts, text) - 1] ?? NONE) : text - 1;
      for (let node = text; node > before; node = page.parent(node)) if (passes(page, node)) found.push(node);
    };
    if (label.hashes) {
      for (const hash of label.hashes) {
        for (let text = this.#chains[hash % page.size]; text !== NONE; text = this.#next[text]) consider(text);
      }
    } else
      for (const first of this.#chains) for (let text = first; text !== NONE; text = this.#next[text]) consider(text);
    return inOrder(found);
  }
}

/** A text to look for. It may be spread over several nodes, so the first of them opens with any part of its opening. */
export interface SoughtText {
  text: string;
  /** Absent if it is too short to say how a node that starts with it opens. */
  hashes?: number[];
}

export function soughtText(text: string, whole: boolean): SoughtText {
  const hashes = new Set(range(OPENING_CHARS).map((i) => openingHash(text, i + 1)));
  return { text, hashes: whole || hashes.size === OPENING_CHARS ? [...hashes] : undefined };
}

/** Whether the visible characters of one text begin those of the other. */
function beginAlike(a: string, b: string): boolean {
  for (let i = 0, j = 0, sizeA = a.length, sizeB = b.length; i < sizeA && j < sizeB; ) {
    if (isXmlSpace(codeAt(a, i))) i++;
    else if (isXmlSpace(codeAt(b, j))) j++;
    else if (codeAt(a, i++) !== codeAt(b, j++)) return false;
  }
  return true;
}
