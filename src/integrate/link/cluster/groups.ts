import { groupBy, range } from "../../../core/collections.ts";
import type { Records } from "../records.ts";

interface Group {
  records: number[];
  sites: Set<number>;
  /** From `--ids`. */
  id?: string;
  /** Whether it holds an entity of an earlier run. */
  settled?: boolean;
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

  /** Joins the records that were one entity already. `entities` are by record. */
  settle(entities: (string | undefined)[]): void {
    for (const [entity, [first, ...others]] of groupBy(entities.keys(), (record) => entities[record])) {
      if (entity === undefined) continue;
      for (const other of others) this.join(first, other);
      this.groups[first].settled = true;
    }
  }

  isSettled(record: number): boolean {
    return this.groups[record].settled === true;
  }

  /** Why two groups must stay apart whatever their values say, if they must. */
  keptApart(a: number, b: number): string | undefined {
    if (this.forbidden(a, b)) return "forbidden by the overrides";
    if (this.together(a, b)) return undefined;
    const [left, right] = [this.groups[a], this.groups[b]];
    if (left.id !== undefined && right.id !== undefined && left.id !== right.id) return "the given ids differ";
    return left.settled && right.settled ? "would join two earlier entities" : undefined;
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
    large.settled ||= small.settled;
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
