import { addTo } from "../../../core/collections.ts";
import { IntList, type PackedLists, packLists, places, sortedBy } from "../../../core/columns.ts";
import type { Records } from "../records.ts";

const SITE_BITS = 32;

/** The records that have each label. `labels` are by record. */
export function withOneLabel(labels: (string | undefined)[]): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  labels.forEach((label, record) => {
    if (label !== undefined) addTo(holders, label, record);
  });
  return holders;
}

/**
 * Records on their way to being entities. A group is a linked list of records, and goes by the first, its leader.
 * Whatever is known of a group is kept under its leader.
 */
export class Groups {
  readonly #siteOf: Int32Array;
  /** By record. `#next` is -1 for the last of a group. */
  readonly #leader: Int32Array;
  readonly #next: Int32Array;
  /** By leader. */
  readonly #last: Int32Array;
  readonly #size: Int32Array;
  /** A bit for each of its sites. Where there are more sites than bits, several have one. */
  readonly #siteBits: Int32Array;
  /** 1 if it holds an entity of an earlier run. */
  readonly #settled: Uint8Array;
  /** From `--ids`. */
  readonly #ids: (string | undefined)[];
  /** Records that the user has kept out of it. */
  readonly #barred = new Map<number, number[]>();
  /** By site: scratch space of `sharedSite`. */
  readonly #marks: Float64Array;
  #mark = 0;
  #isConstrained: boolean;

  constructor({ siteOf, siteNames }: Records, ids: (string | undefined)[], forbidden: [number, number][]) {
    const records = siteOf.length;
    this.#siteOf = siteOf;
    this.#leader = places(records);
    this.#next = new Int32Array(records).fill(-1);
    this.#last = places(records);
    this.#size = new Int32Array(records).fill(1);
    this.#siteBits = siteOf.map((site) => 1 << (site % SITE_BITS));
    this.#settled = new Uint8Array(records);
    this.#ids = ids.slice();
    this.#isConstrained = forbidden.length > 0 || ids.some((id) => id !== undefined);
    this.#marks = new Float64Array(siteNames.length);
    for (const [a, b] of forbidden) {
      this.#bar(a, [b]);
      this.#bar(b, [a]);
    }
  }

  /** Joins the records that were one entity already. `entities` are by record. */
  settle(entities: (string | undefined)[]): void {
    for (const records of withOneLabel(entities).values()) {
      const first = records[0];
      for (let at = 1; at < records.length; at++) if (!this.together(first, records[at])) this.join(first, records[at]);
      this.#settled[this.#leader[first]] = 1;
      this.#isConstrained = true;
    }
  }

  unsettledAmong(records: Int32Array): Int32Array {
    return this.#isConstrained ? records.filter((record) => !this.isSettled(record)) : records;
  }

  isSettled(record: number): boolean {
    return this.#settled[this.#leader[record]] === 1;
  }

