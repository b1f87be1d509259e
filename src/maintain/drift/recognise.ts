// Which records of a site are those of the earlier run. File names may be reused, and rows move between pages.
import { range, spread, tally } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import type { Site } from "../../wrapper/site.ts";
import type { EarlierSite } from "./model.ts";
import { HEALTH_SAMPLE, KEPT_KEYS, KEY_COLUMNS } from "./tuning.ts";

/** What a site was. */
export interface Succession {
  earlier: EarlierSite;
  /** By row: the earlier row, if there is one. */
  rows: (number | undefined)[];
}

type Keys = (row: number) => string;

/** With `byPath`, a page's path stands for its one record where no field names the records. */
export function succession(site: Site, earlier: EarlierSite, byPath = false): Succession {
  const found: Succession["rows"] = site.records.map(() => undefined);
  const taken = new Set<number>();
  const pair = (row: number, old: number): void => {
    if (found[row] !== undefined || taken.has(old)) return;
    found[row] = old;
    taken.add(old);
  };
  const rowsLeft = (): [number[], number[]] => [
    range(found.length).filter((row) => found[row] === undefined),
    range(earlier.records.length).filter((row) => !taken.has(row)),
  ];
  const pairBy = (now: Keys, before: Keys, holds = (_row: number, _old: number): boolean => true): void => {
    const [rows, olds] = rowsLeft();
    if (rows.length === 0 || olds.length === 0) return;
    const index = uniqueKeys(olds, before);
    uniqueKeys(rows, now).forEach((row, key) => {
      const old = index.get(key);
      if (old !== undefined && holds(row, old)) pair(row, old);
    });
  };
  const columns = site.fields.flatMap(({ name, values }) => {
    const before = earlier.columns.get(name);
    return before ? [{ now: values, before }] : [];
  });
  const keys = columns.filter(({ before }) => variety(before) > 0.5).slice(0, KEY_COLUMNS);
  const all =
    (side: "now" | "before"): Keys =>
    (row) =>
      columns.map((column) => column[side][row]).join("\n");
  const place = ({ records }: Site | EarlierSite, row: number): string =>
    `${records[row].page}\n${records[row].record}`;

  // An address that holds one record in both runs is that record's own.
  const [urls, oldUrls] = [site, earlier].map(
    ({ records }) =>
      (row: number) =>
        records[row].url ?? "",
  );
  const isOneAPage = site.records.every(({ record }) => record === 1);
  if (isOneAPage) pairBy(urls, oldUrls);
  pairBy(
    (row) => place(site, row),
    (row) => place(earlier, row),
    (row, old) => columns.every(({ now, before }) => now[row] === before[old]),
  );
  for (const [row, old] of byKeptValues(keys, ...rowsLeft())) pair(row, old);
  const [name] = keys.filter(({ before }) => before.some((value) => /\p{L}{2}/u.test(value)));
  if (name) {
    const named =
      (values: string[], source: Site | EarlierSite): Keys =>
      (row) =>
        values[row] && place(source, row) + fold(values[row]);
    pairBy(named(name.now, site), named(name.before, earlier));
    if (name === columns[0])
      pairBy(
        (row) => fold(name.now[row]),
        (row) => fold(name.before[row]),
      );
  }
  pairBy(all("now"), all("before"));
  if (byPath && !name && isOneAPage)
    pairBy(
      (row) => place(site, row),
      (row) => place(earlier, row),
    );
  return { earlier, rows: found };
}

function variety(values: string[]): number {
  const sample = spread(values, HEALTH_SAMPLE);
  return new Set(sample.filter(Boolean)).size / (sample.length || 1);
}

/** The keys that one of the rows alone has. */
function uniqueKeys(rows: number[], keyOf: Keys): Map<string, number> {
  const holders = new Map<string, number>();
  const repeated = new Set([""]);
  for (const row of rows) {
    const key = keyOf(row);
    if (holders.has(key)) repeated.add(key);
    else holders.set(key, row);
  }
  for (const key of repeated) holders.delete(key);
  return holders;
}

/** Pairs that share most of their distinctive values, the surest first. */
function byKeptValues(keys: { now: string[]; before: string[] }[], rows: number[], olds: number[]): [number, number][] {
  const indexes = keys.map(({ before }) => uniqueKeys(olds, (row) => before[row]));
  const pairs = rows.flatMap((row) =>
    [...tally(keys.flatMap(({ now }, at) => indexes[at].get(now[row]) ?? []))].map(([old]) => {
      const comparable = keys.filter(({ now, before }) => now[row] !== "" && before[old] !== "");
      const kept = comparable.filter(({ now, before }) => now[row] === before[old]).length;
      return { row, old, kept, share: kept / comparable.length };
    }),
  );
  return pairs
    .filter(({ kept, share }) => kept >= 2 && share > KEPT_KEYS)
    .sort((a, b) => b.share - a.share)
    .map(({ row, old }) => [row, old]);
}

/** The `_entity` that a record had. */
export function earlierEntity(past: Succession | undefined, row: number): string | undefined {
  return past?.earlier.records[past.rows[row] ?? -1]?.entity;
}
