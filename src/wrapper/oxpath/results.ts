// What a wrapper extracted: as a tree, and flattened to rows.
import { groupBy } from "../../core/collections.ts";
import { joinList } from "../../core/text.ts";
import type { Output } from "./evaluate/model.ts";
import type { Marker } from "./syntax/ast.ts";

/** A record with what is nested under it, or a value. */
export type Extracted = ExtractedRecord | ExtractedValue;

export interface ExtractedRecord {
  name: string;
  children: Extracted[];
}

export interface ExtractedValue {
  name: string;
  column: string;
  value: string;
}

export function treeOf(outputs: readonly Output[], columns: ReadonlyMap<Marker, string>): Extracted[] {
  const top: Extracted[] = [];
  const childrenOf = new Map<Output | undefined, Extracted[]>([[undefined, top]]);
  for (const output of outputs) {
    const { marker, value, parent, withdrawn } = output;
    if (withdrawn) continue;
    const { name } = marker;
    const node = value === undefined ? { name, children: [] } : { name, column: columns.get(marker) ?? name, value };
    childrenOf.get(parent)?.push(node);
    if (node.children) childrenOf.set(output, node.children);
  }
  return top;
}

type Row = Map<string, string>;

/**
 * A row for each innermost record that repeats, with the values of the records around it.
 * Two lists side by side give their rows one after the other, not every pairing.
 * Values of one name and no records are a row each.
 */
export function flatRows(extracted: readonly Extracted[], header: readonly string[]): string[][] {
  const bareValues = header.length === 1 && extracted.every((child) => "value" in child);
  return (bareValues ? extracted.flatMap((value) => rowsOf([value])) : rowsOf(extracted))
    .map((row) => header.map((column) => row.get(column) ?? ""))
    .filter((cells) => cells.some(Boolean));
}

function rowsOf(children: readonly Extracted[]): Row[] {
  const shared: Row = new Map();
  for (const [column, found] of groupBy(
    children.filter((child) => "value" in child),
    (child) => child.column,
  )) {
    const values = found.map(({ value }) => value).filter(Boolean);
    if (values.length > 0) shared.set(column, values.length === 1 ? values[0] : joinList(values));
  }
  const lists: Row[][] = [];
  for (const records of groupBy(
    children.filter((child) => "children" in child),
    (child) => child.name,
  ).values()) {
    const rows = records.flatMap((record) => rowsOf(record.children)).filter((row) => row.size > 0);
    if (rows.length > 1) lists.push(rows);
    else for (const [column, cell] of rows[0] ?? []) shared.set(column, cell);
  }
  return lists.length === 0 ? [shared] : lists.flat().map((row) => new Map([...shared, ...row]));
}