  /** Why two groups must stay apart whatever their values say, if they must. */
  keptApart(a: number, b: number): string | undefined {
    if (!this.#isConstrained) return undefined;
    if (this.forbidden(a, b)) return "forbidden by the overrides";
    if (this.together(a, b)) return undefined;
    const left = this.#ids[this.#leader[a]];
    const right = this.#ids[this.#leader[b]];
    if (left !== undefined && right !== undefined && left !== right) return "the given ids differ";
    return this.isSettled(a) && this.isSettled(b) ? "would join two earlier entities" : undefined;
  }

  leaderOf(record: number): number {
    return this.#leader[record];
  }

  sizeOf(record: number): number {
    return this.#size[this.#leader[record]];
  }

  /** The record that joined the group after this one, or -1. The leader is the first. */
  after(record: number): number {
    return this.#next[record];
  }

  lastWith(record: number): number {
    return this.#last[this.#leader[record]];
  }

  /** The earliest to join of the group's records from this record's site. */
  firstOfSite(record: number): number {
    let own = this.#leader[record];
    while (this.#siteOf[own] !== this.#siteOf[record]) own = this.#next[own];
    return own;
  }

  together(a: number, b: number): boolean {
    return this.#leader[a] === this.#leader[b];
  }

  forbidden(a: number, b: number): boolean {
    return this.#barred.size > 0 && (this.#barred.get(this.#leader[a]) ?? []).some((own) => this.together(own, b));
  }

  /** Whether some site has a record in both groups. */
  meet(a: number, b: number): boolean {
    return this.sharedSite(a, b) !== undefined;
  }

  /** A site that has a record in both groups. */
  sharedSite(a: number, b: number): number | undefined {
    if ((this.#siteBits[this.#leader[a]] & this.#siteBits[this.#leader[b]]) === 0) return undefined;
    const large = this.#largerOf(a, b);
    const small = this.#leader[a] + this.#leader[b] - large;
    const mark = ++this.#mark;
    for (let own = large; own >= 0; own = this.#next[own]) this.#marks[this.#siteOf[own]] = mark;
    for (let own = small; own >= 0; own = this.#next[own])
      if (this.#marks[this.#siteOf[own]] === mark) return this.#siteOf[own];
    return undefined;
  }

  /** The records must be in two groups. */
  join(a: number, b: number): void {
    const large = this.#largerOf(a, b);
    const small = this.#leader[a] + this.#leader[b] - large;
    for (let own = small; own >= 0; own = this.#next[own]) this.#leader[own] = large;
    this.#next[this.#last[large]] = small;
    this.#last[large] = this.#last[small];
    this.#size[large] += this.#size[small];
    this.#siteBits[large] |= this.#siteBits[small];
    this.#settled[large] |= this.#settled[small];
    this.#ids[large] ??= this.#ids[small];
    const barred = this.#barred.get(small);
    if (barred) this.#bar(large, barred);
  }

  /** The groups' leaders, in the order of the groups' lowest records. */
  leaders(): Int32Array {
    const seen = new Uint8Array(this.#leader.length);
    const leaders = new IntList();
    for (let record = 0; record < seen.length; record++) {
      if (seen[this.#leader[record]] === 0) leaders.push(this.#leader[record]);
      seen[this.#leader[record]] = 1;
    }
    return leaders.toArray();
  }

  /** What is given by record, by group. Groups and their records are both in the order of the records. */
  partition<T>(byRecord: T[]): T[][] {
    const groups: T[][] = [];
    const placeOf = new Int32Array(byRecord.length);
    const filled = new Int32Array(byRecord.length);
    for (let record = 0; record < byRecord.length; record++) {
      const leader = this.#leader[record];
      if (filled[leader] === 0) placeOf[leader] = groups.push(new Array(this.#size[leader])) - 1;
      groups[placeOf[leader]][filled[leader]++] = byRecord[record];
    }
    return groups;
  }

  /** Each group's sites, in order. The settled groups have one more in common, as no two of them may merge. */
  siteLists(): { listOf: Int32Array; sites: PackedLists } {
    const listOf = this.#leader;
    const sorted = sortedBy(places(listOf.length), listOf, listOf.length);
    let at = 0;
    const sites = packLists(listOf.length, (leader, list) => {
      for (let last = -1; at < sorted.length && listOf[sorted[at]] === leader; last = this.#siteOf[sorted[at++]])
        if (this.#siteOf[sorted[at]] !== last) list.push(this.#siteOf[sorted[at]]);
      if (this.#settled[leader] === 1) list.push(this.#marks.length);
    });
    return { listOf, sites };
  }

  #bar(leader: number, records: number[]): void {
    this.#barred.set(leader, [...(this.#barred.get(leader) ?? []), ...records]);
  }

  /** The leader of the larger group, or else of the first. */
  #largerOf(a: number, b: number): number {
    return this.#size[this.#leader[a]] < this.#size[this.#leader[b]] ? this.#leader[b] : this.#leader[a];
  }
}
