// The evidence that a rule which gives the examples also holds on the other pages.
import { count, mean, share, spread } from "../../core/collections.ts";
import type { Features } from "../../core/scorer.ts";
import { fold, splitList } from "../../core/text.ts";
import { isNothing } from "../../values/column.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { featuresOf } from "../choice/features.ts";
import type { Wanted } from "../choice/wanted.ts";
import type { GivenCell } from "./model.ts";

const SAMPLE = 60;
const MARK = / [|·•▪–—/-] |[:：;,(]/g;
/** A step that counts siblings. The first after a label is no count. */
const POSITION = /(?<!::[^/]*)\[1\]|\[(?:[2-9]|\d\d+)\]/g;

export function taughtFeatures(candidate: ColumnCandidate, wanted: Wanted, given: GivenCell[]): Features {
  // The examples have shown that its label, whatever it says, is no other column's.
  const { otherLabel, rivalLabel, rivalMarkup, rivalLent, examplesMissed, ...usual } = featuresOf(candidate, wanted);
  return {
    ...usual,
    taughtField: usual.field,
    taughtCoverage: usual.coverage,
    taughtConstant: usual.constant,
    taughtMisfit: usual.misfit,
    ...ruleFeatures(candidate),
    ...likenessFeatures(candidate, given),
  };
}

function ruleFeatures({ rule = [], setting: { labels, source } }: ColumnCandidate): Features {
  const [{ xpath = "", steps = [] } = {}] = rule;
  const marks = steps.flatMap((step) => ("after" in step ? step.after : "before" in step ? step.before : []));
  const patterns = steps.flatMap((step) => ("pattern" in step ? step.pattern : []));
  const anchors = fold([xpath, ...marks, ...patterns].join(" "));
  const goesBy = (channel: string): boolean =>
    labels.some(
      (label) => label.channel === channel && /\p{L}/u.test(label.text) && anchors.includes(fold(label.text)),
    );
  return {
    byLabel: goesBy("shown"),
    byKey: goesBy("declared") || source === "linked-data",
    byPosition: Math.min(1, (xpath.match(POSITION)?.length ?? 0) / 3),
    cuts: Math.min(1, (marks.length + patterns.length) / 3),
    // The word after one page's value need not follow another's.
    endsAtWord: count(steps, (step) => "before" in step && /[\p{L}\d]/u.test(step.before)) > 0,
  };
}

/** How the other records' values differ from those of the examples. */
function likenessFeatures({ values, list }: ColumnCandidate, given: GivenCell[]): Features {
  const itemsOf = (cells: string[]): string[] => (list ? cells.flatMap(splitList) : cells);
  const examples = itemsOf(given.map(({ row }) => values[row]).filter(Boolean));
  if (examples.length === 0) return {};
  const filled = values.filter((value) => !isNothing(value));
  const items = spread(itemsOf(spread(filled, SAMPLE)), SAMPLE);
  const unlike = (formOf: (text: string) => unknown): number =>
    share(items, (item) => examples.every((example) => formOf(example) !== formOf(item)));
  const gap = (item: string): number =>
    Math.min(...examples.map((example) => Math.abs(Math.log2((item.length + 4) / (example.length + 4)))));
  return {
    otherShape: unlike((text) => text.replace(/\d[\d.,]*/g, "9").replace(/\p{L}[\p{L}\p{M} .'’&-]*/gu, "a")),
    otherDigits: unlike((text) => /\d/.test(text)),
    otherMarks: share(items, (item) => item.match(MARK)?.some((mark) => !examples.join("\n").includes(mark))),
    otherLength: mean(items.map((item) => Math.min(1, gap(item) / 2))),
  };
}
