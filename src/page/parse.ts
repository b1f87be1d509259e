import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { NONE, type Nodes, Page } from "./page.ts";

export function parsePage(html: string, url?: string): Page {
  const nodes: Nodes = { tag: [], parent: [], end: [], data: [], attributes: [] };
  const add = (node: DefaultTreeAdapterTypes.Node, parent: number): void => {
    if (node.nodeName === "#documentType") return;
    const id = nodes.tag.push(node.nodeName) - 1;
    nodes.parent.push(parent);
    nodes.end.push(0);
    nodes.data.push("value" in node ? node.value : "data" in node ? node.data : "");
    nodes.attributes.push("attrs" in node ? node.attrs : []);
    if ("childNodes" in node) for (const child of node.childNodes) add(child, id);
    nodes.end[id] = nodes.tag.length;
  };
  add(parse(html, { scriptingEnabled: false }), NONE);
  return new Page(nodes, url);
}
