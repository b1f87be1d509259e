// A saved page, written out again from its tree with nothing in it that runs, loads or leads anywhere.
import { escapeUTF8 } from "entities/escape";
import type { NodeId, Page } from "../html/page.ts";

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

/** By node, the value to highlight in it. All of a node is highlighted if it does not hold the value as it is spelled. */
export type Marks = ReadonlyMap<NodeId, string>;

/** Each text and image carries its node's number, and what is highlighted carries `data-marked`. */
export function inertHtml(page: Page, marks: Marks): string {
  const html = [HEAD];
  const open: { end: NodeId; closing: string }[] = [];
  for (let node = 1; node < page.size; node++) {
    while ((open.at(-1)?.end ?? page.size) <= node) html.push(open.pop()?.closing ?? "");
    const tag = page.tag(node);
    if (page.isText(node)) {
      html.push(textHtml(page.data(node), node, marks.get(node)));
    } else if (tag === "style" || DROPPED.has(tag)) {
      if (tag === "style")
        html.push(`<style>${withoutAddresses(page.stringValue(node)).replaceAll("<", "\\3c ")}</style>`);
      node = page.end(node) - 1;
    } else {
      const name = KEPT.has(tag) ? tag : BLOCKS.has(tag) ? "div" : "span";
      const handle = name === "img" ? ` data-node="${node}"${marks.has(node) ? " data-marked" : ""}` : "";
      html.push(`<${name}${attributes(page, node)}${handle}>`);
      if (!VOID.has(name)) open.push({ end: page.end(node), closing: `</${name}>` });
    }
  }
  return html.join("");
}

function textHtml(text: string, node: NodeId, value: string | undefined): string {
  if (!text.trim()) return text;
  const part = value && text.includes(value) ? value : text.trim();
  const at = text.indexOf(part);
  const [before, middle, after] = [text.slice(0, at), part, text.slice(at + part.length)].map(escapeUTF8);
  const shown = value === undefined ? middle : `<sitefuse-mark data-marked>${middle}</sitefuse-mark>`;
  return `<sitefuse-text data-node="${node}">${before}${shown}${after}</sitefuse-text>`;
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
