// What a segmented table teaches about each field: its words, their shapes, and what stands round them.
// This is how a value that no recogniser knows is found, and a finding in an odd place is dropped.
import { type FieldSpan, isWordy, type Token, textOf } from "../annotate/row.ts";
import type { MarkedRow } from "../annotate/template.ts";
import { BOUNDARY_SHARE, PROFILE_LIMIT, PROFILE_WEIGHT, REPEATS, SCORE, STRAY_SHARE } from "../tuning.ts";
import type { RowScores } from "./segment.ts";

/** How often each outcome followed each condition. */
type Counts = Map<string, { total: number; most: number; outcomes: Map<string, number> }>;

interface Profile {
  /** Shapes by the shape before, and words by their shape. */
  shapes: Counts;
  words: Counts;
  /** What stands beside the values, by the kind of context and the layout. */
  contexts: Counts;
  /** The rows that have such a value, or stray words in this cell. */
  values: number;
}

export interface Profiles {
  rows: number;
  all: Profile;
  fields: Profile[];
  /** Of the text outside every value, by cell. */
  stray: Profile[];
}

const EDGE = "";

export function learnProfiles(rows: MarkedRow[], segmented: FieldSpan[][], fields: number): Profiles {
  const profile = (): Profile => ({ shapes: new Map(), words: new Map(), contexts: new Map(), values: 0 });
  const profiles: Profiles = {
    rows: rows.length,
    all: profile(),
    fields: Array.from({ length: fields }, profile),
    stray: (rows[0]?.cells ?? []).map(profile),
  };
  const repeats = new Map<string, number>();
  for (const [index, row] of rows.entries()) {
    const { tokens } = row;
    const owners = tokens.map((token) => profiles.stray[token.cell]);
    const counted = tokens.map(() => true);
    const starts = new Set(segmented[index].map(({ from }) => from));
    for (const { field, from, to } of segmented[index]) {
      const own = profiles.fields[field];
      owners.fill(own, from, to);
      own.values++;
      const key = `${field} ${textOf(row, { from, to })}`;
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
      counted.fill((repeats.get(key) ?? 0) <= REPEATS, from, to);
      note(own.shapes, tokens[to - 1].shape, EDGE);
      for (const [kind, context] of [...contextsBefore(row, from), ...contextsAfter(row, to - 1)]) {
        note(own.contexts, kind, context);
      }
    }
    const strayed = tokens.filter(
      (token, at) => owners[at] === profiles.stray[token.cell] && isWordy(token) && !row.roles[at],
    );
    for (const cell of new Set(strayed.map((token) => token.cell))) profiles.stray[cell].values++;
    for (const [at, token] of tokens.entries()) {
      note(owners[at].shapes, starts.has(at) ? EDGE : (tokens[at - 1]?.shape ?? EDGE), token.shape);
      note(owners[at].shapes, "any", token.shape);
      note(profiles.all.shapes, "any", token.shape);
      if (!counted[at]) continue;
      note(owners[at].words, token.shape, token.cased);
      note(profiles.all.words, token.shape, token.cased);
    }
  }
  return profiles;
}

function note(counts: Counts, condition: string, outcome: string): void {
  const entry = counts.get(condition) ?? { total: 0, most: 0, outcomes: new Map<string, number>() };
  const times = (entry.outcomes.get(outcome) ?? 0) + 1;
  entry.outcomes.set(outcome, times);
  entry.total++;
  entry.most = Math.max(entry.most, times);
  counts.set(condition, entry);
}

type Context = [kind: string, context: string];

function contextsBefore(row: MarkedRow, at: number): Context[] {
  const { tokens, layout } = row;
  return [
    [`cell ${layout}`, String(tokens[at].cell)],
    [`before ${layout}`, neighbour(row, at - 1, tokens[at].tight)],
    [`label ${layout}`, nearestWord(row, at, -1)],
  ];
}

function contextsAfter(row: MarkedRow, at: number): Context[] {
  return [
    [`after ${row.layout}`, neighbour(row, at + 1, row.tokens[at + 1]?.tight)],
    [`unit ${row.layout}`, nearestWord(row, at, 1)],
  ];
}

function neighbour({ tokens, roles }: MarkedRow, at: number, tight: boolean): string {
  const token = tokens[at];
  if (!token || token.kind === "edge") return EDGE;
  return token.kind === "mark" || roles[at] ? token.key : tight ? "tight" : "space";
}

