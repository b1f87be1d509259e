// The paper's repair step: an expression for each field, from the segmented rows.
import { maxBy, range, spread, sum } from "../../../core/collections.ts";
import { CELL_MARK, type Step } from "../../../wrapper/model.ts";
import type { SampleAnalysis } from "../analyse/analyse.ts";
import { isQuantity } from "../analyse/qualifiers.ts";
import { type FieldSpan, textOf } from "../annotate/row.ts";
import type { RepairExpression } from "../model.ts";
import { FINALISTS, LEAST_GAIN, MOST_CUTS, TRIAL_ROWS, VALUES_MARGIN } from "../tuning.ts";
import { bodiesOf, plainCuts, searchPatterns } from "./candidates.ts";
import { commonest, type Occurrence } from "./contexts.ts";
import { listSteps } from "./lists.ts";
import { type Description, describe, listing } from "./shapes.ts";
import { type CutSource, panelOf, type Standing, standingOf, type TrialCut, tryCut, wrongRows } from "./trial.ts";

/** How far a search may go: patterns alone, also lists of the words at values' ends, or lists of whole values. */
type Means = "patterns" | "words" | "values";

interface Task {
  analysis: SampleAnalysis;
  descriptions: Description[];
  field: number;
  /** The field's value in each row. */
  found: (FieldSpan | undefined)[];
  wanted: string[];
}

export function describeFields({ rows, values, segmenter }: SampleAnalysis): Description[] {
  const around = spread(rows, 200)
    .map((row) => row.text)
    .join("");
  return segmenter.targets.map((target, field) => {
    const own = values.flatMap((all, row) =>
      all.filter((value) => value.field === field).map(({ from, to }) => rows[row].tokens.slice(from, to)),
    );
    const description = describe(own, around);
    // Pages not yet seen may have the first negative amount.
    const isSigned = description.tight && isQuantity(target) && target.type !== "duration";
    return isSigned ? { ...description, tight: `[-−]?${description.tight}` } : description;
  });
}

export function induceExpression(
  analysis: SampleAnalysis,
  descriptions: Description[],
  field: number,
  header: string[],
): RepairExpression {
  const { rows, values, segmenter } = analysis;
  const found = values.map((all) => all.find((value) => value.field === field));
  const wanted = found.map((value, row) => (value ? textOf(rows[row], value) : ""));
  const task: Task = { analysis, descriptions, field, found, wanted };
  const margin = VALUES_MARGIN * rows.length;
  const errors = (cuts: TrialCut[]): number => wrongRows(standingOf(cuts, wanted)).length;

  let cuts = cover(task, "patterns", []);
  for (const means of ["words", "values"] as const) {
    if (errors(cuts) <= margin) break;
    // Whole values are listed only for the rows that the patterns get wrong.
    const rival = cover(task, means, means === "values" ? cuts : []);
    if (errors(rival) <= errors(cuts) - margin) cuts = rival;
  }
  const splits = segmenter.targets[field].multiple ? listSteps(rows, found) : [];
  return cuts.map(({ source, steps }) => {
    const columns = segmenter.columns.slice(source.first, source.last + 1);
    const halving: Step[] = columns.some((column) => segmenter.doubled[column]) ? [{ once: true }] : [];
    return {
      columns: columns.map((column) => header[column]),
      steps: [...halving, ...steps, ...splits.filter((step) => step.split !== CELL_MARK || columns.length > 1)],
    };
  });
}

/** Adds the cut that puts most rows right, while that is worth its length. */
function cover(task: Task, means: Means, start: TrialCut[]): TrialCut[] {
  const size = task.wanted.length;
  let cuts = start;
  while (cuts.length < start.length + (means === "values" ? 2 : MOST_CUTS)) {
    const standing = standingOf(cuts, task.wanted);
    const everyRow = panelOf(standing, Infinity);
    const outcomes = finalists(task, means, standing).map((cut) => ({ cut, ...tryCut(cut, standing, everyRow) }));
    const best = maxBy(outcomes, ({ cut, gain }) => gain - costOf(cut, size));
    if (!best || best.gain < Math.max(1, cuts.length > 0 ? LEAST_GAIN * size : 0)) break;
    cuts = cuts.toSpliced(best.position, 0, best.cut);
  }
  return pruned(cuts, task.wanted);
}

/** Drops the cuts that later ones have made needless. */
function pruned(cuts: TrialCut[], wanted: string[]): TrialCut[] {
  const errors = (some: TrialCut[]): number => wrongRows(standingOf(some, wanted)).length;
  return cuts.reduceRight((kept, cut) => {
    const fewer = kept.filter((other) => other !== cut);
    return errors(fewer) <= errors(kept) ? fewer : kept;
  }, cuts);
}

