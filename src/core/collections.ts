/** These functions see every kind of collection, and V8 then takes several times as long to iterate as to count along. */
function listOf<T>(items: Iterable<T>): readonly T[] {
  return Array.isArray(items) ? items : [...items];
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  const list = listOf(items);
  for (let at = 0, { length } = list; at < length; at++) addTo(groups, keyOf(list[at]), list[at]);
  return groups;
}

export function addTo<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  const list = listOf(items);
  for (let at = 0, { length } = list; at < length; at++) counts.set(list[at], (counts.get(list[at]) ?? 0) + 1);
  return counts;
}

/** The first of the items with the highest score. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = Number.NEGATIVE_INFINITY;
  const list = listOf(items);
  for (let at = 0, { length } = list; at < length; at++) {
    const value = score(list[at]);
    if (value > highest) {
      best = list[at];
      highest = value;
    }
  }
  return best;
}

/** The most frequent item; the earliest wins a tie. */
export function commonest<T>(items: Iterable<T>): T | undefined {
  const counts = tally(items);
  return maxBy(counts.keys(), (item) => counts.get(item) as number);
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** Zero for no numbers. */
export function mean(numbers: readonly number[]): number {
  return numbers.length > 0 ? sum(numbers) / numbers.length : 0;
}

/** The upper middle; zero for no numbers. */
export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
}

export function count<T>(items: Iterable<T>, holds: (item: T) => unknown): number {
  let total = 0;
  const list = listOf(items);
  for (let at = 0, { length } = list; at < length; at++) if (holds(list[at])) total++;
  return total;
}

/** The share of the items for which something holds; zero for no items. */
export function share<T>(items: readonly T[], holds: (item: T) => unknown): number {
  return items.length > 0 ? count(items, holds) / items.length : 0;
}

/** Whether `share` is at least `least`. It looks at no more items than it has to. */
export function holdsFor<T>(items: readonly T[], least: number, holds: (item: T) => unknown): boolean {
  const { length } = items;
  let total = 0;
  for (let at = 0; total / length < least && (total + length - at) / length >= least; at++)
    if (holds(items[at])) total++;
  return total / length >= least;
}

/** At most `size` items, spread evenly over all of them. */
export function spread<T>(items: readonly T[], size: number): T[] {
  if (items.length <= size) return [...items];
  return range(size).map((i) => items[Math.floor((i * items.length) / size)]);
}

export function range(length: number): number[] {
  const numbers: number[] = [];
  while (numbers.length + 1 <= length) numbers.push(numbers.length);
  return numbers;
}

/** What a memoised text may take on average. One may be a whole script, or a page. */
const MEMOISED_CHARS = 1000;

/** A pure function of a text, which keeps its latest results: at most `limit` of them. One without a limit is for one job. */
export function memoised<T>(compute: (text: string) => T, limit = Number.POSITIVE_INFINITY): (text: string) => T {
  const known = new Map<string, T>();
  let chars = 0;
  return (text) => {
    let result = known.get(text);
    if (result !== undefined || known.has(text)) return result as T;
    // A text that is cut from a page keeps the whole page alive, and this copy does not.
    const own = Number.isFinite(limit) ? ` ${text}`.slice(1) : text;
    result = compute(own);
    if (known.size >= limit || chars > limit * MEMOISED_CHARS) {
      known.clear();
      chars = 0;
    }
    chars += own.length;
    known.set(own, result);
    return result;
  };
}

/** Orders by code unit, so that no output depends on the machine's locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
