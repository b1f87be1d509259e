import { groupBy } from "../../../core/collections.ts";
import { places, placesWhere } from "../columns.ts";
import type { Records } from "../records.ts";

const SITE_BITS = 32;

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

  constructor({ siteOf, siteNames }: Records, ids: (string | undefined)[], forbidden: [number, number][]) {
    const records = siteOf.length;
    this.#siteOf = siteOf;
    this.#leader = places(records);
    this.#next = new Int32Array(records).fill(-1);
    this.#last = places(records);
    this.#size = new Int32Array(records).fill(1);
    this.#siteBits = siteOf.map((site) => 1 << (site % SITE_BITS));
    this.#settled = new Uint8Array(records);
    this.#ids = [...ids];
    this.#marks = new Float64Array(siteNames.length);
    for (const [a, b] of forbidden) {
      this.#bar(a, [b]);
      this.#bar(b, [a]);
    }
  }

  /** Joins the records that were one entity already. `entities` are by record. */
  settle(entities: (string | undefined)[]): void {
    for (const [entity, [first, ...others]] of groupBy(entities.keys(), (record) => entities[record])) {
      if (entity === undefined) continue;
      for (const other of others) if (!this.together(first, other)) this.join(first, other);
      this.#settled[this.#leader[first]] = 1;
    }
  }

  isSettled(record: number): boolean {
    return this.#settled[this.#leader[record]] === 1;
  }

  /** Why two groups must stay apart whatever their values say, if they must. */
  keptApart(a: number, b: number): string | undefined {
    if (this.forbidden(a, b)) return "forbidden by the overrides";
    if (this.together(a, b)) return undefined;
    const [left, right] = [this.#ids[this.#leader[a]], this.#ids[this.#leader[b]]];
    if (left !== undefined && right !== undefined && left !== right) return "the given ids differ";
    return this.isSettled(a) && this.isSettled(b) ? "would join two earlier entities" : undefined;
  }

  leaderOf(record: number): number {
    return this.#leader[record];
  }

  sizeOf(record: number): number {
    return this.#size[this.#leader[record]];
  }

  /** The records of this record's group, the earliest to join first. */
  recordsWith(record: number, most = Number.POSITIVE_INFINITY): number[] {
    const records: number[] = [];
    for (let own = this.#leader[record]; own >= 0 && records.length < most; own = this.#next[own]) records.push(own);
    return records;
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
    if ((this.#siteBits[this.#leader[a]] & this.#siteBits[this.#leader[b]]) === 0) return false;
    return this.#marks.length <= SITE_BITS || this.sharedSite(a, b) !== undefined;
  }

  /** A site that has a record in both groups. */
  sharedSite(a: number, b: number): number | undefined {
    const [small, large] = this.#bySize(a, b);
    const mark = ++this.#mark;
    for (let own = large; own >= 0; own = this.#next[own]) this.#marks[this.#siteOf[own]] = mark;
    for (let own = small; own >= 0; own = this.#next[own])
      if (this.#marks[this.#siteOf[own]] === mark) return this.#siteOf[own];
    return undefined;
  }

  /** The records must be in two groups. */
  join(a: number, b: number): void {
    const [small, large] = this.#bySize(a, b);
    for (let own = small; own >= 0; own = this.#next[own]) this.#leader[own] = large;
    this.#next[this.#last[large]] = small;
    this.#last[large] = this.#last[small];
    this.#size[large] += this.#size[small];
    this.#siteBits[large] |= this.#siteBits[small];
    this.#settled[large] |= this.#settled[small];
    this.#ids[large] ??= this.#ids[small];
    this.#bar(large, this.#barred.get(small) ?? []);
  }

  /** The groups' leaders, in the order of the groups' lowest records. */
  leaders(): number[] {
    const seen = new Uint8Array(this.#leader.length);
    const isFirst = (record: number): boolean => {
      const before = seen[this.#leader[record]];
      seen[this.#leader[record]] = 1;
      return before === 0;
    };
    return placesWhere(seen.length, isFirst).map((record) => this.#leader[record]);
  }

  #bar(leader: number, records: number[]): void {
    if (records.length > 0) this.#barred.set(leader, [...(this.#barred.get(leader) ?? []), ...records]);
  }

  /** The leaders, that of the smaller group first. */
  #bySize(a: number, b: number): [number, number] {
    const [left, right] = [this.#leader[a], this.#leader[b]];
    return this.#size[left] < this.#size[right] ? [left, right] : [right, left];
  }
}
