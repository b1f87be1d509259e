import { count, maxBy, sum, tally } from "../../../core/collections.ts";
import { WRAPPER_SCORE } from "../tuning.ts";
import { type Layout, leavesIn, type NodeRange, type TextRun } from "./layout.ts";
import type { Region, Survey } from "./regions.ts";

/** The list that says most, with the widest bounds for its records: a row rather than its wordiest cell. */
export function mainList({ layouts, regions }: Survey): Region | undefined {
  const strong = regions.filter(({ score }) => score >= regions[0].score * WRAPPER_SCORE);
  const best = strong.find((region) => !isRowsOfCards(layouts, region)) ?? regions[0];
  if (!best) return undefined;
  const wrappers = regions.filter(
    (region) => region.score >= best.score * WRAPPER_SCORE && wraps(layouts, region, best),
  );
  return maxBy(wrappers, ({ records }) => sum(records.flat().map(({ start, end }) => end - start)));
}

/** Pairs whose first text comes again and again on a page are the labelled rows of records, not records. */
function isRowsOfCards(layouts: Layout[], { records }: Region): boolean {
  return records.every((spans, at) => {
    const rows = spans.map((span) => leavesIn(layouts[at], span));
    const uses = tally(rows.map(([{ text }]) => text));
    const isRow = ([first, ...rest]: TextRun[]): boolean =>
      rest.length === 1 && !first.linked && (uses.get(first.text) ?? 0) > 2;
    return uses.size !== 1 && count(rows, isRow) >= rows.length * 0.8;
  });
}

/** Whether each record of one list holds one of the other's. */
function wraps(layouts: Layout[], outer: Region, inner: Region): boolean {
  const holds = (a: NodeRange, b: NodeRange): boolean => a.start <= b.start && b.end <= a.end;
  const pairs = sum(
    outer.records.map((spans, at) => {
      const others = inner.records[at];
      let next = 0;
      return count(spans, (span) => {
        while (next < others.length && others[next].start < span.start) next++;
        return next < others.length && holds(span, others[next]);
      });
    }),
  );
  // A record with only a title has no part that the inner list could have found. It must stand beside fuller ones.
  const whole = sum(
    outer.records.map((spans, at) => {
      const parentOf = ({ start }: NodeRange): number => layouts[at].page.parent(start);
      const full = spans.filter((span) => leavesIn(layouts[at], span).length > 1);
      const parents = new Set(full.map(parentOf));
      return full.length + count(spans, (span) => !parents.has(parentOf(span)));
    }),
  );
  return pairs === inner.records.flat().length && pairs >= whole * 0.9;
}
