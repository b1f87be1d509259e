// A page's tree while it is built: linked nodes in one typed array, in which every move takes constant time.
import { html, type TreeAdapter, type TreeAdapterTypeMap } from "parse5";
import { InputError } from "../../core/errors.ts";
import { ANY_ATTRIBUTE, type HtmlAttribute, tooManyAttributes } from "../attributes.ts";
import { MAX_ATTRIBUTES, MAX_DEPTH, MAX_NODES } from "../limits.ts";
import { COMMENT_NAME, DOCUMENT_NAME, NONE, type NodeContent, type Nodes, TEXT_NAME } from "../page.ts";
import { PageSource, VISIBLE } from "../source.ts";
import { KNOWN_NAMES, KNOWN_PLACES } from "../tags.ts";

/** Stands in for all of a tag's attributes, where parse5 only passes them on. No real name is empty. */
export class UnreadAttributes implements HtmlAttribute {
  name = "";
  value = "";
  readonly from: number;
  readonly to: number;
  readonly initials: number;

  constructor(from: number, to: number, initials: number) {
    this.from = from;
    this.to = to;
    this.initials = initials;
  }
}

/** A node is the place of its first cell, and 0 is no node. */
type N = number;
export type TreeTypes = TreeAdapterTypeMap<N, N, N, N, N, N, N, N, N, N>;

// A node's cells. CONTENT is 0, or one more than a place in the list of contents.
const NAME = 0;
const PARENT = 1;
const FIRST = 2;
const LAST = 3;
const PREVIOUS = 4;
const NEXT = 5;
const FROM = 6;
const TO = 7;
const HINT = 8;
const CONTENT = 9;
const CELLS = 10;

/** Serves every page of ordinary size in turn, so a tree is flattened before the next is begun. */
const SHARED_CELLS = new Int32Array(CELLS * 2 ** 15);

/** With the methods of a tree adapter that parse5 calls when it parses a document without source locations. */
export class Tree implements Partial<TreeAdapter<TreeTypes>> {
  readonly #source: PageSource;
  #cells: Int32Array = SHARED_CELLS;
  #free = CELLS;
  #reused: N = 0;
  #mode = html.DOCUMENT_MODE.NO_QUIRKS;
  readonly #names = [...KNOWN_NAMES];
  readonly #customPlaces = new Map<string, number>();
  readonly #contents: NodeContent[] = [];
  readonly #foreign = new Map<N, html.NS>();
  /** As in a browser, what a template holds is not part of the page, unless it is a declarative shadow root. */
  readonly #fragments = new Map<N, N>();
  readonly #attributeNames = new Map<N, Set<string>>();

  constructor(source = new PageSource()) {
    this.#source = source;
  }

  /** Appends a node whose content is written from `from` to `to`. */
  add(parent: N, name: number, from: number, to: number, hint: number): N {
    const node = this.#create(name, from, to, hint);
    this.#link(parent, node, this.#cells[parent + LAST], 0);
    return node;
  }

  parentOf(node: N): N {
    return this.#cells[node + PARENT];
  }

  endsInText(parent: N): boolean {
    return this.#cells[this.#cells[parent + LAST] + NAME] === TEXT_NAME;
  }

  placeOf(name: string): number {
    const known = KNOWN_PLACES.get(name) ?? this.#customPlaces.get(name);
    if (known === undefined) this.#customPlaces.set(name, this.#names.length);
    return known ?? this.#names.push(name) - 1;
  }

