import { groupBy } from "../../../core/collections.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { hasClass, stableClasses, stableId, tagTest } from "../../../html/selectors.ts";
import { literal } from "../../../html/xpath/index.ts";
import { MAX_DEPTH, MAX_GRID_COLUMNS, SCOPE_ANCHORS, SCOPE_CLASSES } from "../tuning.ts";
import { isReadable, type Layout, leafCount } from "./layout.ts";

/** An XPath, cut before its last step. */
export interface Path {
  scope: string;
  step: string;
}

/** Elements that one expression selects, each of which may begin a record. */
export interface Candidate {
  /** The expressions that select these elements, or else a set that they are cut from by their shape. */
  paths: Path[];
  /** By page, in document order. */
  heads: NodeId[][];
}

/** The ways to reach an element's children: from the nearest ancestors with a name, and from the root. */
interface Scope {
  anchored: string[][];
  absolute: string;
  depth: number;
}

/** Every set of like elements that the pages repeat. */
export function findCandidates(layouts: Layout[], isTemplate: ((node: NodeId) => boolean)[]): Candidate[] {
  const byKey = new Map<string, { path: Path; heads: NodeId[][] }>();
  layouts.forEach((layout, at) => {
    visitElements(isTemplate[at], layout, (node, scope, step, shape = "") => {
      const key = scope + step + shape;
      const found = byKey.get(key) ?? { path: { scope, step }, heads: layouts.map(() => []) };
      byKey.set(key, found);
      found.heads[at].push(node);
    });
  });
  const repeated = [...byKey.values()].filter(({ heads }) => heads.some((nodes) => nodes.length > 1));
  for (const { heads } of repeated) for (const nodes of heads) nodes.sort((a, b) => a - b);
  return [...groupBy(repeated, ({ heads }) => heads.join(";")).values()].map((same) => ({
    paths: same.map(({ path }) => path),
    heads: same[0].heads,
  }));
}

function visitElements(
  isTemplate: (node: NodeId) => boolean,
  layout: Layout,
  visit: (node: NodeId, scope: string, step: string, shape?: string) => void,
): void {
  const { page } = layout;
  const pending: [NodeId, Scope][] = [[DOCUMENT, { anchored: [], absolute: "", depth: 0 }]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [parent, scope] = next;
    const prefixes = [...scope.anchored.flat(), scope.absolute];
    const children = page.children(parent).filter((child) => isReadable(page, child));
    for (const [tag, siblings] of groupBy(children, (child) => tagTest(page.tag(child)))) {
      // Only a browser adds <tbody>, so paths step over it.
      const slash = tag === "tr" ? "//" : "/";
      // The cells of a grid are one list, whichever row they are in.
      const anyRow = tag === "td" && scope.anchored.length === 0 ? [scope.absolute.replace(/\[\d+\]$/, "")] : [];
      siblings.forEach((node, rank) => {
        const leaves = leafCount(layout, node);
        if (
          leaves === 0 ||
          (leaves === 1 && (siblings.length === 1 || (tag === "td" && siblings.length > MAX_GRID_COLUMNS)))
        )
          return;
        const named = namedSteps(page, node);
        for (const step of named) visit(node, "//", step);
        for (const prefix of anyRow.length > 0 ? new Set([...prefixes, ...anyRow]) : prefixes) {
          for (const step of [tag, ...named]) visit(node, prefix + slash, step);
          if (siblings.length > 3) visit(node, prefix + slash, tag, shapeOf(layout, node));
        }
        if (leaves === 1 || scope.depth >= MAX_DEPTH || isTemplate(node)) return;
        const position = siblings.length > 1 ? `[${rank + 1}]` : "";
        pending.push([node, tag === "tbody" ? scope : narrow(scope, page, node, slash + tag, position)]);
      });
    }
  }
}

function narrow(scope: Scope, page: Page, node: NodeId, step: string, position: string): Scope {
  const id = stableId(page, node);
  const own = [...(id ? [`${tagTest(page.tag(node))}[@id=${literal(id)}]`] : []), ...namedSteps(page, node)];
  const inherited = scope.anchored.map((paths) => paths.map((path) => path + step));
  const anchored = own.length > 0 ? [own.map((anchor) => `//${anchor}`), ...inherited] : inherited;
  return {
    anchored: anchored.slice(0, SCOPE_ANCHORS),
    absolute: scope.absolute + step + position,
    depth: scope.depth + 1,
  };
}

function namedSteps(page: Page, node: NodeId): string[] {
  const type = page.attribute(node, "itemtype");
  const tests = stableClasses(page, node)
    .slice(0, SCOPE_CLASSES)
    .map((name) => hasClass(name));
  return [...(type ? [`[@itemtype=${literal(type)}]`] : []), ...tests].map((test) => tagTest(page.tag(node)) + test);
}

/** Tells apart the rows of a record that spans several, where no class does. */
function shapeOf({ page, leaves, leavesBefore }: Layout, node: NodeId): string {
  const first = leaves[leavesBefore[node]];
  const cells = page.tag(node) === "tr" ? page.children(node).filter((child) => page.isElement(child)).length : 0;
  return ` ${cells} ${first.holder === node ? "" : first.classed > node ? first.slot : first.bareSlot}`;
}
