// Rows and cells that are told by their label, wherever they stand.

import { sum } from "../../../core/collections.ts";
import { ancestors, firstLeaf, isData, leavesIn, type Outline, trailingLabel } from "../../../html/outline.ts";
import { NONE, type NodeId, type Page } from "../../../html/page.ts";
import { iconOf } from "../../../html/selectors.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  along,
  call,
  classIs,
  element,
  infix,
  not,
  PARENT,
  relative,
  where,
} from "../../../html/xpath/build.ts";
import type { LabelNode } from "../template/landmarks.ts";
import { MOST_POSITIONS } from "../tuning.ts";
import { type NodeTest, testOf } from "./node-test.ts";

/** A node test for an element by the label or icon with which it begins, or the label with which it ends. */
export function rowTest(
  outline: Outline,
  node: NodeId,
  labelAt: (node: NodeId) => LabelNode | undefined,
): NodeTest | undefined {
  const { page } = outline;
  const tag = page.tag(node);
  const first = firstLeaf(outline, node);
  const leaf = first?.label ? first : trailingLabel(outline, node);
  if (!leaf) {
    const found = first && iconOf(page, node);
    return found ? testOf(where(element(tag), where(ANY_ELEMENT, classIs(found)))) : undefined;
  }
  for (let [inner, depth] = [node + 1, 0]; inner <= leaf.node && depth < 2; ) {
    const found = page.end(inner) > leaf.node ? labelAt(inner) : undefined;
    if (found) {
      const between = depth > 0 ? [ANY_ELEMENT] : [];
      return {
        key: `${tag} holds at ${depth} ${found.test.key}`,
        step: () => where(element(tag), relative(...between, found.test.step())),
      };
    }
    if (page.end(inner) <= leaf.node) inner = page.end(inner);
    else [inner, depth] = [inner + 1, depth + 1];
  }
  return undefined;
}

export function cellsOf(page: Page, row: NodeId): NodeId[] {
  return page.children(row).filter((child) => page.isElement(child));
}

/** The cell above this one, if the row above is all template and just as wide. */
export function headerAbove(outline: Outline, cell: NodeId): NodeId | undefined {
  const { page, leaves, before } = outline;
  const row = page.parent(cell);
  const last = leaves[before[row] - 1];
  if (last?.role !== "label" || page.end(row) - row > 20 * MOST_POSITIONS) return undefined;
  const head = ancestors(page, last.node).find((outer) => page.tag(outer) === "tr");
  if (head === undefined || page.end(head) > row || leavesIn(outline, head).some(isData)) return undefined;
  const [headers, cells] = [cellsOf(page, head), cellsOf(page, row)];
  // Two plain cells above a label and its value are another label and its value.
  const isPair = cells.length === 2 && firstLeaf(outline, row)?.role === "label";
  return headers.length === cells.length && cells.length > 1 && !isPair ? headers[cells.indexOf(cell)] : undefined;
}

/** The cell before this one that opens its row: in the row itself, or from a row above by `rowspan`. */
export function headerBeside(page: Page, cell: NodeId): NodeId | undefined {
  const row = page.parent(cell);
  if (page.tag(row) !== "tr") return undefined;
  for (
    let [above, rows] = [row, 0];
    above !== NONE && rows < MOST_POSITIONS;
    above = previousRow(page, above), rows++
  ) {
    const [first] = cellsOf(page, above);
    const span = first === undefined ? 0 : Number(page.attribute(first, "rowspan"));
    if (span > 1 && span > rows) return first === cell ? undefined : first;
    if (span > 1) break;
  }
  const [first] = cellsOf(page, row);
  return first === cell ? undefined : first;
}

function previousRow(page: Page, row: NodeId): NodeId {
  const section = page.parent(row);
  for (let node = row - 1; node > section; node--) {
    while (page.parent(node) !== section) node = page.parent(node);
    if (page.isElement(node)) return node;
  }
  return NONE;
}

/** The path to the cell after a header, and to those that are alone in the rows below it. */
export function spannedCells(header: AxisStep): AxisStep[] {
  const second = where(ANY_ELEMENT, 2);
  const lastHeaded = where(along("preceding-sibling", element("tr")), second, 1);
  const below = infix("and", not(second), relative(lastHeaded, header));
  return [
    ANY_DEPTH,
    header,
    PARENT,
    PARENT,
    where(element("tr"), infix("or", header, below)),
    where(element("td"), call("last")),
  ];
}

/** The headers over a cell, from the top, where the table's head has cells that span rows or columns. */
export function stackedHeaders(page: Page, cell: NodeId): NodeId[] {
  const span = (node: NodeId, name: string): number =>
    Math.min(Number(page.attribute(node, name)) || 1, MOST_POSITIONS);
  const row = page.parent(cell);
  const table = ancestors(page, row).find((outer) => page.tag(outer) === "table");
  if (table === undefined) return [];
  const column = sum(cellsOf(page, row).flatMap((other) => (other < cell ? span(other, "colspan") : [])));
  const headers: NodeId[] = [];
  /** By column: the first row that no header above reaches. */
  const free: number[] = [];
  let depth = 0;
  for (let node = table; node < row; node++) {
    if (page.tag(node) !== "tr") continue;
    const cells = cellsOf(page, node);
    if (cells.some((one) => page.tag(one) !== "th")) break;
    let at = 0;
    for (const header of cells) {
      while (free[at] > depth) at++;
      const end = at + span(header, "colspan");
      if (at <= column && column < end && cells.length > 1) headers.push(header);
      for (; at < end; at++) free[at] = depth + span(header, "rowspan");
    }
    depth++;
  }
  return depth > 1 ? headers : [];
}
