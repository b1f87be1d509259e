import { ANY_ATTRIBUTE, attributeValue, type HtmlAttribute, initialBit, NO_ATTRIBUTES } from "./attributes.ts";
import { codeAt, openingHash } from "./characters.ts";
import { type PageSource, VISIBLE } from "./source.ts";

/** A node is its place in document order, so a subtree is the range from a node to its `end`. */
export type NodeId = number;

export const DOCUMENT: NodeId = 0;
export const NONE: NodeId = -1;

/** Every page's names begin with these. The rest are elements'. */
export const NODE_NAMES = ["#document", "#text", "#comment"];
export const DOCUMENT_NAME = 0;
export const TEXT_NAME = 1;
export const COMMENT_NAME = 2;

/** What a node holds: a text's or comment's data, or an element's attributes. */
export type NodeContent = string | readonly HtmlAttribute[];

/** The columns of a page's nodes, in document order. */
export interface Nodes {
  source: PageSource;
  names: readonly string[];
  /** A place in `names`. */
  name: Int32Array;
  parent: Int32Array;
  /** One past the node's last descendant. */
  end: Int32Array;
  /** Most is never asked for. Until then it is absent, and lies in the source between `from` and `to`. */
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
  readonly #source: PageSource;
  readonly #names: readonly string[];
  readonly #name: Int32Array;
  readonly #parent: Int32Array;
  readonly #end: Int32Array;
  readonly #content: Nodes["content"];
  readonly #from: Int32Array;
  readonly #to: Int32Array;
  readonly #hint: Int32Array;

  constructor(nodes: Nodes, url?: string) {
    this.size = nodes.content.length;
    this.url = url;
    this.#source = nodes.source;
    this.#names = nodes.names;
    this.#name = nodes.name;
    this.#parent = nodes.parent;
    this.#end = nodes.end;
    this.#content = nodes.content;
    this.#from = nodes.from;
    this.#to = nodes.to;
    this.#hint = nodes.hint;
  }

  /** An element's name, or "#document", "#text" or "#comment". */
  tag(node: NodeId): string {
    return this.#names[this.#name[node]];
  }

  isText(node: NodeId): boolean {
    return this.#name[node] === TEXT_NAME;
  }

  isElement(node: NodeId): boolean {
    return this.#name[node] > COMMENT_NAME;
  }

  /** False only for an element, or for a text of nothing but whitespace. Much cheaper than asking for the text. */
  mayShow(node: NodeId): boolean {
    return (this.#hint[node] & VISIBLE) !== 0 && this.#name[node] <= COMMENT_NAME;
  }

  /** `NONE` for the document. */
  parent(node: NodeId): NodeId {
    return this.#parent[node];
  }

  end(node: NodeId): NodeId {
    return this.#end[node];
  }

  children(node: NodeId): NodeId[] {
    const end = this.#end;
    const children: NodeId[] = [];
    for (let child = node + 1; child < end[node]; child = end[child]) children.push(child);
    return children;
  }

  /** Every element, or those that may have an attribute of some name. */
  elements(attribute?: string): NodeId[] {
    const bit = attribute === undefined ? 0 : initialBit(codeAt(attribute, 0));
    const found: NodeId[] = [];
    for (let node = DOCUMENT; node < this.size; node++) {
      if ((this.#hint[node] & bit) === bit && this.#name[node] > COMMENT_NAME) found.push(node);
    }
    return found;
  }

  /** Every node with this `tag`. */
  tagged(tag: string): NodeId[] {
    const name = this.#name;
    const wanted = this.#names.indexOf(tag);
    const found: NodeId[] = [];
    for (let node = name.indexOf(wanted); node >= 0; node = name.indexOf(wanted, node + 1)) found.push(node);
    return found;
  }

  attributes(node: NodeId): readonly HtmlAttribute[] {
    if (!this.isElement(node) || this.#hint[node] === 0) return NO_ATTRIBUTES;
    this.#content[node] ??= this.#source.attributes(this.#from[node], this.#to[node]);
    return this.#content[node] as HtmlAttribute[];
  }

  attribute(node: NodeId, name: string): string | undefined {
    const initials = this.#hint[node];
    if ((initials & initialBit(codeAt(name, 0))) === 0 || this.#name[node] <= COMMENT_NAME) return undefined;
    return initials === ANY_ATTRIBUTE
      ? attributeValue(this.attributes(node), name)
      : this.#source.attribute(this.#from[node], this.#to[node], name);
  }

  /** The `openingHash` of a node's `data`, which seldom has to be made for it. */
  opening(node: NodeId, count: number): number {
    if (!this.mayShow(node)) return 0;
    const hash = this.#content[node] ? undefined : this.#source.opening(this.#from[node], this.#to[node], count);
    return hash ?? openingHash(this.data(node), count);
  }

  /** The content of a text or comment node. */
  data(node: NodeId): string {
    if (this.#name[node] > COMMENT_NAME) return "";
    this.#content[node] ??= this.#source.data(this.#from[node], this.#to[node], this.#hint[node]);
    return this.#content[node] as string;
  }

  /** XPath's string-value: all the text inside, as it stands. */
  stringValue(node: NodeId): string {
    const end = this.#end[node];
    if (end === node + 1) return this.data(node);
    let text = "";
    for (let inner = node + 1; inner < end; inner++) if (this.#name[inner] === TEXT_NAME) text += this.data(inner);
    return text;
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
