// What is different from the last time, with a small plot for each number that has moved.
import { counted } from "../../../core/text.ts";
import type { Change } from "../../../maintain/update/feed.ts";
import { changesText } from "../../../maintain/update/summary.ts";
import { shownAmount } from "../../../values/shown-amount.ts";
import type { Changeset } from "../model.ts";
import type { FolderSchema, SchemaAttribute } from "../schema.ts";
import { cell, html, leftOut, type Markup, type MarkupPart, type Section, section, table } from "./markup.ts";

/** Of each kind. */
export const CHANGES_SHOWN = 50;
const PLOT = { width: 96, height: 22, margin: 3, points: 26 };

export function changesSection({ changes, counts, trends }: Changeset, { attributes }: FolderSchema): Section {
  const [cells, values] = ["set", "changed"].map((kind) => changes.filter(({ change }) => change === kind));
  const firsts = new Map<string, Change>();
  for (const change of changes) {
    const key = `${change.change} ${change.entity || change.attribute}`;
    if (change.change !== "set" && change.change !== "changed" && !firsts.has(key)) firsts.set(key, change);
  }
  const list = (title: string, header: string[], all: Change[], row: (one: Change) => MarkupPart[]): MarkupPart =>
    all.length > 0 && [
      html`<h3>${title}</h3>`,
      table(title, header, all.slice(0, CHANGES_SHOWN).map(row)),
      leftOut(CHANGES_SHOWN, all.length, "rows", "changes.csv"),
    ];
  const valueRow = (one: Change): MarkupPart[] => [
    entityOf(one),
    one.attribute,
    ...shownChange(one, attributes).map(blank),
    one.site,
  ];
  const header = ["Entity", "Attribute", "Before", "After", "Site"];
  const intro = html`Since the last time: ${changesText(counts)}. <a href="changes.csv">changes.csv</a> has every change, and <a href="history.tsv">history.tsv</a> every earlier value.`;
  return section("changes", "Changes", intro, [
    list("Values in the table", [...header, "Over time"], cells, (one) => [
      ...valueRow(one),
      plot(trends.get(one) ?? []),
    ]),
    list("Entities and columns", ["Change", "What", "Site"], [...firsts.values()], eventRow),
    list("Values on the sites", header, values, valueRow),
  ]);
}

/** The values before and after, for a reader. Those of a site are as it spells them. */
export function shownChange(
  { change, attribute, before = "", after = "" }: Change,
  attributes: SchemaAttribute[],
): string[] {
  const { type, unit } = attributes.find(({ name }) => name === attribute) ?? {};
  const isAmount = type === "money" && change !== "changed";
  return [before, after].map((value) => (isAmount ? shownAmount(value, unit ?? "") : value));
}

export function partSection(entities: number): Section {
  const intro = html`This update linked and fused ${counted(entities, "entity", "entities")}, and left the others as they were. The rows, cells and counts of records below are of those alone.`;
  return section("part", "What follows", intro, "");
}

function entityOf({ name, entity }: Change): Markup {
  return html`${name} <span class="id">${entity}</span>`;
}

function blank(value: string | undefined): MarkupPart {
  return value || html`<small>empty</small>`;
}

function eventRow(one: Change): MarkupPart[] {
  const { change, before, after, attribute, site } = one;
  if (change === "column") return [after ? "new column" : "column removed", html`<code>${attribute}</code>`, ""];
  const other = change === "merged" ? ["merged into", after] : change === "split" && ["split from", before];
  return [other ? html`${other[0]} <span class="id">${other[1]}</span>` : change, entityOf(one), site];
}

/** A point for each value that the cell has had, the oldest first. */
function plot(all: number[]): MarkupPart {
  const numbers = all.slice(-PLOT.points);
  if (numbers.length < 2) return "";
  const { width, height, margin } = PLOT;
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const points = numbers.map((number, at) =>
    [
      margin + ((width - 2 * margin) * at) / (numbers.length - 1),
      height - margin - ((height - 2 * margin) * (number - low)) / (high - low || 1),
    ].map((coordinate) => coordinate.toFixed(1)),
  );
  const [before, after] = numbers.slice(-2);
  const step =
    before > 0 &&
    `${after < before ? "−" : "+"}${Math.abs((after / before - 1) * 100).toLocaleString("en", { maximumSignificantDigits: 2 })}%`;
  const [x, y] = points[points.length - 1];
  const label = numbers.join(", ");
  return cell(
    html`<svg width="${width}" height="${height}" role="img" aria-label="${label}" style="vertical-align:middle;color:var(--accent)"><title>${label}</title><polyline points="${points.map((point) => `${point} `)}" fill="none" stroke="currentColor" stroke-width="1.5"/><circle cx="${x}" cy="${y}" r="2.5" fill="currentColor"/></svg> <small>${step}</small>`,
    "",
  );
}
