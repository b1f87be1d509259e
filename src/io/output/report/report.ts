// report.html: one page, with no script and nothing to load.

import { count } from "../../../core/collections.ts";
import type { Stray } from "../../../core/records.ts";
import { counted } from "../../../core/text.ts";
import type { Integration } from "../../../integrate/model.ts";
import { shownAmount } from "../../../values/shown-amount.ts";
import { isNumeric } from "../../../values/types.ts";
import { driftSections } from "../drift.ts";
import type { ReportSection, Results } from "../model.ts";
import type { FolderSchema } from "../schema.ts";
import { allWarnings, type Summary } from "../summary.ts";
import { attributesSection, gridSection, typeOf } from "./attributes.ts";
import { changesSection, partSection } from "./changes.ts";
import { columnsSection } from "./columns.ts";
import { contestedSection, Disagreements, perSiteSection } from "./disagreements.ts";
import { doubtsSection } from "./doubts.ts";
import { cell, html, leftOut, Markup, type MarkupPart, meter, type Section, section, table } from "./markup.ts";
import { STYLE } from "./style.ts";
import { FIRST_ROWS, MAX_ATTRIBUTES, MAX_LISTED } from "./tuning.ts";

export function printReport(results: Results, schema: FolderSchema, summary: Summary): string {
  const { integration, strays = [], drift = [], comparison, part } = results;
  const found = new Disagreements(integration);
  const hasAttributes = integration.attributes.length > 0;
  const sections = [
    ...driftSections(drift).map(addedSection),
    doubtsSection(integration, results.wrappers !== undefined),
    comparison && changesSection(comparison, schema),
    part && partSection(integration.entities.length),
    tableSection(integration),
    hasAttributes && columnsSection(integration),
    hasAttributes && gridSection(schema),
    sitesSection(integration),
    contestedSection(integration, found),
    perSiteSection(integration, found),
    hasAttributes && attributesSection(integration, found),
    straysSection(strays),
    warningsSection(allWarnings(results)),
  ].filter((part): part is Section => Boolean(part));
  const title = `${counted(summary.entities, "entity", "entities")} from ${counted(summary.sites, "site")}`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>sitefuse: ${title}</title><style>${new Markup(STYLE)}</style></head>
<body><header><p class="brand">sitefuse report</p><h1>${title}</h1>${figures(summary)}</header>
<nav><div>${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</div></nav>
<main>${sections.map(({ markup }) => markup)}</main></body></html>
`.source;
}

function figures(summary: Summary): Markup {
  const shown: [string, number][] = [
    ["Records", summary.records],
    ["Attributes", summary.attributes.length],
    ["Shared entities", summary.sharedEntities],
    ["Contested cells", summary.contestedCells],
    ["Pages set aside", summary.strays],
    ["Doubts", summary.doubts.length],
    ["Warnings", summary.warnings],
  ];
  return html`<dl>${shown.map(([name, figure]) => html`<div><dt>${name}</dt><dd>${figure}</dd></div>`)}</dl>`;
}

function tableSection({ attributes, entities, fusion }: Integration): Section {
  if (attributes.length === 0) {
    return section(
      "table",
      "The table",
      html`No attribute is shared by two sites. Each site's own fields are in <code>sites/</code>.`,
      "",
    );
  }
  const shown = attributes.slice(0, MAX_ATTRIBUTES);
  const rows = entities.slice(0, FIRST_ROWS).map(({ id }, e): MarkupPart[] => [
    html`<span class="id">${id}</span>`,
    ...shown.map(({ type }, a) => {
      const { value = "", unit, disagree } = fusion.cells[a].get(e) ?? {};
      const styles = [isNumeric(type) && "figure", disagree && !fusion.perSite[a] && "contested"];
      const text = type === "money" && unit ? html`${shownAmount(value, unit)} <small>${unit}</small>` : value;
      return cell(text, styles.filter(Boolean).join(" "));
    }),
  ]);
  const header = ["_entity", ...shown.map((attribute) => html`${attribute.name}<small>${typeOf(attribute)}</small>`)];
  const intro = html`The first rows of <a href="entities.csv">entities.csv</a>. Sites disagree on the cells that are <span class="contested">marked</span>.`;
  return section("table", "The table", intro, [
    table("The table", header, rows),
    leftOut(rows.length, entities.length, "rows"),
    leftOut(shown.length, attributes.length, "columns"),
  ]);
}

function sitesSection({ sites, attributes, entities, fusion }: Integration): Section {
  const [shared, linked] = [sites.map(() => 0), sites.map(() => 0)];
  for (const { members } of attributes) for (const { site } of members) shared[site]++;
  for (const { records } of entities) {
    if (count(records, ({ site }) => site !== records[0].site) > 0) for (const { site } of records) linked[site]++;
  }
  const ranked = [...sites.keys()].sort((a, b) => (fusion.accuracy[b] ?? -1) - (fusion.accuracy[a] ?? -1));
  // Both ends of a long ranking are of interest.
  const shown = [...ranked.entries()].filter(
    ([rank]) => rank < MAX_LISTED / 2 || rank >= ranked.length - MAX_LISTED / 2,
  );
  const rows = shown.map(([rank, s]): MarkupPart[] => {
    const accuracy = fusion.accuracy[s];
    const estimate = accuracy === undefined ? html`<small>nothing to compare</small>` : meter(accuracy);
    return [
      html`<span class="id">${rank + 1}</span> ${sites[s].name}`,
      cell(estimate, "figure"),
      sites[s].records.length,
      linked[s],
      sites[s].fields.length,
      shared[s],
    ];
  });
  return section("sites", "Sites", "Ranked by estimated accuracy: how often a site's value is the one judged true.", [
    table("Sites", ["Site", "Accuracy", "Records", "Linked to another site", "Fields", "Fields in the table"], rows),
    leftOut(rows.length, sites.length, "sites, the best and the worst", "schema.json"),
  ]);
}

function addedSection({ title, intro, header, rows }: ReportSection, i: number): Section {
  const shown = rows.slice(0, MAX_LISTED);
  return section(`added-${i}`, title, intro, [
    shown.length > 0 && table(title, header, shown, "wrap"),
    leftOut(shown.length, rows.length, "rows"),
  ]);
}

function straysSection(strays: Stray[]): Section | undefined {
  if (strays.length === 0) return undefined;
  const rows = strays.slice(0, MAX_LISTED).map(({ site, page, reason }) => [site, page, reason]);
  return section("strays", "Set aside", "These pages gave no record.", [
    table("Set aside", ["Site", "Page", "Reason"], rows, "wrap"),
    leftOut(rows.length, strays.length, "pages", "strays.csv"),
  ]);
}

function warningsSection(warnings: string[]): Section | undefined {
  if (warnings.length === 0) return undefined;
  const items = warnings.slice(0, MAX_LISTED).map((warning) => html`<li>${warning}</li>`);
  return section("warnings", "Warnings", "", [
    html`<ul class="warnings">${items}</ul>`,
    leftOut(items.length, warnings.length, "warnings"),
  ]);
}
