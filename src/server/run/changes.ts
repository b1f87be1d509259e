// What the last update changed, and the values that a cell has had.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { tally } from "../../core/collections.ts";
import { HISTORY_FILE } from "../../io/output/past/history.ts";
import { rowsOf } from "../../io/output/past/rows.ts";
import { shownChange } from "../../io/output/report/changes.ts";
import { CHANGE_COLUMNS, type Change } from "../../maintain/update/feed.ts";
import { HISTORY_COLUMNS } from "../../maintain/update/history.ts";
import { memo } from "../memo.ts";
import type { Context } from "../protocol.ts";
import { byEntity, openRun, type TextRow } from "./store.ts";

const feeds = memo<Change[]>();
const histories = memo<(entity: string) => TextRow[]>();

/** Undefined if the folder has nothing to be compared with. */
export function readChanges(out: string): Change[] | undefined {
  const path = join(out, "changes.csv");
  if (!existsSync(path)) return undefined;
  return Array.from(rowsOf(path, CHANGE_COLUMNS), ([change, entity, name, site, attribute, before, after]) => {
    return { change: change as Change["change"], entity, name, site, attribute, before, after };
  });
}

export interface ChangeRows {
  kinds: [kind: Change["change"], rows: number][];
  total: number;
  start: number;
  rows: Change[];
}

export async function changeRows(
  { out, kind, start, length }: { out: string; kind?: string; start: number; length: number },
  { places }: Context,
): Promise<ChangeRows> {
  const run = await openRun(places, out);
  const all = await feeds([run.out, run.stamp], async () => readChanges(run.out) ?? []);
  const shown = kind ? all.filter(({ change }) => change === kind) : all;
  const kinds = [...tally(all.map(({ change }) => change))];
  const rows = shown.slice(start, start + length).map((change) => {
    const [before, after] = shownChange(change, run.schema.attributes);
    return { ...change, before, after };
  });
  return { kinds, total: shown.length, start, rows };
}

export interface PastValue {
  /** Empty for the value in the table. */
  site: string;
  value: string;
  unit: string;
  from: string;
  /** Empty while it holds. */
  until: string;
}

/** The latest first. There are none for a cell that has never changed, in the table or on a site. */
export async function cellHistory(
  { out, entity, attribute }: { out: string; entity: string; attribute: string },
  { places }: Context,
): Promise<PastValue[]> {
  const run = await openRun(places, out);
  const path = join(run.out, HISTORY_FILE);
  if (!existsSync(path)) return [];
  const historyOf = await histories([run.out, run.stamp], () => byEntity(path, "\t"));
  const values = historyOf(entity).flatMap((row) => {
    const [, own, site, value, unit, from, until] = HISTORY_COLUMNS.map((name) => row[name]);
    return own === attribute ? { site, value, unit, from, until } : [];
  });
  return values.some(({ until, from }) => until || from !== values[0].from) ? values.reverse() : [];
}
