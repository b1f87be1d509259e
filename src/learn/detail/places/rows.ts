// Rows and cells that are told by their label, wherever they stand.

import { ancestors, firstLeaf, isData, leavesIn, type Outline, trailingLabel } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { iconOf } from "../../../html/selectors.ts";
import { ANY_ELEMENT, classIs, element, relative, where } from "../../../html/xpath/build.ts";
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
  const head = [...ancestors(page, last.node)].find((outer) => page.tag(outer) === "tr");
  if (head === undefined || page.end(head) > row || leavesIn(outline, head).some(isData)) return undefined;
  const [headers, cells] = [cellsOf(page, head), cellsOf(page, row)];
  // Two plain cells above a label and its value are another label and its value.
  const isPair = cells.length === 2 && firstLeaf(outline, row)?.role === "label";
  return headers.length === cells.length && cells.length > 1 && !isPair ? headers[cells.indexOf(cell)] : undefined;
}
