// A table of any size: only the cells in view are drawn, and the arrow keys move among them.
// Rows that are placed freely cannot be a <table>, and the grid holds the focus for its cells. The linter knows neither,
// so axe checks this file instead.
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useSettled } from "../api.ts";

export interface GridColumn {
  heading: ReactNode;
  /** The width that a user gives it stays with this name. */
  name?: string;
  width: number;
  className?: string;
  sort?: "ascending" | "descending";
}

export interface GridCell {
  content: ReactNode;
  className?: string;
  /** Shown when the cell is hovered or has the focus. */
  note?: string;
  /** All of its text, which is shown likewise if the column is too narrow for it. */
  text?: string;
}

/** The headings are row -1. */
export interface Position {
  row: number;
  column: number;
}

interface GridProps {
  label: string;
  columns: GridColumn[];
  rowCount: number;
  /** Undefined while the row is loading. */
  cell: (row: number, column: number) => GridCell | undefined;
  /** A click, Enter or Space. */
  onActivate?: (position: Position) => void;
  /** An arrow key. */
  onMove?: (position: Position) => void;
  /** The first row that is drawn. */
  onScroll?: (row: number) => void;
}

const ROW_HEIGHT = 32;
const HEAD_HEIGHT = 48;
const PAGE_ROWS = 20;
const LEAST_WIDTH = 48;
const WIDENING_STEP = 80;

function widthOf(text: string): number {
  return 34 + text.length * 7.6;
}

/** Wide enough for the longest of some texts, within reason. */
export function widthFor(texts: string[], most = 280): number {
  return Math.min(most, Math.max(84, ...texts.map(widthOf)));
}

function moved({ row, column }: Position, { key, ctrlKey, metaKey }: KeyboardEvent): Position | undefined {
  const far = Number.MAX_SAFE_INTEGER;
  const steps: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-PAGE_ROWS, 0],
    PageDown: [PAGE_ROWS, 0],
    Home: [ctrlKey || metaKey ? -far : 0, -far],
    End: [ctrlKey || metaKey ? far : 0, far],
  };
  return steps[key] && { row: row + steps[key][0], column: column + steps[key][1] };
}

export function Grid({ label, columns: given, rowCount, cell, onActivate, onMove, onScroll }: GridProps): ReactNode {
  const [widths, setWidths] = useState<Record<string, number>>({});
  const keyOf = (column: number): string => given[column].name ?? String(column);
  const columns = given.map((column, c) => ({ ...column, width: widths[keyOf(c)] ?? column.width }));
  const resize = (column: number, width: number): void =>
    setWidths({ ...widths, [keyOf(column)]: Math.max(LEAST_WIDTH, width) });
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const [wanted, setActive] = useState<Position>({ row: 0, column: 0 });
  const inside = ({ row, column }: Position): Position => ({
    row: Math.max(-1, Math.min(row, rowCount - 1)),
    column: Math.max(0, Math.min(column, columns.length - 1)),
  });
  const active = inside(wanted);
  // The active cell stays drawn when it scrolls away, so that a screen reader keeps its place.
  const including = (range: number[], ...extra: number[]): number[] =>
    [...new Set([...range, ...extra])].filter((i) => i >= 0).sort((a, b) => a - b);
  const down = useVirtualizer({
    count: rowCount,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
    overscan: 8,
    rangeExtractor: (range) => including(defaultRangeExtractor(range), active.row),
  });
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (c) => columns[c].width,
    scrollPaddingStart: columns[0]?.width,
    rangeExtractor: (range) => including(defaultRangeExtractor(range), 0, active.column),
  });
  const allWidths = columns.map(({ width }) => width).join();
  useEffect(() => across.measure(), [allWidths]);
  const firstRow = down.range?.startIndex ?? 0;
  useEffect(() => onScroll?.(firstRow), [onScroll, firstRow]);

  // Opening the details beside the grid must not hide the cell that they are about.
  const width = across.scrollRect?.width;
  useEffect(() => across.scrollToIndex(active.column), [width]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const target = moved(active, event);
    const activates = event.key === "Enter" || event.key === " ";
    if (target || activates) event.preventDefault();
    if (activates) onActivate?.(active);
    if (!target) return;
    if (event.shiftKey && event.key.startsWith("Arrow") && target.row === active.row) {
      resize(active.column, columns[active.column].width + WIDENING_STEP * (target.column - active.column));
      return;
    }
    const next = inside(target);
    setActive(next);
    down.scrollToIndex(Math.max(next.row, 0));
    across.scrollToIndex(next.column);
    onMove?.(next);
  };

  /** In the right half of the view a tip opens to the left, so that the grid's edge does not cut it off. */
  const tipPlace = (start: number, size: number): CSSProperties => {
    const room = (across.scrollOffset ?? 0) + (width ?? 0) - start;
    return room < (width ?? 0) / 2 ? { right: Math.max(0, size - room) } : { left: 0 };
  };
  const drawRow = (row: number): ReactNode[] =>
    across.getVirtualItems().map(({ index: column, start, size }) => {
      const { heading, className = "", sort } = columns[column];
      const data: GridCell =
        row < 0 ? { content: heading } : (cell(row, column) ?? { content: "", className: "loading" });
      const isCut = data.text !== undefined && widthOf(data.text) > size;
      const note = [isCut && data.text, data.note].filter(Boolean).join("\n");
      const isActive = row === active.row && column === active.column;
      return (
        <div
          key={column}
          id={`${id}-${row}-${column}`}
          role={row < 0 ? "columnheader" : "gridcell"}
          aria-colindex={column + 1}
          aria-sort={row < 0 ? sort : undefined}
          className={`cell ${className} ${data.className ?? ""} ${isActive ? "active" : ""}`}
          style={{ left: start, width: size }}
          onClick={() => {
            setActive({ row, column });
            onActivate?.({ row, column });
          }}
        >
          <div>{data.content}</div>
          {row < 0 && <Handle width={size} onResize={(width) => resize(column, width)} />}
          {note && (
            <span className="tip" role="tooltip" style={tipPlace(start, size)}>
              {note}
            </span>
          )}
        </div>
      );
    });

  return (
    <div
      ref={scroller}
      className="grid"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length}
      aria-activedescendant={across.range ? `${id}-${active.row}-${active.column}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ height: down.getTotalSize(), width: across.getTotalSize() }}>
        <div role="row" aria-rowindex={1} className="head" style={{ height: HEAD_HEIGHT }}>
          {drawRow(-1)}
        </div>
        {down.getVirtualItems().map(({ index, start }) => (
          <div key={index} role="row" aria-rowindex={index + 2} style={{ top: start, height: ROW_HEIGHT }}>
            {drawRow(index)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** The edge of a heading, which can be dragged. Shift with an arrow key does the same. */
function Handle({ width, onResize }: { width: number; onResize: (width: number) => void }): ReactNode {
  const start = useRef(0);
  return (
    <i
      className="handle"
      onClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = event.clientX - width;
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) onResize(clientX - start.current);
      }}
    />
  );
}

const WINDOW_STEP = 100;
/** Dragging the scroll bar passes many windows that nobody sees. */
const DRAG_PAUSE_MS = 30;

/** The rows to ask the server for: those in view, and a good many on either side. */
export function useRowWindow(): { start: number; length: number; onScroll: (row: number) => void } {
  const [row, onScroll] = useState(0);
  const start = Math.max(0, Math.round(row / WINDOW_STEP) - 1) * WINDOW_STEP;
  return { start: useSettled(start, DRAG_PAUSE_MS), length: 3 * WINDOW_STEP, onScroll };
}
