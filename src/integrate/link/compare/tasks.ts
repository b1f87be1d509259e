// Comparing candidates, as tasks. A task takes the pairs of some neighbouring blocks, and only their records' values.
import { type Routine, runTasks, type StageOptions } from "../../../core/tasks.ts";
import { places, sortedBy } from "../columns.ts";
import { numberIn, type Pairs } from "../records.ts";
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
  await runTasks(
    {
      stage: "comparing candidates",
      routine: compareCandidates,
      items: a.length,
      itemsPerTask: PAIRS_A_TASK,
      input(start, end, travels) {
        const own = [...order.subarray(start, end)];
        const batch = { columns, pairs: { a: own.map((pair) => a[pair]), b: own.map((pair) => b[pair]) } };
        return travels ? excerpt(batch) : batch;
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
function excerpt({ columns, pairs }: Batch): Batch {
  const numbers = new Map<number, number>();
  const [a, b] = [pairs.a, pairs.b].map((side) => side.map((record) => numberIn(numbers, record)));
  const records = [...numbers.keys()];
  return { columns: columns.map((column) => valuesOf(records, column)), pairs: { a, b } };
}

function valuesOf(records: number[], column: ComparedValues): ComparedValues {
  const { type, derivedFrom } = column;
  const numbers = new Map<number, number>();
  const at = new Int32Array(
    records.map((record) => (column.at[record] < 0 ? -1 : numberIn(numbers, column.at[record]))),
  );
  const own = <T>(byValue: T[]): T[] => [...numbers.keys()].map((value) => byValue[value]);
  const common = { type, derivedFrom, at, chance: own(column.chance) };
  if (type !== "text") return { ...common, texts: own(column.texts), words: [] };
  const words = own(column.words);
  return { ...common, texts: [], words, corpus: corpusFor(words, corpusOf(column)) };
}
