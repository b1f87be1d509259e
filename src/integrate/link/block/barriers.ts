// What keeps two records from being candidates, as plain data that a thread can be given.
import { type PackedLists, sharedInts } from "../../../core/columns.ts";

export interface Barriers {
  /** Two records are barred if their lists of sites meet. `listOf` is by record. */
  listOf: Int32Array;
  sites: PackedLists;
  /** They are also barred by `differingIdentifier`, unless they have the same value in one of the `names`. */
  identifiers: Int32Array[];
  names: Int32Array[];
}

export function inSharedMemory({ listOf, sites, identifiers, names }: Barriers): Barriers {
  const shared = (column: Int32Array): Int32Array => {
    const copy = sharedInts(column.length);
    copy.set(column);
    return copy;
  };
  return {
    listOf: shared(listOf),
    sites: { starts: shared(sites.starts), items: shared(sites.items) },
    identifiers: identifiers.map(shared),
    names: names.map(shared),
  };
}

export function areBarred({ listOf, sites, identifiers, names }: Barriers, a: number, b: number): boolean {
  if (meet(sites, listOf[a], listOf[b])) return true;
  if (differingIdentifier(identifiers, a, b) < 0) return false;
  for (let k = 0; k < names.length; k++) if (names[k][a] === names[k][b] && names[k][a] >= 0) return false;
  return true;
}

/** The first column in which two records differ, or -1 if they differ in none or are equal in any. */
export function differingIdentifier(columns: Int32Array[], a: number, b: number): number {
  let differing = -1;
  for (let k = 0; k < columns.length; k++) {
    const at = columns[k];
    if (at[a] < 0 || at[b] < 0) continue;
    if (at[a] === at[b]) return -1;
    if (differing < 0) differing = k;
  }
  return differing;
}

/** The lists are sorted. */
function meet({ starts, items }: PackedLists, left: number, right: number): boolean {
  for (let i = starts[left], j = starts[right]; i < starts[left + 1] && j < starts[right + 1]; ) {
    if (items[i] === items[j]) return true;
    if (items[i] < items[j]) i++;
    else j++;
  }
  return false;
}
