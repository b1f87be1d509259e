// What the three grids of a repair share.
import type { ReactNode } from "react";
import type { RepairRow, RowQuery, TableFacts } from "../../src/server/repair/views.ts";
import { useQuery } from "../api.ts";
import { Grid, type GridCell, type GridColumn, useRowWindow, widthFor } from "../parts/grid.tsx";
import { Empty, Pending } from "../parts/notes.tsx";

export interface RowColumn extends GridColumn {
  cell: (row: RepairRow) => GridCell;
  onActivate?: () => void;
}

export interface Rows {
  data?: { total: number; start: number; rows: RepairRow[] };
  error?: string;
  onScroll: (row: number) => void;
}

export function useRows(query: Omit<RowQuery, "start" | "length">): Rows {
  const { onScroll, ...inView } = useRowWindow();
  return { ...useQuery("repairRows", { ...query, ...inView }, { thread: "work" }), onScroll };
}

export function inputColumns({ header, firstRows }: TableFacts): RowColumn[] {
  return header.map((name, c) => ({
    name: `input ${name}`,
    heading: <b>{name}</b>,
    width: widthFor([`${name}___`, ...firstRows.map((cells) => cells[c])], header.length > 3 ? 340 : 620),
    cell: ({ before }) => ({ content: before[c], text: before[c] }),
  }));
}

const NUMBERS: RowColumn = {
  heading: <small>Row</small>,
  width: 68,
  className: "soft figure",
  cell: ({ row }) => ({ content: row + 1 }),
};

export function RowGrid({
  label,
  rows: { data, error, onScroll },
  columns,
}: {
  label: string;
  rows: Rows;
  columns: RowColumn[];
}): ReactNode {
  if (!data) return <Pending error={error} />;
  if (data.total === 0) return <Empty title="No row has a failed cell" />;
  const all = [NUMBERS, ...columns];
  return (
    <Grid
      label={label}
      columns={all}
      rowCount={data.total}
      onScroll={onScroll}
      cell={(row, column) => data.rows[row - data.start] && all[column].cell(data.rows[row - data.start])}
      onActivate={({ row, column }) => row < 0 && all[column].onActivate?.()}
    />
  );
}
