// The rules that the search finds from a few of a site's right answers, given as examples.
import { joinList } from "../../src/core/text.ts";
import type { Probe } from "../../src/learn/candidates/probe.ts";
import type { Wanted } from "../../src/learn/choice/wanted.ts";
import type { Draft } from "../../src/learn/draft.ts";
import type { GivenCell } from "../../src/learn/examples/model.ts";
import { study } from "../../src/learn/examples/study.ts";
import { compileRule } from "../../src/wrapper/apply.ts";
import type { ColumnCandidate } from "../../src/wrapper/site.ts";
import type { Answer } from "./cases.ts";

export interface LessonTrial {
  column: number;
  given: GivenCell[];
  found: ColumnCandidate[];
}

/** The pages that give the examples of each lesson, as shares of the way through the site. */
const EXAMPLE_PAGES = [[0.15], [0.4], [0.3, 0.9]];
/** Fewer pages do not show whether a rule holds. */
const LEAST_PAGES = 8;

/** `probes` and `answers` are by page. */
export function tryLessons(probes: Probe[], draft: Draft, answers: Answer[], wanted: Wanted[]): LessonTrial[] {
  if (probes.length < LEAST_PAGES) return [];
  const pages = new Map(probes.map(({ page }, row) => [String(row), page]));
  return EXAMPLE_PAGES.flatMap((places) => {
    const rows = places.map((place) => Math.floor(place * probes.length));
    const given = wanted.map(({ name }) =>
      rows.flatMap((row) => {
        const form = answers[row].values[name]?.[0];
        return form === undefined ? [] : { row, value: Array.isArray(form) ? joinList(form) : String(form) };
      }),
    );
    const lessons = wanted.map((column, at) => ({
      column,
      cells: given[at].map(({ row, value }) => ({ page: String(row), record: 1, value })),
    }));
    const found = study(pages, draft, lessons, wanted).spares.map((spare) => {
      const read = compileRule(spare.rule, spare.list);
      return { ...spare, values: probes.map(({ page, context }) => read(page, context)) };
    });
    return given.flatMap((cells, column) => (cells.length > 0 ? { column, given: cells, found } : []));
  });
}