  /** The next element that parse5 creates and appends is this one, which stays where it is. Gives its attributes. */
  reuse(element: N): UnreadAttributes {
    this.#reused = element;
    return new UnreadAttributes(this.#cells[element + FROM], this.#cells[element + TO], this.#cells[element + HINT]);
  }

  #create(name: number, from: number, to: number, hint: number): N {
    const node = this.#free;
    if (node === this.#cells.length) this.#grow();
    const cells = this.#cells;
    this.#free = node + CELLS;
    cells[node + NAME] = name;
    cells[node + FROM] = from;
    cells[node + TO] = to;
    cells[node + HINT] = hint;
    cells[node + PARENT] = cells[node + FIRST] = cells[node + LAST] = cells[node + NEXT] = cells[node + CONTENT] = 0;
    return node;
  }

  #grow(): void {
    if (this.#free > MAX_NODES * CELLS) throw new InputError(`has more than the limit of ${MAX_NODES} nodes`);
    const cells = new Int32Array(Math.min(2 * this.#free, (MAX_NODES + 1) * CELLS));
    cells.set(this.#cells);
    this.#cells = cells;
  }

  #createWith(name: number, content: NodeContent, hint: number): N {
    const node = this.#create(name, 0, 0, hint);
    this.#cells[node + CONTENT] = this.#contents.push(content);
    return node;
  }

  #link(parent: N, node: N, previous: N, next: N): void {
    const cells = this.#cells;
    cells[node + PARENT] = parent;
    cells[node + PREVIOUS] = previous;
    cells[node + NEXT] = next;
    cells[previous ? previous + NEXT : parent + FIRST] = node;
    cells[next ? next + PREVIOUS : parent + LAST] = node;
  }

  createDocument(): N {
    return this.#create(DOCUMENT_NAME, 0, 0, 0);
  }

  createDocumentFragment(): N {
    return this.createDocument();
  }

  createElement(tag: string, namespace: html.NS, attributes: HtmlAttribute[]): N {
    if (this.#reused) return this.#reused;
    const name = this.placeOf(tag);
    const first = attributes.at(0);
    const element =
      first instanceof UnreadAttributes
        ? this.#create(name, first.from, first.to, first.initials)
        : this.#createWith(name, attributes, ANY_ATTRIBUTE);
    if (namespace !== html.NS.HTML) this.#foreign.set(element, namespace);
    return element;
  }

  createCommentNode(data: string): N {
    return this.#createWith(COMMENT_NAME, data, VISIBLE);
  }

  createTextNode(data: string): N {
    return this.#createWith(TEXT_NAME, data, VISIBLE);
  }

  appendChild(parent: N, node: N): void {
    if (node === this.#reused) this.#reused = 0;
    else this.#link(parent, node, this.#cells[parent + LAST], 0);
  }

  insertBefore(parent: N, node: N, next: N): void {
    this.#link(parent, node, this.#cells[next + PREVIOUS], next);
  }

  detachNode(node: N): void {
    const cells = this.#cells;
    const [parent, previous, next] = [cells[node + PARENT], cells[node + PREVIOUS], cells[node + NEXT]];
    if (!parent) return;
    cells[previous ? previous + NEXT : parent + FIRST] = next;
    cells[next ? next + PREVIOUS : parent + LAST] = previous;
    cells[node + PARENT] = 0;
  }

  insertText(parent: N, text: string): void {
    this.insertTextBefore(parent, text, 0);
  }

  insertTextBefore(parent: N, text: string, next: N): void {
    const cells = this.#cells;
    const previous = cells[next ? next + PREVIOUS : parent + LAST];
    if (cells[previous + NAME] !== TEXT_NAME) {
      this.#link(parent, this.createTextNode(text), previous, next);
      return;
    }
    cells[previous + CONTENT] ||= this.#contents.push(
      this.#source.data(cells[previous + FROM], cells[previous + TO], cells[previous + HINT]),
    );
    cells[previous + HINT] = VISIBLE;
    this.#contents[cells[previous + CONTENT] - 1] += text;
  }

  /** A second `<html>` or `<body>` adds its attributes to the first. */
  adoptAttributes(element: N, attributes: HtmlAttribute[]): void {
    const own = this.getAttrList(element);
    const names = this.#attributeNames.get(element) ?? new Set(own.map(({ name }) => name));
    this.#attributeNames.set(element, names);
    const added = attributes.filter(({ name }) => !names.has(name));
    if (added.length === 0) return;
    for (const { name } of added) names.add(name);
    if (names.size > MAX_ATTRIBUTES) throw tooManyAttributes();
    this.#contents[this.#cells[element + CONTENT] - 1] = [...own, ...added];
  }

  setTemplateContent(template: N, content: N): void {
    const attributes = this.getAttrList(template);
    const isShadowRoot = attributes.some(({ name }) => name === "shadowrootmode" || name === "shadowroot");
    this.#fragments.set(template, isShadowRoot ? template : content);
  }

  getTemplateContent(template: N): N {
    return this.#fragments.get(template) as N;
  }

  setDocumentType(): void {}

  setDocumentMode(_document: N, mode: html.DOCUMENT_MODE): void {
    this.#mode = mode;
  }

  getDocumentMode(): html.DOCUMENT_MODE {
    return this.#mode;
  }

  getFirstChild(node: N): N | null {
    return this.#cells[node + FIRST] || null;
  }

  getChildNodes(node: N): N[] {
    const children: N[] = [];
    for (let child = this.#cells[node + FIRST]; child; child = this.#cells[child + NEXT]) children.push(child);
    return children;
  }

  getParentNode(node: N): N | null {
    return this.parentOf(node) || null;
  }

  /** Only asked of elements whose attributes tree construction inspects. */
  getAttrList(element: N): HtmlAttribute[] {
    return this.#contents[this.#cells[element + CONTENT] - 1] as HtmlAttribute[];
  }

  getTagName(element: N): string {
    return this.#names[this.#cells[element + NAME]];
  }

  getNamespaceURI(element: N): html.NS {
    return this.#foreign.get(element) ?? html.NS.HTML;
  }

  /** The nodes under `document`, in document order. */
  flatten(document: N): Nodes {
    const cells = this.#cells;
    const size = this.#free / CELLS;
    const all = new Int32Array(6 * size);
    const [name, parent, end, from, to, hint] = [0, 1, 2, 3, 4, 5].map((at) =>
      all.subarray(at * size, (at + 1) * size),
    );
    const content: Nodes["content"] = new Array(size);
    let count = 0;
    for (let node = document, open = NONE, depth = 0; node; ) {
      const id = count++;
      name[id] = cells[node + NAME];
      parent[id] = open;
      end[id] = count;
      from[id] = cells[node + FROM];
      to[id] = cells[node + TO];
      hint[id] = cells[node + HINT];
      if (cells[node + CONTENT]) content[id] = this.#contents[cells[node + CONTENT] - 1];
      if (cells[node + FIRST]) {
        checkDepth(depth++);
        open = id;
        node = cells[node + FIRST];
        continue;
      }
      for (; !cells[node + NEXT] && open !== NONE; node = cells[node + PARENT], open = parent[open], depth--)
        end[open] = count;
      node = cells[node + NEXT];
    }
    content.length = count;
    return { source: this.#source, names: this.#names, name, parent, end, content, from, to, hint };
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new InputError(`nested deeper than the limit of ${MAX_DEPTH} elements`);
}
