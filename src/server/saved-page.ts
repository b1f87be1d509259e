// A saved page, written out again from its tree with nothing in it that runs, loads or leads anywhere.
import { escapeUTF8 } from "entities/escape";
import type { NodeId, Page } from "../page/page.ts";

const DROPPED = new Set(
  "script noscript template link meta base title iframe frame frameset object embed applet svg math video audio source track canvas noembed noframes #comment".split(
    " ",
  ),
);
/** Any other element becomes a `span`. */
const KEPT = new Set(
  `html head body a abbr address article aside b big blockquote br button caption center cite code col colgroup dd del div dl dt em
  fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img ins label legend li main nav ol p pre q s section small
  strong sub sup table tbody td tfoot th thead time tr tt u ul`.split(/\s+/),
);
const BLOCKS = new Set(["form", "details", "summary", "dialog", "select", "option", "hgroup", "menu"]);
const VOID = new Set(["br", "col", "hr", "img"]);
const ATTRIBUTES = new Set(
  "class id style lang dir alt colspan rowspan align valign width height bgcolor color".split(" "),
);

const HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

/** Each text and image carries its node's number, and those in `marked` carry `data-marked`. */
export function inertHtml(page: Page, marked: ReadonlySet<NodeId>): string {
  const html = [HEAD];
  const open: { end: NodeId; closing: string }[] = [];
  const handle = (node: NodeId): string => ` data-node="${node}"${marked.has(node) ? " data-marked" : ""}`;
  for (let node = 1; node < page.size; node++) {
    while ((open.at(-1)?.end ?? page.size) <= node) html.push(open.pop()?.closing ?? "");
    const tag = page.tag(node);
    if (page.isText(node)) {
      const text = escapeUTF8(page.data(node));
      html.push(text.trim() ? `<sitefuse-text${handle(node)}>${text}</sitefuse-text>` : text);
    } else if (tag === "style" || DROPPED.has(tag)) {
      if (tag === "style")
        html.push(`<style>${withoutAddresses(page.stringValue(node)).replaceAll("<", "\\3c ")}</style>`);
      node = page.end(node) - 1;
    } else {
      const name = KEPT.has(tag) ? tag : BLOCKS.has(tag) ? "div" : "span";
      html.push(`<${name}${attributes(page, node)}${name === "img" ? handle(node) : ""}>`);
      if (!VOID.has(name)) open.push({ end: page.end(node), closing: `</${name}>` });
    }
  }
  return html.join("");
}

function attributes(page: Page, node: NodeId): string {
  const kept = page.attributes(node).filter(({ name }) => ATTRIBUTES.has(name));
  return kept
    .map(({ name, value }) => ` ${name}="${escapeUTF8(name === "style" ? withoutAddresses(value) : value)}"`)
    .join("");
}

/** The policy is what blocks loading; this only spares the browser's console the refusals. */
function withoutAddresses(css: string): string {
  return css.replace(/url\(/gi, "none(").replace(/@import/gi, "@none");
}
