// Comparing candidates, as tasks. A task takes the pairs of some neighbouring blocks, and only their records' values.
import { type Routine, runTasks, type StageOptions } from "../../../core/tasks.ts";
import { places, sortedBy } from "../columns.ts";
import type { Pairs } from "../records.ts";
import { PAIRS_A_TASK } from "../tuning.ts";
import type { ComparedValues } from "./comparisons.ts";
import { corpusOf } from "./similarity.ts";
import { corpusFor } from "./text-similarity.ts";
import { type ComparisonVectors, comparePairs } from "./vectors.ts";

interface Batch {
  columns: ComparedValues[];
  pairs: Pairs;
}

export const compareCandidates: Routine<Batch, Omit<ComparisonVectors, keyof Pairs>> = {
  name: "compare candidates",
  perform({ columns, pairs }) {
    const { levels, chances } = comparePairs(columns, pairs);
    return { levels, chances };
  },
};

/** What `comparePairs` gives, however the pairs are split. `ranks` are the records' places in the order of blocks. */
export async function compareInTasks(
  columns: ComparedValues[],
  { a, b }: Pairs,
  ranks: Int32Array,
  options: StageOptions,
): Promise<ComparisonVectors> {
  const width = columns.length;
  const order = sortedBy(places(a.length), ranks.length, (pair) => Math.min(ranks[a[pair]], ranks[b[pair]]));
  const [levels, chances] = [new Uint8Array(a.length * width), new Float32Array(a.length * width)];
  const renumber = renumbering(ranks.length);
  await runTasks(
    {
      stage: "comparing candidates",
      routine: compareCandidates,
      items: a.length,
      itemsPerTask: PAIRS_A_TASK,
      input(start, end, travels) {
        const own = [...order.subarray(start, end)];
        const batch = { columns, pairs: { a: own.map((pair) => a[pair]), b: own.map((pair) => b[pair]) } };
        return travels ? excerpt(batch, renumber) : batch;
      },
      take(own, start, { pairs }) {
        for (let at = 0, cell = 0; at < pairs.a.length; at++) {
          for (let k = 0, place = order[start + at] * width; k < width; k++, cell++) {
            levels[place + k] = own.levels[cell];
            chances[place + k] = own.chances[cell];
          }
        }
      },
    },
    options,
  );
  return { a, b, levels, chances };
}

/** The batch with only the records of its pairs, and their values, each numbered anew. */
function excerpt({ columns, pairs }: Batch, renumber: Renumbering): Batch {
  const { numbers, originals: records } = renumber([...pairs.a, ...pairs.b]);
  const valuesOf = (column: ComparedValues): ComparedValues => {
    const { type, derivedFrom } = column;
    const { numbers: at, originals: values } = renumber(records.map((record) => column.at[record]));
    const own = { type, derivedFrom, at: new Int32Array(at), chance: values.map((value) => column.chance[value]) };
    if (type !== "text") return { ...own, texts: values.map((value) => column.texts[value]), words: [] };
    const words = values.map((value) => column.words[value]);
    return { ...own, texts: [], words, corpus: corpusFor(words, corpusOf(column)) };
  };
  return {
    columns: columns.map(valuesOf),
    pairs: { a: numbers.slice(0, pairs.a.length), b: numbers.slice(pairs.a.length) },
  };
}

type Renumbering = (given: number[]) => { numbers: number[]; originals: number[] };

/** Numbers the different ones from 0, in the order in which they come. All are below `limit`, and -1 stays. */
function renumbering(limit: number): Renumbering {
  const known = new Int32Array(limit).fill(-1);
  return (given) => {
    const originals: number[] = [];
    const numbers = given.map((original) => {
      if (original < 0) return -1;
      if (known[original] < 0) known[original] = originals.push(original) - 1;
      return known[original];
    });
    for (const original of originals) known[original] = -1;
    return { numbers, originals };
  };
}
