// Tries a cut on the examples: what would it add to the cuts chosen so far?
import { spread } from "../../../core/collections.ts";
import type { Step } from "../../../wrapper/model.ts";
import { compileSteps } from "../../../wrapper/steps.ts";
import { TRIAL_ROWS } from "../tuning.ts";
import { narrowedTo } from "./narrow.ts";

/** Neighbouring analysed columns, with each example's text and wanted value in them. */
export interface CutSource {
  first: number;
  last: number;
  texts: string[];
}

export interface TrialCut {
  source: CutSource;
  steps: Step[];
  /** The user's own pattern is inside, and only RE2 may run it. */
  foreign?: boolean;
}

/** What the chosen cuts give so far. */
export interface Standing {
  wanted: string[];
  given: string[];
  /** Which cut gave it; the number of cuts where none did. */
  giver: number[];
  cuts: number;
}

export interface TrialResult {
  /** In rows. */
  gain: number;
  /** Where among the cuts it gains most. */
  position: number;
  /** Values with one end right, which show the search a way on. */
  near: number;
}

/** Rows, and how many rows of the table each stands for. */
export type Panel = { row: number; weight: number }[];

export function wrongRows({ wanted, given }: Standing): number[] {
  return wanted.flatMap((value, row) => (value === given[row] ? [] : [row]));
}

/** The wrong rows come first. */
export function panelOf(standing: Standing, size = TRIAL_ROWS): Panel {
  const right = standing.wanted.flatMap((value, row) => (value === standing.given[row] ? [row] : []));
  return [wrongRows(standing), right].flatMap((rows) => {
    const chosen = spread(rows, size / 2);
    return chosen.map((row) => ({ row, weight: rows.length / chosen.length }));
  });
}

/** Steps that backtracking may take on one text before RE2 is the quicker engine. */
const BACKTRACKING = 200_000;

/** JavaScript's engine is many times quicker on short texts, and these patterns are our own. */
function runnerOf({ source, steps, foreign }: TrialCut): (text: string) => string {
  let transform: ReturnType<typeof compileSteps> | undefined;
  const run = (text: string): string => {
    transform ??= compileSteps(steps);
    return transform([text])[0] ?? "";
  };
  const [step] = steps;
  if (foreign || !step || !("pattern" in step)) return run;
  const native = new RegExp(narrowedTo(source.texts)(step.pattern), "u");
  const degree = 1 + (step.pattern.match(/\.[+*]|\[\^[^\] ]*\][+*](?![,¦|;])/g)?.length ?? 0);
  const longest = 4 * BACKTRACKING ** (1 / degree);
  return (text) => (text.length > longest ? run(text) : (native.exec(text)?.[1].trim() ?? ""));
}

/** A wrong value is worse than none. */
function worth(given: string, wanted: string): number {
  return given === wanted ? 1 : given === "" ? 0 : -0.5;
}

/** Rows after which a cut that has come near none is given up. */
const PATIENCE = 16;

export function tryCut(candidate: TrialCut, standing: Standing, panel: Panel): TrialResult {
  const run = runnerOf(candidate);
  const gains = new Float64Array(standing.cuts + 1);
  let near = 0;
  for (const [tried, { row, weight }] of panel.entries()) {
    if (tried === PATIENCE && near === 0 && panel.length <= TRIAL_ROWS) break;
    const given = run(candidate.source.texts[row]);
    if (given === "") continue;
    const wanted = standing.wanted[row];
    gains[standing.giver[row]] += weight * (worth(given, wanted) - worth(standing.given[row], wanted));
    if (wanted === "" || wanted === standing.given[row]) continue;
    near += Number(given.slice(0, 3) === wanted.slice(0, 3)) + Number(given.slice(-3) === wanted.slice(-3));
  }
  // A cut put first takes over from all that follow it.
  let best = { gain: gains[standing.cuts], position: standing.cuts };
  for (let position = standing.cuts - 1, gain = best.gain; position >= 0; position--) {
    gain += gains[position];
    if (gain > best.gain) best = { gain, position };
  }
  return { ...best, near };
}

export function standingOf(cuts: TrialCut[], wanted: string[]): Standing {
  const runners = cuts.map(runnerOf);
  const given = wanted.map(() => "");
  const giver = wanted.map((_, row) => {
    const index = runners.findIndex((run, cut) => {
      given[row] = run(cuts[cut].source.texts[row]);
      return given[row] !== "";
    });
    return index < 0 ? cuts.length : index;
  });
  return { wanted, given, giver, cuts: cuts.length };
}