/** In rows. Of two cuts that do equally well, the simpler is likelier to hold on pages not seen. */
function costOf({ source, steps }: TrialCut, rows: number): number {
  const stepCost = (step: Step): number => {
    if (!("pattern" in step))
      return 0.1 - 0.001 * Math.min(20, Object.values(step)[0].replace(/^ (?!\p{Ll})|(?<!\p{Ll}) $/gu, "").length);
    const { pattern } = step;
    const isAdrift = /^(?:\\b)?\((?!\?)/.test(pattern) && /\)(?:\\b)?$/.test(pattern);
    return 0.45 + 0.002 * Math.min(150, pattern.length) + (isAdrift ? 0.02 : 0);
  };
  return (sum(steps.map(stepCost)) + 0.03 * (source.last - source.first)) * Math.max(1, LEAST_GAIN * rows);
}

function finalists(task: Task, means: Means, standing: Standing): TrialCut[] {
  const { analysis, descriptions, field, wanted } = task;
  const wrong = wrongRows(standing).filter((row) => wanted[row] !== "");
  const panel = panelOf(standing);
  const tried = new Map<string, { cut: TrialCut; rating: number }>();
  const rate = (cut: TrialCut): number => {
    const key = `${cut.source.first} ${cut.source.last} ${JSON.stringify(cut.steps)}`;
    const known = tried.get(key);
    if (known) return known.rating;
    const { gain, near } = tryCut(cut, standing, panel);
    const rating = gain + 0.05 * near - costOf(cut, wanted.length);
    tried.set(key, { cut, rating });
    return rating;
  };
  const best = (): TrialCut[] =>
    [...tried.values()]
      .sort((a, b) => b.rating - a.rating)
      .slice(0, FINALISTS)
      .map(({ cut }) => cut);
  const sources = sourcesFor(task, wrong).map((source) => ({
    source,
    settings: spread(
      wrong.flatMap((row) => settingOf(task, row, source) ?? []),
      TRIAL_ROWS,
    ),
  }));

  if (means !== "values") for (const { source, settings } of sources) plainCuts(source, settings).forEach(rate);
  const plain = best();
  const isEnough = (cut: TrialCut): boolean => wrongRows(standingOf([cut], wanted)).length === 0;
  if (plain.slice(0, 2).some(isEnough)) return plain;

  const listsWords = means === "words";
  const own = analysis.segmenter.targets[field].pattern;
  for (const { source, settings } of sources) {
    const patterns =
      means === "values"
        ? [listing(wrong.map((row) => wanted[row]))]
        : bodiesOf(descriptions[field], settings, listsWords);
    const theirs = own !== undefined && means === "patterns" ? [{ pattern: own, foreign: true }] : [];
    const bodies = [...patterns.map((pattern) => ({ pattern })), ...theirs];
    searchPatterns({ source, settings, descriptions, bodies, listsWords, rate });
  }
  // The few rows of the trial flatter a loose cut, so the best of another sort gets its turn as well.
  return [...new Set([...plain.slice(0, 3), ...best()])];
}

/** The columns that the values are in; and, where they move or span several, all of those together. */
function sourcesFor({ analysis, found }: Task, wrong: number[]): CutSource[] {
  const { rows, segmenter } = analysis;
  const cellsOf = (row: number): number[] => {
    const value = found[row];
    return value ? [rows[row].tokens[value.from].cell, rows[row].tokens[value.to - 1].cell] : [];
  };
  const usual = (some: number[]): number[][] =>
    commonest(some.map((row) => cellsOf(row).join()).filter(Boolean), 4).map((key) => key.split(",").map(Number));
  if (wrong.length === 0) return [];
  const places = usual(range(rows.length)).flat();
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const wider = [Math.max(0, first - 1), Math.min(segmenter.columns.length - 1, last + 1)];
  const spans = [...usual(wrong).slice(0, 3), ...(first < last ? [[first, last], wider] : [])];
  return [...new Map(spans.map((span) => [span.join(), span])).values()].map(([first, last]) => ({
    first,
    last,
    texts: rows.map((row) => row.cells.slice(first, last + 1).join(CELL_MARK)),
  }));
}

function settingOf(
  { analysis, found }: Task,
  index: number,
  { first, last, texts }: CutSource,
): Occurrence | undefined {
  const [row, value] = [analysis.rows[index], found[index]];
  if (!value || row.tokens[value.from].cell < first || row.tokens[value.to - 1].cell > last) return undefined;
  const start = sum(row.cells.slice(0, first).map((cell) => cell.length + 1));
  const end = start + texts[index].length;
  const source = {
    from: row.tokens.findIndex((token) => token.start >= start),
    to: row.tokens.findLastIndex((token) => token.end <= end) + 1,
  };
  return { row, value, values: analysis.values[index], source, start, end };
}
