// Numbers by record or by pair, in typed arrays. Their own `map` and `from` are many times slower than these loops.
import { range } from "./collections.ts";

/** Whole numbers, where it is not known how many will come. */
export class IntList {
  #items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.#items.length) this.#items = joined(this.#items, this.#items);
    this.#items[this.length++] = item;
  }

  toArray(): Int32Array {
    return this.#items.slice(0, this.length);
  }
}

/** Many short lists of whole numbers in one array: list `i` runs from `starts[i]` to `starts[i + 1]`. */
export interface PackedLists {
  starts: Int32Array;
  items: Int32Array;
}

export function packLists(lists: number, write: (list: number, items: IntList) => void): PackedLists {
  const starts = new Int32Array(lists + 1);
  const items = new IntList();
  for (let list = 0; list < lists; list++) {
    write(list, items);
    starts[list + 1] = items.length;
  }
  return { starts, items: items.toArray() };
}

/** Zeros that other threads see without a copy. */
export function sharedInts(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

export function sharedFloats(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
}

/** 0, 1, 2 and so on, or the same from `first`. */
export function places(length: number, first = 0): Int32Array {
  const all = new Int32Array(length);
  for (let at = 0; at < length; at++) all[at] = first + at;
  return all;
}

/** At most `size` places, spread evenly over all of them. */
export function spreadPlaces(length: number, size: number): number[] {
  return range(Math.min(length, size)).map((at) => (length <= size ? at : Math.floor((at * length) / size)));
}

/** Multiples of it, less their whole parts, are spread evenly over any stretch of places. */
const GOLDEN_RATIO = 0.6180339887;

/** Whether a place is in a sample of this share of all places. It takes no seed. */
export function isDrawn(place: number, share: number): boolean {
  return (place * GOLDEN_RATIO) % 1 < share;
}

/** At most `size` items, one from each equal stretch. Unlike `spread`, it does not fall in step with the rows of a page. */
export function scattered<T>(items: readonly T[], size: number): T[] {
  const starts = spreadPlaces(items.length, size);
  return starts.map((start, at) => {
    const stretch = (starts[at + 1] ?? items.length) - start;
    return items[start + Math.floor(((at * GOLDEN_RATIO) % 1) * stretch)];
  });
}

export function placesWhere(length: number, holds: (at: number) => boolean): Int32Array {
  const found = new IntList();
  for (let at = 0; at < length; at++) if (holds(at)) found.push(at);
  return found.toArray();
}

/** What a column holds at these places. */
export function picked(column: Int32Array, at: Int32Array): Int32Array {
  const items = new Int32Array(at.length);
  for (let i = 0; i < at.length; i++) items[i] = column[at[i]];
  return items;
}

export function joined<Column extends Uint8Array | Int32Array | Float64Array>(...parts: [Column, ...Column[]]): Column {
  const Kind = parts[0].constructor as new (length: number) => Column;
  const all = new Kind(parts.reduce((length, part) => length + part.length, 0));
  for (let at = 0, end = 0; at < parts.length; end += parts[at++].length) all.set(parts[at], end);
  return all;
}

export function total(column: Float64Array): number {
  let all = 0;
  for (let at = 0; at < column.length; at++) all += column[at];
  return all;
}

/** A counting sort: by `keys`, which are by item and below `limit`, and otherwise in the order given. */
export function sortedBy(
  items: Int32Array,
  keys: Int32Array,
  limit: number,
  sorted: Int32Array = new Int32Array(items.length),
): Int32Array {
  const next = new Int32Array(limit + 1);
  for (let at = 0; at < items.length; at++) next[keys[items[at]] + 1]++;
  for (let key = 0; key < limit; key++) next[key + 1] += next[key];
  for (let at = 0; at < items.length; at++) sorted[next[keys[items[at]]]++] = items[at];
  return sorted;
}

/** The places of numbers that are not negative, the largest first. It is a radix sort, as their bytes order them. */
export function largestFirst(numbers: Float64Array): Int32Array {
  const bytes = new DataView(new ArrayBuffer(numbers.byteLength));
  for (let at = 0; at < numbers.length; at++) bytes.setFloat64(8 * at, numbers[at], true);
  const digits = new Int32Array(numbers.length);
  let [sorted, spare]: Int32Array[] = [places(numbers.length), new Int32Array(numbers.length)];
  for (let byte = 0; byte < Float64Array.BYTES_PER_ELEMENT; byte++) {
    for (let at = 0; at < digits.length; at++) digits[at] = 255 - bytes.getUint8(8 * at + byte);
    [sorted, spare] = [sortedBy(sorted, digits, 256, spare), sorted];
  }
  return sorted;
}

/** Numbers keys from 0, in the order in which they are first seen. */
export function numberIn<K>(numbers: Map<K, number>, key: K): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}
