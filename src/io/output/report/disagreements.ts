import { groupBy, median, range, spread } from "../../../core/collections.ts";
import type { Cell } from "../../../integrate/fuse/cells.ts";
import type { Integration } from "../../../integrate/model.ts";
import { type ClaimRow, claimFinder } from "../tables.ts";
import { TITLE_SAMPLE, titleColumn } from "../title.ts";
import {
  cell,
  html,
  leftOut,
  type Markup,
  type MarkupPart,
  meter,
  percent,
  type Section,
  section,
  table,
} from "./markup.ts";
import { CONTESTED_CELLS, CONTESTED_PER_ATTRIBUTE, FIRST_ROWS, MAX_CLAIMS, MAX_COMPARED } from "./tuning.ts";

export interface Contest {
  entity: number;
  attribute: number;
  cell: Cell;
}

/** Where the sites of a run differ. */
export class Disagreements {
  /** By attribute, the least certain first. */
  readonly contests: Contest[][];
  readonly #integration: Integration;
  readonly #claimsOf: ReturnType<typeof claimFinder>;
  readonly #title: number | undefined;

  constructor(integration: Integration) {
    const { attributes, entities, fusion } = integration;
    this.#integration = integration;
    this.#claimsOf = claimFinder(integration);
    this.#title = titleColumn(
      attributes,
      spread(range(entities.length), TITLE_SAMPLE).map((entity) => fusion.cells.map(({ values }) => values[entity])),
    );
    this.contests = fusion.cells.map((cells, attribute) =>
      cells
        .contested()
        .map((entity) => ({ entity, attribute, cell: cells.get(entity) as Cell }))
        .sort(byDoubt),
    );
  }

  nameOf(entity: number): Markup {
    const { entities, fusion } = this.#integration;
    const title = this.#title === undefined ? undefined : fusion.cells[this.#title].values[entity];
    return html`${title} <span class="id">${entities[entity].id}</span>`;
  }

  claims(entity: number, attribute: number): ClaimRow[] {
    return this.#claimsOf(this.#integration.entities[entity].records).filter((claim) => claim.attribute === attribute);
  }

  /** Each value claimed for a cell, with the sites that claim it; the chosen one first. */
  claimList({ entity, attribute, cell }: Contest): Markup {
    // The cell may spell out what its source abbreviates.
    const isSource = ({ site, row }: ClaimRow): boolean =>
      cell.basis !== "pinned" && site === cell.source.site && row === cell.source.row;
    const isChosen = (claims: ClaimRow[]): boolean => claims[0].value === cell.value || claims.some(isSource);
    const groups = [...groupBy(this.claims(entity, attribute), ({ value, raw, unit }) => `${value || raw} ${unit}`)];
    groups.sort(([, a], [, b]) => +isChosen(b) - +isChosen(a) || b.length - a.length);
    const items = groups.slice(0, MAX_CLAIMS).map(([value, claims]) => {
      const sites = claims
        .slice(0, MAX_CLAIMS)
        .map(({ site }, i) => [i > 0 && ", ", this.#integration.sites[site].name]);
      const more = claims.length > MAX_CLAIMS && html` and ${claims.length - MAX_CLAIMS} more`;
      return html`<li class="${isChosen(claims) && "chosen"}"><b>${value}</b> <span>${sites}${more}</span></li>`;
    });
    const isOwn = cell.basis === "pinned" && !groups.some(([, claims]) => isChosen(claims));
    const pin = isOwn && html`<li class="chosen"><b>${cell.value} ${cell.unit}</b> <span>pinned</span></li>`;
    return html`<ul class="claims">${pin}${items}</ul>${leftOut(items.length, groups.length, "values", "claims.csv")}`;
  }
}

function byDoubt(a: Contest, b: Contest): number {
  return a.cell.confidence - b.cell.confidence || b.cell.disagree - a.cell.disagree;
}

export function contestedSection({ attributes, fusion }: Integration, found: Disagreements): Section | undefined {
  const disputed = found.contests.filter((contests, a) => contests.length > 0 && !fusion.perSite[a]);
  const worst = disputed
    .flatMap((contests) => contests.slice(0, CONTESTED_PER_ATTRIBUTE))
    .sort(byDoubt)
    .slice(0, CONTESTED_CELLS);
  if (worst.length === 0) return undefined;
  const rows = worst.map((contest): MarkupPart[] => [
    found.nameOf(contest.entity),
    html`<code>${attributes[contest.attribute].name}</code>`,
    found.claimList(contest),
    cell(meter(contest.cell.confidence), "figure"),
  ]);
  return section(
    "contested",
    "Contested cells",
    "The cells that are least certain, with every claim. A tick marks the value that was chosen.",
    [
      table("Contested cells", ["Entity", "Attribute", "Claims", "Confidence"], rows, "wrap"),
      leftOut(worst.length, disputed.flat().length, "contested cells", "provenance.csv"),
    ],
  );
}

export function perSiteSection(integration: Integration, found: Disagreements): Section | undefined {
  const differing = [...integration.attributes.keys()].filter((a) => integration.fusion.perSite[a]);
  if (differing.length === 0) return undefined;
  return section(
    "compared",
    "Compared across sites",
    "These attributes rightly differ from site to site, so they do not count against a site's accuracy.",
    [
      differing.slice(0, MAX_COMPARED).map((a) => comparison(integration, a, found)),
      leftOut(MAX_COMPARED, differing.length, "such attributes", "claims.csv"),
    ],
  );
}

function comparison(integration: Integration, a: number, found: Disagreements): Markup {
  const { name, members } = integration.attributes[a];
  const shown = members.slice(0, MAX_COMPARED);
  const rows = spread(found.contests[a], FIRST_ROWS / 2).map(({ entity }): MarkupPart[] => {
    const claims = found.claims(entity, a);
    return [
      found.nameOf(entity),
      ...shown.map(({ site }) => cell(claims.find((claim) => claim.site === site)?.raw, "figure")),
    ];
  });
  const offsets = typicalOffsets(integration, a);
  if (offsets.size > 0) {
    const signed = (offset?: number): string =>
      offset === undefined ? "" : (offset >= 0.005 ? "+" : "") + percent(offset);
    rows.unshift([
      html`<b>Typically, against the other sites</b>`,
      ...shown.map(({ site }) => cell(html`<b>${signed(offsets.get(site))}</b>`, "figure")),
    ]);
  }
  const header = ["Entity", ...shown.map(({ site }) => integration.sites[site].name)];
  return html`<h3><code>${name}</code></h3>${table(name, header, rows)}${leftOut(shown.length, members.length, "sites", "claims.csv")}`;
}

/** By site, the median of how far its number lies above the mean of the others' for the same entity and unit. */
function typicalOffsets({ attributes, entities }: Integration, a: number): Map<number, number> {
  const normals = new Map(attributes[a].members.map(({ site, normals }) => [site, normals]));
  const shared = entities.filter(({ records }) => records.length > 1);
  const offsets = shared.flatMap(({ records }) => {
    const claims = records
      .map(({ site, row }) => ({ site, ...normals.get(site)?.[row] }))
      .filter(({ value }) => Number(value) > 0);
    return [...groupBy(claims, ({ unit }) => unit).values()].flatMap((alike) => {
      const total = alike.reduce((sum, { value }) => sum + Number(value), 0);
      const above = (value: number): number => (value * (alike.length - 1)) / (total - value) - 1;
      return alike.length > 1 ? alike.map(({ site, value }) => ({ site, offset: above(Number(value)) })) : [];
    });
  });
  return new Map(
    [...groupBy(offsets, ({ site }) => site)].map(([site, own]) => [site, median(own.map(({ offset }) => offset))]),
  );
}
