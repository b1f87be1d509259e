// Rules for a node of one record, anchored so that they are likely to hold on the others.
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import type { AxisStep } from "../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_TEXT,
  along,
  anywhere,
  attributeIs,
  classIs,
  element,
  OWN_TEXT,
  printXPath,
  relative,
  SELF,
  where,
} from "../../html/xpath/build.ts";
import type { Handle, Probe } from "./probe.ts";

/** The XPath for steps that start anywhere in the record. */
export function xpathIn({ context }: Probe, steps: AxisStep[]): string {
  return printXPath(context === DOCUMENT ? anywhere(...steps) : relative(SELF, ANY_DEPTH, ...steps));
}

export function stepOf({ tag, attribute, value }: Handle): AxisStep {
  if (attribute === "") return element(tag);
  return where(element(tag), attribute === "class" ? classIs(value) : attributeIs(attribute, value));
}

/** Steps whose first node is this one: its own name, its name within a landmark, or its position there. */
export function stepsTo(probe: Probe, node: NodeId): AxisStep[] {
  const { page, context } = probe;
  const leading = (target: NodeId, after: NodeId): Handle | undefined =>
    probe.handles
      .get(target)
      ?.filter(({ nodes }) => nodes.find((other) => other > after) === target)
      .sort((a, b) => Number(a.nodes.length > 1) - Number(b.nodes.length > 1))[0];
  const positions: AxisStep[] = [];
  for (let inner = node; inner > context; inner = page.parent(inner)) {
    const own = leading(inner, context);
    if (own) return [stepOf(own), ...positions];
    for (let outer = page.parent(inner); outer > context && probe.handles.has(inner); outer = page.parent(outer)) {
      const [landmark, within] = [leading(outer, context), leading(inner, outer)];
      if (!within) break;
      if (landmark) return [stepOf(landmark), ANY_DEPTH, stepOf(within), ...positions];
    }
    // Parsers differ on whether a table has a tbody.
    positions.unshift(page.tag(inner) === "tbody" ? ANY_DEPTH : siblingStep(page, inner));
  }
  return positions;
}

/** The step to a node from its parent, or from the earlier sibling `from`. */
export function siblingStep(page: Page, node: NodeId, from?: NodeId): AxisStep {
  const isAlike = (other: NodeId): boolean =>
    page.tag(other) === page.tag(node) && (!page.isText(other) || /[^ \t\r\n]/.test(page.data(other)));
  let position = 1;
  for (let other = from ? page.end(from) : page.parent(node) + 1; other < node; other = page.end(other))
    if (isAlike(other)) position++;
  const step = where(page.isText(node) ? where(ANY_TEXT, OWN_TEXT) : element(page.tag(node)), position);
  return from ? along("following-sibling", step) : step;
}
