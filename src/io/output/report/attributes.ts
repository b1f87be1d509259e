import { counted } from "../../../core/text.ts";
import type { Attribute, Integration } from "../../../integrate/model.ts";
import type { Rule } from "../../../wrapper/model.ts";
import type { FolderSchema } from "../schema.ts";
import type { Disagreements } from "./disagreements.ts";
import { cell, html, leftOut, type Markup, type MarkupPart, percent, type Section, section, table } from "./markup.ts";
import { EXAMPLES, MAX_ATTRIBUTES, MAX_SITES_ACROSS } from "./tuning.ts";

export function typeOf({ type, unit, list }: Pick<Attribute, "type" | "unit" | "list">): string {
  return [list ? `list of ${type}` : type, unit].filter(Boolean).join(", ");
}

export function gridSection(schema: FolderSchema): Section {
  const sites = schema.sites.slice(0, MAX_SITES_ACROSS);
  const rows = schema.attributes.slice(0, MAX_ATTRIBUTES).map(({ name, members }, a): MarkupPart[] => {
    const coverages = new Map(members.map(({ site, coverage }) => [site, coverage]));
    const shade = (coverage?: number): Markup =>
      coverage === undefined ? cell("·", "shade") : cell(percent(coverage), `shade s${Math.ceil(coverage * 4)}`);
    return [
      html`<a href="#attribute-${a}"><code>${name}</code></a>`,
      members.length,
      ...sites.map((site) => shade(coverages.get(site.name))),
    ];
  });
  const header = ["Attribute", "Sites", ...sites.map(({ name }) => html`<span>${name}</span>`)];
  return section(
    "coverage",
    "Coverage",
    "The share of each site's records that have a value. A dot means that the site does not publish the attribute.",
    [
      table("Coverage", header, rows, sites.length > 8 ? "grid narrow" : "grid"),
      leftOut(sites.length, schema.sites.length, "sites", "schema.json"),
      leftOut(rows.length, schema.attributes.length, "attributes", "schema.json"),
    ],
  );
}

export function attributesSection(integration: Integration, found: Disagreements): Section {
  const shown = integration.attributes.slice(0, MAX_ATTRIBUTES);
  return section(
    "attributes",
    "Attributes",
    "Open one to see what the sites call it, where its values come from, and where they differ.",
    [
      html`<div class="cards">${shown.map((_, a) => attributeCard(integration, a, found))}</div>`,
      leftOut(shown.length, integration.attributes.length, "attributes", "schema.json"),
    ],
  );
}

function attributeCard({ attributes, sites, fusion }: Integration, a: number, found: Disagreements): Markup {
  const { name, labels, members, cohesion } = attributes[a];
  const contests = found.contests[a];
  const fields = members
    .slice(0, MAX_SITES_ACROSS)
    .map(({ site, field }) => ({ site: sites[site].name, ...sites[site].fields[field] }));
  const hasRules = fields.some(({ rule }) => rule);
  const rows = fields.map(({ site, name, values, rule }): MarkupPart[] => [
    site,
    html`<code>${name}</code>`,
    values.find(Boolean),
    ...(hasRules ? [ruleText(rule ?? [])] : []),
  ]);
  const examples = contests
    .slice(0, EXAMPLES)
    .map((contest) => [found.nameOf(contest.entity), found.claimList(contest)]);
  const differences = fusion.perSite[a]
    ? "differs by site"
    : contests.length > 0 && counted(contests.length, "disagreement");
  return html`<details><summary><code>${name}</code><span>${typeOf(attributes[a])}</span><span>${counted(members.length, "site")}</span><span class="flag">${differences}</span></summary>
<div id="attribute-${a}"><p>${labels.length > 0 ? "Labels:" : "No labels."} ${labels.slice(0, 8).map(({ text, score }) => html`<span class="chip">${text} <small>${score.toFixed(2)}</small></span> `)} <span class="note">Cohesion ${cohesion.toFixed(2)}</span></p>
${table(`Fields of ${name}`, ["Site", "Field", "Example", ...(hasRules ? ["Rule"] : [])], rows, "wrap")}
${leftOut(rows.length, members.length, "sites", "schema.json")}
${examples.length > 0 && table(`Disagreements on ${name}`, ["Entity", "Claims"], examples, "wrap")}</div></details>\n`;
}

function ruleText(rule: Rule): MarkupPart {
  return rule
    .slice(0, EXAMPLES)
    .map(
      ({ xpath, steps = [] }, i) =>
        html`<div class="rule">${i > 0 && html`<em>else</em> `}${xpath}${steps.flatMap(Object.entries).map(([step, argument]) => html` <em>${step}</em> ${argument !== true && JSON.stringify(argument)}`)}</div>`,
    );
}
