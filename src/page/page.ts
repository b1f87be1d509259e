import { type HtmlAttribute, parseAttributes } from "./attributes.ts";
import { codeAt } from "./characters.ts";

const { includes } = String.prototype;

/** A node is its place in document order, so a subtree is the range from a node to its `end`. */
export type NodeId = number;

export const DOCUMENT: NodeId = 0;
export const NONE: NodeId = -1;

/** The columns of a page's nodes, in document order. */
export interface Nodes {
  /** An element's name, or "#document", "#text" or "#comment". */
  tag: string[];
  parent: Int32Array;
  /** One past the node's last descendant. */
  end: Int32Array;
  /** The content of a text or comment node. */
  data: string[];
  /** Their source, until somebody asks for them. */
  attributes: (readonly HtmlAttribute[] | string)[];
}

/** The tree that a browser would build, in a compact form. */
export class Page {
  readonly size: number;
  readonly url: string | undefined;
  readonly #nodes: Nodes;

  constructor(nodes: Nodes, url?: string) {
    this.#nodes = nodes;
    this.size = nodes.tag.length;
    this.url = url;
  }

  tag(node: NodeId): string {
    return this.#nodes.tag[node];
  }

  isText(node: NodeId): boolean {
    return this.#nodes.tag[node] === "#text";
  }

  isElement(node: NodeId): boolean {
    return codeAt(this.#nodes.tag[node], 0) !== 0x23;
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

  attributes(node: NodeId): readonly HtmlAttribute[] {
    const stored = this.#nodes.attributes[node];
    if (typeof stored !== "string") return stored;
    const parsed = parseAttributes(stored);
    this.#nodes.attributes[node] = parsed;
    return parsed;
  }

  attribute(node: NodeId, name: string): string | undefined {
    for (const attribute of this.attributes(node)) if (attribute.name === name) return attribute.value;
    return undefined;
  }

  /** False only where no attribute's value can contain `text`. Much cheaper than asking for an attribute. */
  mayHold(node: NodeId, text: string): boolean {
    const stored = this.#nodes.attributes[node];
    return typeof stored === "string" ? includes.call(stored, text) || includes.call(stored, "&") : stored.length > 0;
  }

  /** The content of a text or comment node. */
  data(node: NodeId): string {
    return this.#nodes.data[node];
  }

  /** XPath's string-value: all the text inside, as it stands. */
  stringValue(node: NodeId): string {
    if (this.end(node) === node + 1) return this.data(node);
    let text = "";
    for (let inner = node + 1; inner < this.end(node); inner++) if (this.isText(inner)) text += this.data(inner);
    return text;
  }
}
