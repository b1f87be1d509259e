import { Parser, html as spec, type TreeAdapter } from "parse5";
import type { HtmlAttribute } from "../attributes.ts";
import { Page } from "../page.ts";
import { PageSource } from "../source.ts";
import { Builder } from "./builder.ts";
import { isJson, jsonAsHtml } from "./json.ts";
import { Scanner } from "./scanner.ts";
import { Tree, type TreeTypes } from "./tree.ts";

/** The tree that a browser without scripts would build, or that of a JSON response. Throws `InputError` past a limit of limits.ts. */
export function parsePage(html: string, url?: string): Page {
  return parseBytes(Buffer.from(html.replace(/^\ufeff/, "")), url);
}

/** The same from UTF-8. */
export function parseBytes(bytes: Buffer, url?: string): Page {
  const source = new PageSource(bytes);
  if (isJson(source.written)) return parsePage(jsonAsHtml(bytes.toString()), url);
  const tree = new Tree(source);
  const treeAdapter = tree as Partial<TreeAdapter<TreeTypes>> as TreeAdapter<TreeTypes>;
  const parser = new Parser({ treeAdapter, scriptingEnabled: false });
  // NUL has its own rule in nearly every state of the tokenizer, and real pages seldom hold one.
  if (bytes.includes(0)) parser.tokenizer.write(bytes.toString(), true);
  else new Scanner(bytes, source, new Builder(source, parser, tree)).run();
  return new Page(tree.flatten(parser.document), url);
}

/** A page whose tree a browser has built: the columns of its nodes, in document order. */
export function pageOfColumns(
  { tag, parent, data, attributes }: { tag: string[]; parent: number[]; data: string[]; attributes: HtmlAttribute[][] },
  url?: string,
): Page {
  const tree = new Tree();
  const nodes = [tree.createDocument()];
  for (let at = 1; at < tag.length; at++) {
    if (tag[at] === "#text") nodes.push(tree.createTextNode(data[at]));
    else if (tag[at] === "#comment") nodes.push(tree.createCommentNode(data[at]));
    else nodes.push(tree.createElement(tag[at], spec.NS.HTML, attributes[at]));
    tree.appendChild(nodes[parent[at]], nodes[at]);
  }
  return new Page(tree.flatten(nodes[0]), url);
}
