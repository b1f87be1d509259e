import { count, maxBy, sum } from "../collections.ts";
import type { Span } from "./layout.ts";
import type { Region, Survey } from "./regions.ts";
import { WRAPPER_SCORE } from "./tuning.ts";

/** The list that says most, with the widest bounds for its records: a row rather than its wordiest cell. */
export function mainList({ regions }: Survey): Region | undefined {
  const [best] = regions;
  if (!best) return undefined;
  const wrappers = regions.filter((region) => region.score >= best.score * WRAPPER_SCORE && wraps(region, best));
  return maxBy(wrappers, ({ records }) => sum(records.flat().map(({ start, end }) => end - start)));
}

/** Whether each record of one list holds one of the other's. */
function wraps(outer: Region, inner: Region): boolean {
  const holds = (a: Span, b: Span): boolean => a.start <= b.start && b.end <= a.end;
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
  return pairs === inner.records.flat().length && pairs >= outer.records.flat().length * 0.9;
}
