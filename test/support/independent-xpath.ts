// The `xpath` package on an xmldom copy of a page: an engine that shares no code with ours.
import { DOMImplementation, type Element, type Node } from "@xmldom/xmldom";
import xpath from "xpath";
import { DOCUMENT, type Page } from "../../src/html/page.ts";
import { attributeItem } from "../../src/html/xpath/items.ts";

const copies = new WeakMap<Page, ReturnType<typeof copyOf>>();

function copyOf(page: Page) {
  const document = new DOMImplementation().createDocument(null, "");
  const nodes: Node[] = [document];
  const items = new Map<unknown, number>([[document, DOCUMENT]]);
  for (let id = 1; id < page.size; id++) {
    const node = page.isElement(id)
      ? document.createElement(page.tag(id))
      : document[page.isText(id) ? "createTextNode" : "createComment"](page.data(id));
    for (const [place, { name, value }] of page.attributes(id).entries()) {
      (node as Element).setAttribute(name, value);
      items.set((node as Element).getAttributeNode(name), attributeItem(id, place));
    }
    nodes[page.parent(id)].appendChild(node);
    nodes.push(node);
    items.set(node, id);
  }
  return { nodes, items };
}

/** The value of an expression. Nodes are numbered as `compileXPath(source).nodes(page, context)` numbers them. */
export function independentValue(page: Page, source: string, context = DOCUMENT) {
  const copy = copies.get(page) ?? copyOf(page);
  copies.set(page, copy);
  const value = xpath.select(source, copy.nodes[context]);
  if (!Array.isArray(value)) return value as string | number | boolean;
  return value.map((node) => copy.items.get(node) as number).sort((a, b) => a - b);
}

export function independentNodes(page: Page, source: string, context = DOCUMENT): number[] {
  const value = independentValue(page, source, context);
  return Array.isArray(value) ? value : [];
}
