import { range } from "../../core/collections.ts";
import type { Records } from "./records.ts";

interface Group {
  records: number[];
  sites: Set<number>;
  /** From `--ids`. */
  id?: string;
  /** Records that the user has kept out of it. */
  barred: number[];
}

/** Records on their way to being entities. */
export class Groups {
  private readonly groups: Group[];

  constructor({ refs }: Records, ids: (string | undefined)[], forbidden: [number, number][]) {
    this.groups = refs.map(({ site }, record) => ({
      records: [record],
      sites: new Set([site]),
      id: ids[record],
      barred: [],
    }));
    for (const [a, b] of forbidden) {
      this.groups[a].barred.push(b);
      this.groups[b].barred.push(a);
    }
  }

  /** The records of this record's group, the earliest to join first. */
  recordsWith(record: number): number[] {
    return this.groups[record].records;
  }

  together(a: number, b: number): boolean {
    return this.groups[a] === this.groups[b];
  }

  forbidden(a: number, b: number): boolean {
    return this.groups[a].barred.some((record) => this.together(record, b));
  }

  idsDiffer(a: number, b: number): boolean {
    const [left, right] = [this.groups[a].id, this.groups[b].id];
    return left !== undefined && right !== undefined && left !== right;
  }

  /** A site that has a record in both groups. */
  sharedSite(a: number, b: number): number | undefined {
    const [small, large] = this.bySize(a, b);
    for (const site of small.sites) if (large.sites.has(site)) return site;
    return undefined;
  }

  join(a: number, b: number): void {
    const [small, large] = this.bySize(a, b);
    for (const record of small.records) {
      large.records.push(record);
      this.groups[record] = large;
    }
    for (const site of small.sites) large.sites.add(site);
    for (const record of small.barred) large.barred.push(record);
    large.id ??= small.id;
  }

  /** In the order of their first records. */
  all(): number[][] {
    return [...new Set(range(this.groups.length).map((record) => this.recordsWith(record)))];
  }

  private bySize(a: number, b: number): [Group, Group] {
    const [left, right] = [this.groups[a], this.groups[b]];
    return left.records.length < right.records.length ? [left, right] : [right, left];
  }
}
