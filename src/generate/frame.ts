// What surrounds the content on every page of a site.
import { escapeUTF8 as escaped } from "entities";
import { range } from "../core/collections.ts";
import type { Design } from "./design.ts";
import { element, type Hyperlink, linkList } from "./markup.ts";
import { Random } from "./random.ts";
import { capitalised, phrase, word } from "./words.ts";

/** The parts that are the same on every page. */
export interface Frame {
  brand: string;
  design: Design;
  top: string;
  bottom: string;
}

export interface PageContent {
  title: string;
  main: string;
  /** Links that differ from page to page and are not about its entity. */
  aside: Hyperlink[];
}

export interface FrameOptions {
  menu: Hyperlink[];
  footer?: Hyperlink[];
  /** How much boilerplate to add, in the mix of real pages: styles, scripts, menus and icons. */
  paddingBytes?: number;
}

export function frameSite(purpose: string, design: Design, options: FrameOptions): Frame {
  const { menu, footer = [], paddingBytes = 0 } = options;
  const random = new Random(purpose, "frame");
  const brand = capitalised(word(random, 3));
  const fill = (share: number, piece: (random: Random) => string): string => {
    let html = "";
    while (html.length < paddingBytes * share) html += piece(random);
    return html;
  };
  const { classes, depth } = design;
  const style = `<style>body{font-family:sans-serif;margin:2em}${fill(0.2, styleRule)}</style>`;
  const header = `<header><b>${brand}</b><nav>${linkList(menu, classes.menu)}${fill(0.25, submenu)}</nav></header>`;
  const small = `${linkList(footer)}${fill(0.2, submenu)}<p>Published by ${brand}. All rights reserved.</p>`;
  const script = paddingBytes > 0 ? `<script>${fill(0.35, statement)}</script>` : "";
  return {
    brand,
    design,
    top: `${style}</head>\n<body>${header}\n<div class="${classes.frame}">${"<div>".repeat(depth)}\n`,
    bottom: `\n${"</div>".repeat(depth + 1)}\n${element("footer", classes.foot, small)}${script}</body></html>\n`,
  };
}

/** A page in pieces, of which the frame's are shared, so that a writer can compress those once. */
export function framed({ brand, design, top, bottom }: Frame, { title, main, aside }: PageContent): string[] {
  const head = `<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>${escaped(title)} | ${brand}</title>`;
  const side = element("aside", design.classes.side, `<h2>Elsewhere on ${brand}</h2>${linkList(aside)}`);
  return [head, top, `${element("div", design.classes.main, main)}\n${side}`, bottom];
}

function styleRule(random: Random): string {
  const colour = random.below(0x1000).toString(16).padStart(3, "0");
  return `.${word(random)}>.${word(random)}{margin:${random.below(24)}px;color:#${colour};display:flex}\n`;
}

function statement(random: Random): string {
  const [name, key] = [word(random), word(random)];
  return `window.on_${name}=function(e){return e.length<${random.below(99)}?"<i>${key}</i>":e["${key}"]};\n`;
}

function submenu(random: Random): string {
  const anchors = range(3 + random.below(6)).map(() => ({ href: `#${word(random)}`, text: phrase(random, 2) }));
  const icon = `<svg width="12" height="12"><path d="M${range(8)
    .map(() => random.below(12))
    .join(" ")}z"/></svg>`;
  return element("div", word(random), `${icon}<h4>${phrase(random, 1)}</h4>${linkList(anchors)}\n`);
}
