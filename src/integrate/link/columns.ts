// Numbers by record or by pair, in typed arrays. Their own `map` and `from` are many times slower than these loops.

/** Many short lists of whole numbers in one array: list `i` runs from `starts[i]` to `starts[i + 1]`. */
export interface PackedLists {
  starts: Uint32Array;
  items: Int32Array;
}

export function packLists(lists: number, listAt: (at: number) => number[]): PackedLists {
  const starts = new Uint32Array(lists + 1);
  let items = new Int32Array(lists);
  for (let at = 0, end = 0; at < lists; at++) {
    const list = listAt(at);
    if (end + list.length > items.length) {
      const larger = new Int32Array(2 * (end + list.length));
      larger.set(items);
      items = larger;
    }
    for (const item of list) items[end++] = item;
    starts[at + 1] = end;
  }
  return { starts, items: items.slice(0, starts[lists]) };
}

/** 0, 1, 2 and so on. */
export function places(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let at = 0; at < length; at++) all[at] = at;
  return all;
}

/** A counting sort: by a key from 0 to below `keys`, and otherwise in the order given. */
export function sortedBy(items: Int32Array, keys: number, keyOf: (item: number) => number): Int32Array {
  const next = new Uint32Array(keys + 1);
  for (let at = 0; at < items.length; at++) next[keyOf(items[at]) + 1]++;
  for (let key = 0; key < keys; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) sorted[next[keyOf(items[at])]++] = items[at];
  return sorted;
}

/** The sum of a term for each place. */
export function total(length: number, term: (at: number) => number): number {
  let all = 0;
  for (let at = 0; at < length; at++) all += term(at);
  return all;
}

export function placesWhere(length: number, holds: (at: number) => boolean): number[] {
  const found: number[] = [];
  for (let at = 0; at < length; at++) if (holds(at)) found.push(at);
  return found;
}
