// Most of a page may be the rows of its data tables. No field is among them, and a few show what the others are like.
import { leavesIn, type Outline, withoutNodes } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import { cellsOf, gridOf } from "../../listing/grid.ts";
import { endsInColon } from "./phrases.ts";

const ROWS_KEPT = 3;
/** Fewer cells may be a label and its values. */
const RECORD_CELLS = 4;

/** The outline without the middle rows of the tables among `lists`. */
export function abridged(outline: Outline, lists: NodeId[]): Outline {
  const { page } = outline;
  const isRecord = (row: NodeId): boolean =>
    cellsOf(page, row).length >= RECORD_CELLS && !leavesIn(outline, row).some(({ text }) => endsInColon(text));
  const rows = lists.flatMap((list) => {
    const grid = page.tag(list) === "table" ? gridOf(page, list) : undefined;
    return grid?.rows.slice(grid.headers + ROWS_KEPT, -1).filter(isRecord) ?? [];
  });
  return rows.length > 0 ? withoutNodes(outline, new Set(rows)) : outline;
}
