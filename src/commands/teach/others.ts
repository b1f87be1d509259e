// What a column that was taught on some sites tells the others: its labels, its usual values, and its entities' values.
import { groupBy, maxBy, spread, tally } from "../../core/collections.ts";
import { fold, splitList } from "../../core/text.ts";
import type { Entity } from "../../integrate/model.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { strengthOf } from "../../learn/choice/wording.ts";
import type { GivenCell } from "../../learn/examples/model.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";

/** A site's rule for a column, chosen by its examples. */
export interface Teacher {
  site: number;
  candidate: ColumnCandidate;
}

const BORROWED_CELLS = 6;
const USUAL_VALUES = 30;

/** The labels that stand for just this value, unless they are another wanted column's. */
export function labelsTaught(teachers: Teacher[], others: Wanted[]): string[] {
  const labels = teachers.flatMap(({ candidate: { setting } }) => {
    const label = setting.labels.find(({ channel }) => channel === "shown" || channel === "declared");
    return label && !setting.traits.cutLater && !setting.traits.labelSlips ? label.text : [];
  });
  return [...new Set(labels)].filter(
    (label) => /\p{L}/u.test(label) && others.every(({ wording }) => strengthOf(wording(label)) < 0.9),
  );
}

/** Of a column of categories. */
export function valuesTaught(teachers: Teacher[]): string[] {
  const items = teachers.flatMap(({ candidate: { values, list } }) =>
    list ? values.flatMap(splitList) : values.filter(Boolean),
  );
  const usual = [...tally(items)].filter(([item, times]) => times > 1 && /^\D+$/.test(item));
  const isCategory = usual.length > 1 && new Set(items).size <= items.length / 3;
  return isCategory
    ? usual
        .sort((a, b) => b[1] - a[1])
        .slice(0, USUAL_VALUES)
        .map(([item]) => item)
    : [];
}

/** What the teacher that shares most entities with a site says of some of them. Each value is another. */
export function cellsTaught(site: number, teachers: Teacher[], entities: Entity[]): GivenCell[] {
  const cellsOf = (teacher: Teacher): GivenCell[] => {
    const shared = entities.flatMap(({ records }) => {
      const [own, other] = [site, teacher.site].map((at) => records.find((record) => record.site === at));
      const value = other && teacher.candidate.values[other.row];
      return own && value ? { row: own.row, value } : [];
    });
    return [...groupBy(shared, ({ value }) => fold(value)).values()].map(([first]) => first);
  };
  return spread(maxBy(teachers.map(cellsOf), (cells) => cells.length) ?? [], BORROWED_CELLS);
}
