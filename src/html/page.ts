import { decodeHTML } from "entities/decode";
import { attributeValue, type HtmlAttribute, initialBit, NO_ATTRIBUTES, parseAttributes } from "./attributes.ts";
import { codeAt, withLineFeeds } from "./characters.ts";

/** A node is its place in document order, so a subtree is the range from a node to its `end`. */
export type NodeId = number;

export const DOCUMENT: NodeId = 0;
export const NONE: NodeId = -1;

/** Every page's names begin with these. The rest are elements'. */
export const NODE_NAMES = ["#document", "#text", "#comment"];
export const [DOCUMENT_NAME, TEXT_NAME, COMMENT_NAME] = NODE_NAMES.keys();

/** Flags of a text or comment: it may hold more than whitespace; `&` in it is no character reference. */
export const VISIBLE = 1;
export const RAW_TEXT = 2;

const { includes } = String.prototype;

/** What a node holds: a text's or comment's data, or an element's attributes, parsed or as written. */
export type NodeContent = string | readonly HtmlAttribute[];

/** The columns of a page's nodes, in document order. */
export interface Nodes {
  html: string;
  names: readonly string[];
  /** A place in `names`. */
  name: Int32Array;
  parent: Int32Array;
  /** One past the node's last descendant. */
  end: Int32Array;
  /** Most is never asked for. Until then it is absent, and lies in `html` between `from` and `to`. */
  content: (NodeContent | undefined)[];
  from: Int32Array;
  to: Int32Array;
  /** A text's flags, or the `initialBit` of each attribute that an element may have. */
  hint: Int32Array;
}

/** The tree that a browser would build, in a compact form. */
export class Page {
  readonly size: number;
  readonly url: string | undefined;
  /** What `perPage` has worked out. A `WeakMap` would hold each page until a full collection, which costs far more. */
  readonly derived: unknown[] = [];
  readonly #nodes: Nodes;
  /** By how they are written. The rows of a list repeat their attributes, and so share them. */
  readonly #parsed = new Map<string, readonly HtmlAttribute[]>();

  constructor(nodes: Nodes, url?: string) {
    this.#nodes = nodes;
    this.size = nodes.content.length;
    this.url = url;
  }

  /** An element's name, or "#document", "#text" or "#comment". */
  tag(node: NodeId): string {
    return this.#nodes.names[this.#nodes.name[node]];
  }

  isText(node: NodeId): boolean {
    return this.#nodes.name[node] === TEXT_NAME;
  }

  isElement(node: NodeId): boolean {
    return this.#nodes.name[node] > COMMENT_NAME;
  }

  /** False only for an element, or for a text of nothing but whitespace. Much cheaper than asking for the text. */
  mayShow(node: NodeId): boolean {
    return (this.#nodes.hint[node] & VISIBLE) !== 0 && !this.isElement(node);
  }

  /** `NONE` for the document. */
  parent(node: NodeId): NodeId {
    return this.#nodes.parent[node];
  }

  end(node: NodeId): NodeId {
    return this.#nodes.end[node];
  }

  children(node: NodeId): NodeId[] {
    const { end } = this.#nodes;
    const children: NodeId[] = [];
    for (let child = node + 1; child < end[node]; child = end[child]) children.push(child);
    return children;
  }

  /** Every element, or those that may have an attribute of some name. */
  elements(attribute?: string): NodeId[] {
    const { name, hint } = this.#nodes;
    const bit = attribute === undefined ? 0 : initialBit(codeAt(attribute, 0));
    const found: NodeId[] = [];
    for (let node = DOCUMENT; node < this.size; node++) {
      if ((hint[node] & bit) === bit && name[node] > COMMENT_NAME) found.push(node);
    }
    return found;
  }

  /** Every node with this `tag`. */
  tagged(tag: string): NodeId[] {
    const { name, names } = this.#nodes;
    const wanted = names.indexOf(tag);
    const found: NodeId[] = [];
    for (let node = DOCUMENT; node < this.size; node++) if (name[node] === wanted) found.push(node);
    return found;
  }

  attributes(node: NodeId): readonly HtmlAttribute[] {
    const { content, hint } = this.#nodes;
    if (!this.isElement(node) || hint[node] === 0) return NO_ATTRIBUTES;
    const stored = content[node] ?? this.#source(node);
    if (typeof stored !== "string") return stored;
    const parsed = this.#parsed.get(stored) ?? parseAttributes(stored);
    this.#parsed.set(stored, parsed);
    content[node] = parsed;
    return parsed;
  }

  attribute(node: NodeId, name: string): string | undefined {
    return this.#mayHave(node, name) ? attributeValue(this.attributes(node), name) : undefined;
  }

  #mayHave(node: NodeId, name: string): boolean {
    return (this.#nodes.hint[node] & initialBit(codeAt(name, 0))) !== 0 && this.isElement(node);
  }

  /** False only where that attribute's value cannot contain `line`. Much cheaper than asking for the value. */
  mayHold(node: NodeId, name: string, line: string): boolean {
    if (!this.#mayHave(node, name)) return false;
    const stored = this.#nodes.content[node] ?? this.#source(node);
    return typeof stored !== "string" || includes.call(stored, line) || includes.call(stored, "&");
  }

  /** False only where no attribute, name or value, can match. Much cheaper than asking for them. */
  mayMatch(node: NodeId, pattern: RegExp): boolean {
    if (this.#nodes.hint[node] === 0 || !this.isElement(node)) return false;
    const stored = this.#nodes.content[node] ?? this.#source(node);
    if (typeof stored === "string") return pattern.test(stored) || includes.call(stored, "&");
    return stored.some(({ name, value }) => pattern.test(name) || pattern.test(value));
  }

  /** Has the same visible characters as `data`, and is cheaper. */
  roughData(node: NodeId): string {
    const { content, hint } = this.#nodes;
    if (!this.mayShow(node)) return "";
    const text = (content[node] as string | undefined) ?? this.#source(node);
    return hint[node] === VISIBLE && includes.call(text, "&") ? this.data(node) : text;
  }

  /** The content of a text or comment node. */
  data(node: NodeId): string {
    const { content, hint } = this.#nodes;
    if (this.isElement(node)) return "";
    content[node] ??= dataOf(this.#source(node), hint[node]);
    return content[node] as string;
  }

  /** XPath's string-value: all the text inside, as it stands. */
  stringValue(node: NodeId): string {
    if (this.end(node) === node + 1) return this.data(node);
    let text = "";
    for (let inner = node + 1; inner < this.end(node); inner++) if (this.isText(inner)) text += this.data(inner);
    return text;
  }

  #source(node: NodeId): string {
    const { html, from, to } = this.#nodes;
    return html.slice(from[node], to[node]);
  }
}

let derivations = 0;

/** A function of a page that is worked out once, and kept as long as the page is. */
export function perPage<T extends object>(derive: (page: Page) => T): (page: Page) => T {
  const place = derivations++;
  return (page) => {
    page.derived[place] ??= derive(page);
    return page.derived[place] as T;
  };
}

/** A text or comment, from how it is written and its flags. */
export function dataOf(written: string, flags: number): string {
  const text = withLineFeeds(written);
  return flags === VISIBLE && text.includes("&") ? decodeHTML(text) : text;
}
