// Both routes from HTML to a tree, in one form that can be compared.
import { type DefaultTreeAdapterTypes, parse } from "parse5";
import type { Page } from "../../src/html/page.ts";

type Row = [tag: string, parent: number, end: number, data: string, attributes: string[][]];

export function rowsOfPage(page: Page): Row[] {
  return Array.from({ length: page.size }, (_, node) => [
    page.tag(node),
    page.parent(node),
    page.end(node),
    page.data(node),
    page.attributes(node).map(({ name, value }) => [name, page.attribute(node, name) === value ? value : "differs"]),
  ]);
}

/** By parse5 alone, with its own tokenizer and its own tree. */
export function rowsOfParse5(html: string): Row[] {
  const rows: Row[] = [];
  const add = (node: DefaultTreeAdapterTypes.Node, parent: number): void => {
    if (node.nodeName === "#documentType") return;
    const data = "value" in node ? node.value : "data" in node ? node.data : "";
    const attributes = "attrs" in node ? node.attrs.map(({ name, value }) => [name, value]) : [];
    const id = rows.push([node.nodeName, parent, 0, data, attributes]) - 1;
    if ("childNodes" in node) for (const child of node.childNodes) add(child, id);
    rows[id][2] = rows.length;
  };
  add(parse(html, { scriptingEnabled: false }), -1);
  return rows;
}
