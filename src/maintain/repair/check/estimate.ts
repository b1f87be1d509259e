// A field's error rate: the mean of its cells' chances of being wrong.
import { mean, sum } from "../../../core/collections.ts";
import { type Features, probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/repair-error.json" with { type: "json" };
import type { CellEvidence } from "./evidence.ts";

/** Mistakes are systematic, so what the column's other cells show counts for each cell too. */
const SHARED = [
  "disputed",
  "priorDoubt",
  "learnedDoubt",
  "softEnd",
  "besideStray",
  "recognised",
  "unrecognised",
  "cutsMention",
];

/** The features of each of a field's cells. */
export function errorFeatures(cells: CellEvidence[]): Features[] {
  const filled = cells.filter(({ empty }) => !empty);
  const column = Object.fromEntries(
    SHARED.map((name) => [`${name}InColumn`, mean(filled.map((cell) => cell[name] ?? 0))]),
  );
  const emptyInColumn = 1 - filled.length / cells.length;
  // A near tie matters where a cut rests on nothing else.
  const softDoubt = ({ softEnd = 0, priorDoubt = 0 }: CellEvidence): number => softEnd * priorDoubt;
  return cells.map((cell) => (cell.empty ? cell : { ...cell, ...column, emptyInColumn, softDoubt: softDoubt(cell) }));
}

/** Among the cells that have a value or should have one. */
export function estimateErrorRate(cells: CellEvidence[]): number {
  const chances = errorFeatures(cells).map((features) => probability(weights, features));
  const due = sum(cells.map(({ empty }, at) => (empty ? chances[at] : 1)));
  // A field with no value at all is wrong only as far as the rows seem to have one.
  return sum(chances) / Math.max(1, cells.every(({ empty }) => empty) ? cells.length : due);
}
