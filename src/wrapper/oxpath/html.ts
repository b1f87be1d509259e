import { escapeAttribute, escapeText } from "entities/escape";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { isProbe } from "./rendering.ts";

const VOID = new Set("area base br col embed hr img input link meta param source track wbr".split(" "));
const RAW_TEXT = new Set("iframe noembed noframes plaintext script style xmp".split(" "));

/** The markup of the siblings from `first` up to `end`. */
export function markupOf(page: Page, first: NodeId, end: NodeId): string {
  let html = "";
  const open: NodeId[] = [];
  const closeUpTo = (node: NodeId): void => {
    while (open.length > 0 && page.end(open[open.length - 1]) <= node) html += `</${page.tag(open.pop() as NodeId)}>`;
  };
  for (let node = first; node < end; node++) {
    closeUpTo(node);
    html += opening(page, node);
    if (page.isElement(node) && !VOID.has(page.tag(node))) open.push(node);
  }
  closeUpTo(end);
  return html;
}

function opening(page: Page, node: NodeId): string {
  if (page.isText(node))
    return RAW_TEXT.has(page.tag(page.parent(node))) ? page.data(node) : escapeText(page.data(node));
  if (!page.isElement(node)) return page.tag(node) === "#comment" ? `<!--${page.data(node)}-->` : "";
  const attributes = page.attributes(node).filter(({ name }) => !isProbe(name));
  return `<${page.tag(node)}${attributes.map(({ name, value }) => ` ${name}="${escapeAttribute(value)}"`).join("")}>`;
}

export function pageMarkup(page: Page): string {
  return markupOf(page, DOCUMENT, page.size);
}
