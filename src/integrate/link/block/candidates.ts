// Pairs records with their candidates, from an inverted index of their blocking keys.
import { picked, sharedFloats, sharedInts } from "../../../core/columns.ts";
import { runTasks, type StageOptions } from "../../../core/tasks.ts";
import { PairList, type Pairs } from "../records.ts";
import { SEARCHES_A_TASK } from "../tuning.ts";
import { type Barriers, inSharedMemory } from "./barriers.ts";
import type { SearchKeys } from "./keys.ts";
import { type BlockIndex, findCandidates } from "./search.ts";

/** The index is filled anew for each set of records that can be found, and pays only for those. */
export class Blocks {
  readonly #keys: SearchKeys;
  readonly #stage: StageOptions;
  /** The records, by rank. */
  readonly #ranked: Int32Array;
  /** By record: its turn in the search, or -1. */
  readonly #turns: Int32Array;
  readonly #index: BlockIndex;
  /** Room for the index of all records. */
  readonly #room: Pick<BlockIndex, "records" | "ranks" | "norms">;
  /** The first `#usedKeys` of them are the keys that have a block. */
  readonly #used: Int32Array;
  #usedKeys = 0;

  constructor(keys: SearchKeys, stage: StageOptions) {
    const [records, size] = [keys.ranks.length, keys.weights.length];
    this.#keys = keys;
    // Any search may look at any block, and the whole index is too large to send to a queue with each task.
    this.#stage = stage.workers?.shareMemory ? stage : { ...stage, workers: undefined };
    this.#ranked = new Int32Array(records);
    for (let record = 0; record < records; record++) this.#ranked[keys.ranks[record]] = record;
    this.#turns = new Int32Array(records).fill(-1);
    this.#room = { records: sharedInts(records), ranks: sharedInts(records), norms: sharedFloats(records) };
    const postings = sharedInts(keys.of.starts[records]);
    this.#index = { ...this.#room, postings, ends: sharedInts(size), sizes: sharedInts(size) };
    this.#used = new Int32Array(size);
  }

  /** Makes these the records that can be found. */
  fill(among: Int32Array): void {
    const [index, sorted] = [this.#index, this.#sorted(among)];
    const records = this.#room.records.subarray(0, sorted.length);
    const ranks = this.#room.ranks.subarray(0, sorted.length);
    const norms = this.#room.norms.subarray(0, sorted.length);
    for (let place = 0; place < sorted.length; place++) {
      records[place] = sorted[place];
      ranks[place] = this.#keys.ranks[sorted[place]];
      norms[place] = this.#keys.norms[sorted[place]];
    }
    Object.assign(index, { records, ranks, norms });
    this.#measureBlocks();
    this.#post();
  }

  /** Pairs each record with at most `size` that share most of its rare keys. No pair comes twice. */
  async candidates(from: Int32Array, size: number, given?: Barriers): Promise<Pairs> {
    const [keys, index, turns] = [this.#keys, this.#index, this.#turns];
    const barriers = given && this.#stage.workers ? inSharedMemory(given) : given;
    // Neighbours in the sorted order look at the same blocks, which are then still in the processor's cache.
    const sorted = this.#sorted(from);
    const chosen = new Int32Array(from.length * size);
    await runTasks(
      {
        stage: "finding candidates",
        routine: findCandidates,
        items: from.length,
        itemsPerTask: SEARCHES_A_TASK,
        input: (start, end) => ({ keys, index, from: sorted.slice(start, end), size, barriers }),
        take: (own, start) => chosen.set(own, start * size),
      },
      this.#stage,
    );
    for (let turn = 0; turn < sorted.length; turn++) turns[sorted[turn]] = turn;
    const pairs = pairsOf(from, turns, chosen, size);
    for (let turn = 0; turn < sorted.length; turn++) turns[sorted[turn]] = -1;
    return pairs;
  }

  #sorted(records: Int32Array): Int32Array {
    return picked(this.#ranked, picked(this.#keys.ranks, records).sort());
  }

  /** Sets the size of each block, and its end at where it starts. */
  #measureBlocks(): void {
    const { starts, items } = this.#keys.of;
    const { records, ends, sizes } = this.#index;
    const used = this.#used;
    for (let at = 0; at < this.#usedKeys; at++) sizes[used[at]] = 0;
    let keys = 0;
    for (let place = 0; place < records.length; place++) {
      for (let i = starts[records[place]], end = starts[records[place] + 1]; i < end; i++)
        if (sizes[items[i]]++ === 0) used[keys++] = items[i];
    }
    for (let at = 0, start = 0; at < keys; start += sizes[used[at++]]) ends[used[at]] = start;
    this.#usedKeys = keys;
  }

  #post(): void {
    const { starts, items } = this.#keys.of;
    const { records, postings, ends } = this.#index;
    for (let place = 0; place < records.length; place++)
      for (let i = starts[records[place]], end = starts[records[place] + 1]; i < end; i++)
        postings[ends[items[i]]++] = place;
  }
}

/** `chosen` is by turn. Of two records that chose each other, the earlier in `from` makes the pair. */
function pairsOf(from: Int32Array, turns: Int32Array, chosen: Int32Array, size: number): Pairs {
  const pairs = new PairList();
  const paired = -2;
  for (let i = 0; i < from.length; i++) {
    const a = from[i];
    for (let at = turns[a] * size, end = at + size; at < end && chosen[at] !== -1; at++) {
      const b = chosen[at];
      if (b === paired) continue;
      pairs.add(a, b);
      if (turns[b] < 0) continue;
      for (let back = turns[b] * size, last = back + size; back < last; back++)
        if (chosen[back] === a) chosen[back] = paired;
    }
  }
  return pairs.toPairs();
}
