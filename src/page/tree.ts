// What parse5's tree construction builds for us: linked nodes, in which every move takes constant time.
import { html, type TreeAdapter, type TreeAdapterTypeMap } from "parse5";
import { InputError } from "../errors.ts";
import { type HtmlAttribute, tooManyAttributes } from "./attributes.ts";
import { MAX_ATTRIBUTES, MAX_DEPTH, MAX_NODES } from "./limits.ts";
import { NONE, type Nodes } from "./page.ts";

export const NO_ATTRIBUTES: HtmlAttribute[] = [];

/** The name of a stand-in attribute, whose value is the source of all of a tag's attributes. No real name is empty. */
export const UNPARSED = "";

class TreeNode {
  tag: string;
  namespace: html.NS;
  data: string;
  attributes: HtmlAttribute[];
  parent: TreeNode | null = null;
  first: TreeNode | null = null;
  last: TreeNode | null = null;
  previous: TreeNode | null = null;
  next: TreeNode | null = null;

  constructor(tag: string, namespace: html.NS, data: string, attributes: HtmlAttribute[]) {
    this.tag = tag;
    this.namespace = namespace;
    this.data = data;
    this.attributes = attributes;
  }
}

type N = TreeNode;
export type TreeTypes = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

/** The methods of a tree adapter that parse5 calls when it parses a document without source locations. */
export class Tree implements Partial<TreeAdapter<TreeTypes>> {
  #size = 0;
  #mode = html.DOCUMENT_MODE.NO_QUIRKS;
  /** As in a browser, what a template holds is not part of the page. */
  readonly #contents = new Map<N, N>();
  readonly #attributeNames = new Map<N, Set<string>>();

  #create(tag: string, namespace: html.NS, data: string, attributes: HtmlAttribute[]): N {
    if (++this.#size > MAX_NODES) throw new InputError(`has more than the limit of ${MAX_NODES} nodes`);
    return new TreeNode(tag, namespace, data, attributes);
  }

  createDocument(): N {
    return this.#create("#document", html.NS.HTML, "", NO_ATTRIBUTES);
  }

  createDocumentFragment(): N {
    return this.createDocument();
  }

  createElement(tag: string, namespace: html.NS, attributes: HtmlAttribute[]): N {
    return this.#create(tag, namespace, "", attributes);
  }

  createCommentNode(data: string): N {
    return this.#create("#comment", html.NS.HTML, data, NO_ATTRIBUTES);
  }

  appendChild(parent: N, node: N): void {
    this.insertBefore(parent, node, null);
  }

  insertBefore(parent: N, node: N, next: N | null): void {
    const previous = next ? next.previous : parent.last;
    node.parent = parent;
    node.previous = previous;
    node.next = next;
    if (previous) previous.next = node;
    else parent.first = node;
    if (next) next.previous = node;
    else parent.last = node;
  }

  detachNode(node: N): void {
    const { parent, previous, next } = node;
    if (!parent) return;
    if (previous) previous.next = next;
    else parent.first = next;
    if (next) next.previous = previous;
    else parent.last = previous;
    node.parent = null;
  }

  insertText(parent: N, text: string): void {
    this.insertTextBefore(parent, text, null);
  }

  insertTextBefore(parent: N, text: string, next: N | null): void {
    const previous = next ? next.previous : parent.last;
    if (previous?.tag === "#text") previous.data += text;
    else this.insertBefore(parent, this.#create("#text", html.NS.HTML, text, NO_ATTRIBUTES), next);
  }

  /** A second `<html>` or `<body>` adds its attributes to the first. */
  adoptAttributes(element: N, attributes: HtmlAttribute[]): void {
    const names = this.#attributeNames.get(element) ?? new Set(element.attributes.map(({ name }) => name));
    this.#attributeNames.set(element, names);
    const added = attributes.filter(({ name }) => !names.has(name));
    if (added.length === 0) return;
    for (const { name } of added) names.add(name);
    if (names.size > MAX_ATTRIBUTES) throw tooManyAttributes();
    element.attributes = [...element.attributes, ...added];
  }

  setTemplateContent(template: N, content: N): void {
    this.#contents.set(template, content);
  }

  getTemplateContent(template: N): N {
    return this.#contents.get(template) as N;
  }

  setDocumentType(): void {}

  setDocumentMode(_document: N, mode: html.DOCUMENT_MODE): void {
    this.#mode = mode;
  }

  getDocumentMode(): html.DOCUMENT_MODE {
    return this.#mode;
  }

  getFirstChild(node: N): N | null {
    return node.first;
  }

  getChildNodes(node: N): N[] {
    const children: N[] = [];
    for (let child = node.first; child; child = child.next) children.push(child);
    return children;
  }

  getParentNode(node: N): N | null {
    return node.parent;
  }

  getAttrList(element: N): HtmlAttribute[] {
    return element.attributes;
  }

  getTagName(element: N): string {
    return element.tag;
  }

  getNamespaceURI(element: N): html.NS {
    return element.namespace;
  }

  /** The nodes under `document`, in document order. */
  flatten(document: N): Nodes {
    const size = this.#size;
    const [tag, data, attributes] = [new Array(size), new Array(size), new Array(size)];
    const [parent, end] = [new Int32Array(size), new Int32Array(size)];
    let count = 0;
    let open = NONE;
    let depth = 0;
    for (let node: N | null = document; node; ) {
      const id = count++;
      const list = node.attributes;
      tag[id] = node.tag;
      data[id] = node.data;
      attributes[id] = list.length === 1 && list[0].name === UNPARSED ? list[0].value : list;
      parent[id] = open;
      end[id] = count;
      if (node.first) {
        checkDepth(depth++);
        open = id;
        node = node.first;
        continue;
      }
      for (; !node.next && node.parent; node = node.parent as N, open = parent[open], depth--) end[open] = count;
      node = node.next;
    }
    for (const column of [tag, data, attributes]) column.length = count;
    return { tag, parent, end, data, attributes };
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new InputError(`nested deeper than the limit of ${MAX_DEPTH} elements`);
}
