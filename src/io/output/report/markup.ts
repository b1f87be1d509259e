// HTML in which everything that is not written here is text.
import { escapeUTF8 } from "entities/escape";
import { withCommas } from "../../../core/text.ts";
import { MAX_TEXT_CHARS } from "./tuning.ts";

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type MarkupPart = Markup | string | number | undefined | false | MarkupPart[];

export function html(literals: TemplateStringsArray, ...parts: MarkupPart[]): Markup {
  return new Markup(literals.reduce((source, literal, i) => source + render(parts[i - 1]) + literal));
}

function render(part: MarkupPart): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  if (typeof part === "number") return withCommas(part);
  if (!part) return "";
  return escapeUTF8(part.length > MAX_TEXT_CHARS ? `${part.slice(0, MAX_TEXT_CHARS)}…` : part);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function section(id: string, title: string, intro: MarkupPart, body: MarkupPart): Section {
  return {
    id,
    title,
    markup: html`<section id="${id}"><h2>${title}</h2><p class="intro">${intro}</p>${body}</section>`,
  };
}

export interface Section {
  id: string;
  title: string;
  markup: Markup;
}

/** Numbers are set to the right. A part that is a `cell` is used as it is. */
export function table(label: string, header: MarkupPart[], rows: MarkupPart[][], style = ""): Markup {
  const heading = (part: MarkupPart, c: number): Markup =>
    html`<th scope="col" class="${isFigure(rows[0]?.[c]) && "figure"}">${part}</th>`;
  const data = (part: MarkupPart): Markup => (part instanceof Cell ? part : cell(part, isFigure(part) ? "figure" : ""));
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table class="${style}">
<thead><tr>${header.map(heading)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(data)}</tr>\n`)}</tbody></table></div>`;
}

class Cell extends Markup {}

export function cell(content: MarkupPart, style: string): Markup {
  return new Cell((style ? html`<td class="${style}">${content}</td>` : html`<td>${content}</td>`).source);
}

function isFigure(part: MarkupPart): boolean {
  return typeof part === "number" || (part instanceof Cell && part.source.startsWith('<td class="figure'));
}

/** Says what a bounded list leaves out. */
export function leftOut(shown: number, total: number, things: string, file?: string): MarkupPart {
  return (
    total > shown &&
    html`<p class="note">Showing ${shown} of ${total} ${things}.${file && html` See <code>${file}</code> for all.`}</p>`
  );
}

export function meter(share: number): Markup {
  return html`<span class="meter"><i style="width:${percent(share)}"></i></span><span class="share">${percent(share)}</span>`;
}
