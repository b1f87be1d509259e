// What a wrapper remembers of healthy output.
import { share, spread, sum, tally } from "../../core/collections.ts";
import type { RecordOrigin } from "../../core/records.ts";
import type { Draft } from "../../learn/draft.ts";
import type { Harvest } from "../../learn/harvest.ts";
import { isNothing, typeColumn } from "../../values/column.ts";
import type { Health, Wrapper } from "../../wrapper/model.ts";
import type { ChildTable, Field } from "../../wrapper/site.ts";
import { magnitudeOf, shapeOf } from "./shape.ts";
import { HEALTH_SAMPLE, KEPT_ITEMS, RECORDS_A_PAGE, SHORT_VALUE } from "./tuning.ts";

/** The wrapper, remembering how its harvest looked. `fields` are its own, with their values. */
export function withHealth(wrapper: Wrapper, harvest: Harvest, fields: Field[]): Wrapper {
  return {
    ...wrapper,
    health: pageHealth(harvest),
    fields: wrapper.fields.map((field, at) => ({
      ...field,
      health: fieldHealth(fields[at].values, harvest.site.records, labelOf(fields[at], harvest.draft)),
    })),
    lists: wrapper.lists?.map((list, at) => ({ ...list, health: listHealth(harvest.lists[at]) })),
  };
}

/** Refinement may have given the field another rule than the one whose label was read. */
function labelOf({ rule }: Field, draft: Draft): string | undefined {
  return draft.fields.find((field) => field.rule[0]?.xpath === rule?.[0]?.xpath)?.beside;
}

/** The share of the pages that gave records. */
export function pageHealth({ site, strays, unreadable }: Harvest): Health {
  const giving = new Set(site.records.map(({ page }) => page)).size;
  const pages = giving + strays.length - unreadable.length;
  return { sample: Math.min(pages, HEALTH_SAMPLE), coverage: rounded(giving / (pages || 1)) };
}

export function listHealth({ pages }: ChildTable): Health {
  const coverage = share(pages, ({ records }) => records.length);
  return { sample: Math.min(pages.length, HEALTH_SAMPLE), coverage: rounded(coverage) };
}

/** How many independent observations some records are worth. */
export function sampleSize(records: RecordOrigin[]): number {
  const perPage = new Map<string, number>();
  let size = 0;
  for (let at = 0; at < records.length && size < HEALTH_SAMPLE; at++) {
    const before = perPage.get(records[at].page) ?? 0;
    perPage.set(records[at].page, before + 1);
    if (before < RECORDS_A_PAGE) size++;
  }
  return size;
}

export function sampleOf(values: string[]): string[] {
  return spread(
    values.filter((value) => !isNothing(value)),
    HEALTH_SAMPLE,
  );
}

export function fieldHealth(all: string[], records: RecordOrigin[], label?: string): Health {
  const values = sampleOf(all);
  const health = { sample: sampleSize(records), coverage: rounded(share(all, Boolean)), label };
  if (values.length === 0) return health;
  const shapes = usual(values.map(shapeOf));
  const common = usual(
    values.filter((value) => value.length <= SHORT_VALUE),
    values.length,
  );
  const isWordy = "text" in shapes || "url" in shapes;
  const numbers = Float64Array.from(isWordy ? [] : values.map(magnitudeOf).filter(Number.isFinite)).sort();
  const numeric = numbers.length > 0;
  const margin = Math.floor(numbers.length / 20);
  return {
    ...health,
    type: typeColumn(spread(values, 30)).type,
    shapes,
    range: numeric ? [numbers[margin], numbers[numbers.length - 1 - margin]] : undefined,
    common: !numeric && sum(Object.values(common)) >= 0.5 ? common : undefined,
  };
}

/** The items that recur, with their shares. One that was seen once says as much about those never seen. */
function usual(items: string[], total = items.length): Record<string, number> {
  const recurring = [...tally(items)].filter(([, times]) => times > 1).sort((a, b) => b[1] - a[1]);
  return Object.fromEntries(recurring.slice(0, KEPT_ITEMS).map(([item, times]) => [item, rounded(times / total)]));
}

function rounded(part: number): number {
  return Math.round(part * 100) / 100;
}
