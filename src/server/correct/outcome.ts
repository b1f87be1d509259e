// What a correction did to the table, in words.
import { commonest, count, groupBy } from "../../core/collections.ts";
import { counted, snakeCase } from "../../core/text.ts";
import type { Run } from "../run/store.ts";
import type { Correction } from "./model.ts";

/** A table, and by `recordKey` each record's entity. */
export interface TableState extends Pick<Run, "entities" | "schema"> {
  entityOf: Map<string, string>;
}

/** Rows are followed by their records, as an entity's id may change with its name. */
export function describeOutcome(before: TableState, after: TableState, correction?: Correction): string {
  const moves = [...after.entityOf].flatMap(([record, now]) => {
    const was = before.entityOf.get(record);
    return was === undefined ? [] : { was, now };
  });
  const [byNow, byWas] = [groupBy(moves, ({ now }) => now), groupBy(moves, ({ was }) => was)];
  const merged = [...byNow.values()].map((own) => new Set(own.map(({ was }) => was))).filter(({ size }) => size > 1);
  const split = count(byWas.values(), (own) => own.some(({ now }) => now !== own[0].now));

  const earlier = new Map(before.entities.rows.map((row) => [row[0], row]));
  const pairs = after.entities.rows.flatMap((row) => {
    const was = commonest(byNow.get(row[0])?.map((move) => move.was) ?? []);
    // Of a row that split, only the part with most of its records is still that row.
    const isHeir = was !== undefined && commonest(byWas.get(was)?.map(({ now }) => now) ?? []) === row[0];
    return isHeir ? { row, old: earlier.get(was) ?? [] } : [];
  });
  const nameNow = (name: string): string =>
    correction?.kind === "rename" && correction.attribute === name ? snakeCase(correction.to) : name;
  const namesBefore = before.entities.header.map(nameNow);
  const [was, now] = [before, after].map(({ schema }) => schema.attributes.map(({ name }) => name));
  const cellsIn = (name: string): string[] => {
    const [from, to] = [namesBefore.indexOf(name), after.entities.header.indexOf(name)];
    const changed = from < 0 ? 0 : count(pairs, ({ row, old }) => row[to] !== old[from]);
    return changed > 0 ? [`${counted(changed, "cell")} changed in ${name}`] : [];
  };
  const added = now.flatMap((name) => {
    const column = after.entities.header.indexOf(name);
    const filled = count(after.entities.rows, (row) => row[column]);
    return namesBefore.includes(name) ? [] : `${name} is new, with ${counted(filled, "value")}`;
  });
  const [arrived, left] = [after.entities.rows.length - byNow.size, earlier.size - byWas.size];
  // While the rows stay, one column bears on the others only through the sites' accuracy.
  const isInPlace = merged.length + split + arrived + left === 0;
  const subject = isInPlace && correction && "attribute" in correction ? nameNow(correction.attribute) : undefined;
  const direct = now.filter((name) => subject === undefined || name === subject).flatMap(cellsIn);
  const reweighed = now.filter((name) => subject !== undefined && name !== subject).flatMap(cellsIn);
  const parts = [
    direct.length + reweighed.length + added.length === 0 && "No cell changed",
    ...direct,
    ...added,
    ...was.flatMap((name) => (now.includes(nameNow(name)) ? [] : `${name} is gone`)),
    reweighed.length > 0 && `${reweighed.join(", ")}, as the sites' accuracy was estimated anew`,
    merged.length > 0 && `${new Set(merged.flatMap((ids) => [...ids])).size} rows merged into ${merged.length}`,
    split > 0 && `${counted(split, "row")} split`,
    arrived > 0 && `${counted(arrived, "row")} added`,
    left > 0 && `${counted(left, "row")} removed`,
  ];
  return `${parts.filter(Boolean).join("; ")}.`;
}
