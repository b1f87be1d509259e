import { splitList } from "../../../core/text.ts";
import type { Integration } from "../../../integrate/model.ts";
import { type Distribution, distributionOf } from "../../../values/distribution.ts";
import { shownAmount } from "../../../values/shown-amount.ts";
import { typeOf } from "./attributes.ts";
import { cell, html, leftOut, type MarkupPart, percent, type Section, section, table } from "./markup.ts";
import { EXAMPLES, MAX_ATTRIBUTES, SHORT_VALUE_CHARS } from "./tuning.ts";

export function columnsSection({ attributes, entities, fusion }: Integration): Section {
  const rows = attributes.slice(0, MAX_ATTRIBUTES).map((attribute, a): MarkupPart[] => {
    const cells = fusion.cells[a].values.filter((value): value is string => Boolean(value));
    const values = attribute.list ? cells.flatMap(splitList) : cells;
    const { distinct, range, histogram, common, outliers } = distributionOf(values, attribute.type, EXAMPLES);
    const [low, high] =
      range?.map((end) => (attribute.type === "money" ? shownAmount(end, attribute.unit) : end)) ?? [];
    return [
      html`<a href="#attribute-${a}"><code>${attribute.name}</code></a> <small>${typeOf(attribute)}</small>`,
      cell(percent(cells.length / entities.length), "figure"),
      distinct,
      cell([histogram && bars(histogram), range && html`${low} <small>to</small> ${high}`], "range"),
      common.map(([value, times]) => html`<span class="chip">${short(value)} <small>×${times}</small></span> `),
      outliers.map((value) => html`<span class="chip flag">${short(value)}</span> `),
    ];
  });
  const header = ["Column", "Filled", "Distinct", "Range", "Common values", "Outliers"];
  return section("columns", "Columns", "What each column holds. An outlier may be a value from the wrong place.", [
    table("Columns", header, rows, "wrap"),
    leftOut(rows.length, attributes.length, "columns", "schema.json"),
  ]);
}

function short(value: string): string {
  return value.length > SHORT_VALUE_CHARS ? `${value.slice(0, SHORT_VALUE_CHARS)}…` : value;
}

function bars(histogram: NonNullable<Distribution["histogram"]>): MarkupPart {
  const highest = Math.max(...histogram.map(({ count }) => count));
  const heights = histogram.map(({ count }) => percent(count > 0 ? Math.max(0.1, count / highest) : 0));
  return html`<span class="bars" aria-hidden="true">${heights.map((height) => html`<i style="height:${height}"></i>`)}</span>`;
}