function nearestWord({ tokens, roles }: MarkedRow, from: number, step: 1 | -1): string {
  let at = from + step;
  while (tokens[at]?.kind === "mark" && Math.abs(at - from) < 4) at += step;
  const isFixed = (near: number): boolean => roles[near] === "label" || roles[near] === "constant";
  if (isFixed(at))
    return step === -1 && roles[at - 1] === "label" ? `${tokens[at - 1].key} ${tokens[at].key}` : tokens[at].key;
  return tokens[from].kind === "number" && tokens[from + step]?.shape === "a" ? tokens[at].key.slice(0, 3) : EDGE;
}

/**
 * The scores with the profiles' log odds added. The first profiles come from what the recognisers know, so they say nothing
 * of how often a field is absent or which text is stray. `hopeful` looks for each field wherever its place is.
 */
export function applyProfiles(scores: RowScores, row: MarkedRow, profiles: Profiles, hopeful = false): RowScores {
  const { tokens } = row;
  const usual = tokens.map((token) => usualness(token, profiles.all));
  const before = tokens.map((_, at) => contextsBefore(row, at));
  const after = tokens.map((_, at) => contextsAfter(row, at));
  const stray = scores.stray.map((score, at) => {
    if (hopeful) return score;
    const profile = profiles.stray[tokens[at].cell];
    const previous = tokens[at - 1]?.shape ?? EDGE;
    const learned =
      shapeOdds(profile, previous, tokens[at].shape, usual[at].shape) + wordOdds(profile, tokens[at], usual[at].word);
    // Where few rows have stray words, those are likelier the lost ends of values than the rule.
    const isRare = profile.values < STRAY_SHARE * profiles.rows && isWordy(tokens[at]) && !row.roles[at];
    return score + (isRare ? Math.min(learned, 0) + (tokens[at].kind === "word" ? SCORE.rareStray : 0) : learned);
  });
  const fields = scores.fields.map((prior, field) => {
    const profile = profiles.fields[field];
    const [open, inside, join, close] = [prior.open, prior.inside, prior.join, prior.close].map((all) => all.slice());
    for (const [at, token] of tokens.entries()) {
      open[at] += shapeOdds(profile, EDGE, token.shape, usual[at].shape) + contextOdds(profile, before[at]);
      if (!hopeful) inside[at] += wordOdds(profile, token, usual[at].word);
      if (at > 0) join[at] += shapeOdds(profile, tokens[at - 1].shape, token.shape, usual[at].shape);
      close[at] += odds(chance(profile.shapes, token.shape, EDGE, 0.5)) + contextOdds(profile, after[at]);
    }
    const absent = odds((profiles.rows - profile.values + 1) / (profile.values + 1));
    return {
      ...prior,
      open,
      inside,
      join,
      close,
      absent: hopeful && profile.values > 0 ? Math.min(absent, odds(0.1)) : absent,
    };
  });
  return { stray, boundary: scores.boundary.map((score) => score * BOUNDARY_SHARE), fields };
}

function odds(ratio: number): number {
  return PROFILE_WEIGHT * Math.max(-PROFILE_LIMIT, Math.min(PROFILE_LIMIT, Math.log(ratio)));
}

/** An outcome's share, drawn towards `prior` as if by two more cases. */
function chance(counts: Counts, condition: string, outcome: string, prior: number): number {
  const entry = counts.get(condition);
  return ((entry?.outcomes.get(outcome) ?? 0) + 2 * prior) / ((entry?.total ?? 0) + 2);
}

/** The chances of a token's shape and of its word anywhere in the table. */
function usualness({ shape, cased }: Token, all: Profile): { shape: number; word: number } {
  return { shape: chance(all.shapes, "any", shape, 0.01), word: chance(all.words, shape, cased, 0.01) };
}

function shapeOdds({ shapes }: Profile, previous: string, shape: string, usual: number): number {
  return odds(chance(shapes, previous, shape, chance(shapes, "any", shape, usual)) / usual);
}

/** A word's own occurrence is not counted, or every mistake would confirm itself. */
function wordOdds({ words }: Profile, { shape, cased }: Token, usual: number): number {
  const entry = words.get(shape);
  if (!entry) return 0;
  const novelty = entry.outcomes.size / entry.total;
  return odds(Math.max(0, (entry.outcomes.get(cased) ?? 0) - 1) / entry.total / usual + novelty);
}

function contextOdds({ contexts }: Profile, found: Context[]): number {
  let total = 0;
  for (const [kind, context] of found) {
    const entry = contexts.get(kind);
    if (entry) total += odds(((entry.outcomes.get(context) ?? 0) + 0.5) / (entry.most + 0.5));
  }
  return total;
}
