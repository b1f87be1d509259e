// What a correction did to the table, in words.
import { commonest, count, groupBy } from "../../core/collections.ts";
import { counted, snakeCase } from "../../core/text.ts";
import type { Run } from "../run/store.ts";
import type { Correction } from "./model.ts";

/** A table, and by `recordKey` each record's entity. */
export interface TableState extends Pick<Run, "entities" | "schema"> {
  entityOf: Map<string, string>;
}

/** A row, and the earlier one that it goes on from. */
interface RowPair {
  row: string[];
  old: string[];
  hasSameRecords: boolean;
}

export function describeOutcome(before: TableState, after: TableState, correction?: Correction): string {
  const { pairs, notes } = followRows(before, after);
  const nameNow = (name: string): string =>
    correction?.kind === "rename" && correction.attribute === name ? snakeCase(correction.to) : name;
  const namesBefore = before.entities.header.map(nameNow);
  const [was, now] = [before, after].map(({ schema }) => schema.attributes.map(({ name }) => name));
  /** Whether the sites say of the cell what they said before, so that only their accuracy can have changed it. */
  const isBystander = (name: string, { hasSameRecords }: RowPair): boolean =>
    hasSameRecords &&
    correction !== undefined &&
    ("attribute" in correction ? name !== nameNow(correction.attribute) : "records" in correction);
  const [direct, reweighed] = [false, true].map((bystanders) =>
    now.flatMap((name) => {
      const [from, to] = [namesBefore.indexOf(name), after.entities.header.indexOf(name)];
      const changed = count(pairs, (pair) => pair.row[to] !== pair.old[from] && isBystander(name, pair) === bystanders);
      return from >= 0 && changed > 0 ? `${counted(changed, "cell")} changed in ${name}` : [];
    }),
  );
  const added = now.flatMap((name) => {
    const column = after.entities.header.indexOf(name);
    const filled = count(after.entities.rows, (row) => row[column]);
    return namesBefore.includes(name) ? [] : `${name} is new, with ${counted(filled, "value")}`;
  });
  const parts = [
    ...(direct.length + reweighed.length + added.length === 0 ? ["No cell changed"] : direct),
    ...added,
    ...was.flatMap((name) => (now.includes(nameNow(name)) ? [] : `${name} is gone`)),
    ...notes,
    ...(reweighed.length > 0 ? [`${reweighed.join(", ")}, as the sites' accuracy was estimated anew`] : []),
  ];
  return `${parts.join("; ")}.`;
}

/** By their records, as an entity's id may change with its name. `notes` are about the rows that came or went. */
function followRows(before: TableState, after: TableState): { pairs: RowPair[]; notes: string[] } {
  const moves = [...after.entityOf].flatMap(([record, now]) => {
    const was = before.entityOf.get(record);
    return was === undefined ? [] : { was, now };
  });
  const [byNow, byWas] = [groupBy(moves, ({ now }) => now), groupBy(moves, ({ was }) => was)];
  const earlier = new Map(before.entities.rows.map((row) => [row[0], row]));
  const pairs = after.entities.rows.flatMap((row) => {
    const origins = byNow.get(row[0])?.map(({ was }) => was) ?? [];
    const was = commonest(origins) ?? "";
    const fates = byWas.get(was)?.map(({ now }) => now) ?? [];
    // Of a row that split, only the part with most of its records is still that row.
    if (commonest(fates) !== row[0]) return [];
    const hasSameRecords = new Set(origins).size === 1 && new Set(fates).size === 1;
    return { row, old: earlier.get(was) ?? [], hasSameRecords };
  });
  const merged = [...byNow.values()].map((own) => new Set(own.map(({ was }) => was))).filter(({ size }) => size > 1);
  const split = count(byWas.values(), (own) => own.some(({ now }) => now !== own[0].now));
  const [arrived, left] = [after.entities.rows.length - byNow.size, earlier.size - byWas.size];
  const notes = [
    merged.length > 0 && `${new Set(merged.flatMap((ids) => [...ids])).size} rows merged into ${merged.length}`,
    split > 0 && `${counted(split, "row")} split`,
    arrived > 0 && `${counted(arrived, "row")} added`,
    left > 0 && `${counted(left, "row")} removed`,
  ];
  return { pairs, notes: notes.filter((note) => note !== false) };
}
