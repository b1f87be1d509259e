// An index from blocking keys to entities: pairs of 32-bit hashes in one sorted array, which is its own file format.
// A collision only makes one more entity a candidate.
import { CANDIDATE_SHARE, CANDIDATES, MAX_HOLDERS } from "./tuning.ts";

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export class KeyIndex {
  /** Entity, key, entity, key: read as little-endian 64-bit numbers, they are in order. */
  readonly #pairs: Uint32Array;

  constructor(pairs = new Uint32Array()) {
    this.#pairs = pairs;
  }

  static fromBytes(bytes: Uint8Array): KeyIndex {
    return new KeyIndex(new Uint32Array(new Uint8Array(bytes).buffer));
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.#pairs.buffer);
  }

  /** The index with these entities' keys, and without those of the `stale` hashes. */
  with(entities: Iterable<[id: string, keys: string[]]>, stale: Set<number>): KeyIndex {
    const fresh: number[] = [];
    for (const [id, keys] of entities) {
      const entity = hashOf(id);
      for (const key of new Set(keys)) fresh.push(entity, hashOf(key));
    }
    const [old, all] = [this.#pairs, new Uint32Array(this.#pairs.length + fresh.length)];
    all.set(fresh);
    let size = fresh.length;
    for (let at = 0; at < old.length; at += 2) {
      if (stale.has(old[at])) continue;
      all[size++] = old[at];
      all[size++] = old[at + 1];
    }
    const pairs = all.slice(0, size);
    new BigUint64Array(pairs.buffer).sort();
    return new KeyIndex(pairs);
  }

  /** The hashes of the entities that share the rarest of these keys. */
  candidates(keys: string[]): number[] {
    const evidence = new Map<number, number>();
    for (const key of new Set(keys.map(hashOf))) {
      const [first, end] = [this.#firstFrom(key), this.#firstFrom(key + 1)];
      if (end - first > MAX_HOLDERS) continue;
      const weight = Math.log((2 * MAX_HOLDERS) / (end - first));
      for (let at = first; at < end; at++) {
        const entity = this.#pairs[2 * at];
        evidence.set(entity, (evidence.get(entity) ?? 0) + weight);
      }
    }
    const best = [...evidence].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);
    return best.flatMap(([entity, weight]) => (weight >= CANDIDATE_SHARE * best[0][1] ? entity : []));
  }

  #firstFrom(key: number): number {
    let [low, high] = [0, this.#pairs.length / 2];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#pairs[2 * middle + 1] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
