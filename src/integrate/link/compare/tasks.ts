// Comparing candidates, as tasks. A task takes the pairs of some neighbouring blocks, and only their records' values.
import { IntList, joined, packLists, picked, places, sortedBy } from "../../../core/columns.ts";
import { type Routine, runTasks, type StageOptions } from "../../../core/tasks.ts";
import type { MatchWeights } from "../model.ts";
import { type Pairs, pairsAt } from "../records.ts";
import { Likelihood } from "../score/likelihoods.ts";
import { PAIRS_A_TASK } from "../tuning.ts";
import { comparatorOf } from "./comparator.ts";
import type { ComparedValues } from "./comparisons.ts";
import { type ComparisonVectors, comparePairs, GLANCED, type Grades, mostlyAlike, roomForGrades } from "./vectors.ts";

interface Batch {
  columns: ComparedValues[];
  pairs: Pairs;
}

/** What the tasks take of a linkage. */
interface Setting {
  comparisons: ComparedValues[];
  /** By record: its place in the order of blocks. */
  ranks: Int32Array;
  stage: StageOptions;
}

export const compareCandidates: Routine<Batch, Grades> = {
  name: "compare candidates",
  perform: ({ columns, pairs }) => comparePairs(columns.map(comparatorOf), pairs),
};

const glanceAtCandidates: Routine<Batch, Uint8Array> = {
  name: "glance at candidates",
  perform({ columns, pairs: { a, b } }) {
    const comparators = columns.map(comparatorOf);
    const alike = new Uint8Array(a.length);
    for (let pair = 0; pair < a.length; pair++) if (mostlyAlike(comparators, a[pair], b[pair])) alike[pair] = 1;
    return alike;
  },
};

const weighCandidates: Routine<Batch & { weights: MatchWeights }, Float64Array> = {
  name: "weigh candidates",
  perform: (batch) =>
    new Likelihood(batch.weights).ofPairs({ ...batch.pairs, ...compareCandidates.perform(batch) }).ratios,
};

export const PAIR_ROUTINES = [compareCandidates, glanceAtCandidates, weighCandidates];

export async function compareInTasks(setting: Setting, pairs: Pairs): Promise<ComparisonVectors> {
  const width = setting.comparisons.length;
  const { levels, chances } = roomForGrades(pairs.a.length * width);
  await byBlocks(compareCandidates, setting, { pairs }, (own, at) => {
    for (let pair = 0, cell = 0; pair < at.length; pair++) {
      for (let place = at[pair] * width, end = place + width; place < end; place++, cell++) {
        levels[place] = own.levels[cell];
        chances[place] = own.chances[cell];
      }
    }
  });
  return { a: pairs.a, b: pairs.b, levels, chances };
}

/** By pair: 1 if its records are `mostlyAlike`. */
export async function glanceInTasks({ comparisons, ranks, stage }: Setting, pairs: Pairs): Promise<Uint8Array> {
  const alike = new Uint8Array(pairs.a.length);
  await byBlocks(
    glanceAtCandidates,
    { comparisons: comparisons.slice(0, GLANCED), ranks, stage },
    { pairs },
    (own, at) => {
      for (let pair = 0; pair < at.length; pair++) alike[at[pair]] = own[pair];
    },
  );
  return alike;
}

/** By pair: its Bayes factor. That is all that scoring needs of the vectors, which take several times the memory. */
export async function weighInTasks(setting: Setting, pairs: Pairs, weights: MatchWeights): Promise<Float64Array> {
  const ratios = new Float64Array(pairs.a.length);
  await byBlocks(weighCandidates, setting, { pairs, weights }, (own, at) => {
    for (let pair = 0; pair < at.length; pair++) ratios[at[pair]] = own[pair];
  });
  return ratios;
}

/** Each task gets some of the pairs, and all else that is `given`. `take` gets its output, and its pairs' places. */
function byBlocks<Given extends { pairs: Pairs }, Output>(
  routine: Routine<NoInfer<Given> & Batch, Output>,
  { comparisons: columns, ranks, stage }: Setting,
  given: Given,
  take: (output: Output, at: Int32Array) => void,
): Promise<void> {
  const { pairs } = given;
  const { a, b } = pairs;
  const blocks = new Int32Array(a.length);
  for (let pair = 0; pair < a.length; pair++) blocks[pair] = Math.min(ranks[a[pair]], ranks[b[pair]]);
  const order = sortedBy(places(a.length), blocks, ranks.length);
  let renumber: Renumbering | undefined;
  return runTasks(
    {
      stage: "comparing candidates",
      routine,
      items: a.length,
      itemsPerTask: PAIRS_A_TASK,
      input(start, end, travels) {
        const batch = { ...given, columns, pairs: pairsAt(pairs, order.subarray(start, end)) };
        if (!travels) return batch;
        renumber ??= renumbering(Math.max(ranks.length, ...columns.map(({ words }) => words.lexicon.length)));
        return { ...given, ...excerpt(batch, renumber) };
      },
      take: (output, start, input) => take(output, order.subarray(start, start + input.pairs.a.length)),
    },
    stage,
  );
}

/** The batch with only the records of its pairs, their values and their words, each numbered anew. */
function excerpt({ columns, pairs }: Batch, renumber: Renumbering): Batch {
  const both = joined(pairs.a, pairs.b);
  const records = renumber(both);
  return {
    columns: columns.map((column) => valuesOf(records, column, renumber)),
    pairs: { a: both.subarray(0, pairs.a.length), b: both.subarray(pairs.a.length) },
  };
}

function valuesOf(records: Int32Array, column: ComparedValues, renumber: Renumbering): ComparedValues {
  const { type, derivedFrom, words } = column;
  const at = picked(column.at, records);
  const values = renumber(at);
  const chance = new Float32Array(values.length);
  for (let value = 0; value < values.length; value++) chance[value] = column.chance[values[value]];
  if (type !== "text") return { type, at, chance, texts: textsAt(column.texts, values), words };
  const lists = packLists(values.length, (value, list) => {
    for (let i = words.starts[values[value]]; i < words.starts[values[value] + 1]; i++) list.push(words.items[i]);
  });
  const used = renumber(lists.items);
  const { corpus } = comparatorOf(column);
  return {
    type,
    derivedFrom,
    at,
    chance,
    texts: [],
    words: { ...lists, lexicon: textsAt(words.lexicon, used) },
    corpus: { ...corpus, words: picked(corpus.words, used) },
  };
}

function textsAt(texts: string[], at: Int32Array): string[] {
  const some = new Array<string>(at.length);
  for (let i = 0; i < at.length; i++) some[i] = texts[at[i]];
  return some;
}

/** Numbers the different ones from 0, in place and in the order in which they come, and returns what they were. */
type Renumbering = (given: Int32Array) => Int32Array;

/** All are below `limit`, and -1 stays. */
function renumbering(limit: number): Renumbering {
  const known = new Int32Array(limit).fill(-1);
  return (given) => {
    const seen = new IntList();
    for (let at = 0; at < given.length; at++) {
      const original = given[at];
      if (original < 0) continue;
      if (known[original] < 0) {
        known[original] = seen.length;
        seen.push(original);
      }
      given[at] = known[original];
    }
    const originals = seen.toArray();
    for (let at = 0; at < originals.length; at++) known[originals[at]] = -1;
    return originals;
  };
}
