import { groupBy } from "../../../core/collections.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { stableClasses, stableId } from "../../../html/selectors.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import { ANY_DEPTH, absolute, attributeIs, classIs, element, printXPath, where } from "../../../html/xpath/build.ts";
import { MAX_DEPTH, MAX_GRID_COLUMNS, SCOPE_ANCHORS, SCOPE_CLASSES } from "../tuning.ts";
import { isReadable, type Layout, leafCount } from "./layout.ts";

/** A path from the root, cut before its last step. */
export interface RecordPath {
  scope: AxisStep[];
  step: AxisStep;
}

/** Elements that one expression selects, each of which may begin a record. */
export interface ElementSet {
  /** The expressions that select these elements, or else a set that they are cut from by their shape. */
  paths: RecordPath[];
  /** By page, in document order. */
  heads: NodeId[][];
}

export function printRecordPath({ scope, step }: RecordPath): string {
  return printXPath(absolute(...scope, step));
}

/** A path among all that were tried. Equal paths are one object, so a step is built once for all its elements. */
class Route {
  readonly steps: AxisStep[];
  readonly #next = new Map<string, Route>();

  constructor(steps: AxisStep[] = []) {
    this.steps = steps;
  }

  /** `deep` puts `//` before the step. */
  follow({ key, build }: Turn, deep = false): Route {
    const name = deep ? `/${key}` : key;
    let route = this.#next.get(name);
    if (!route) {
      route = new Route([...this.steps, ...(deep ? [ANY_DEPTH] : []), build()]);
      this.#next.set(name, route);
    }
    return route;
  }
}

/** A step that is not built yet. */
interface Turn {
  key: string;
  build: () => AxisStep;
}

/** The ways to reach an element's children: from the nearest ancestors with a name, and from the root. */
interface Scope {
  anchored: Route[][];
  absolute: Route;
  /** The same without the element's own position. */
  anyPosition: Route;
  depth: number;
}

/** Every set of like elements that the pages repeat. */
export function findCandidates(layouts: Layout[], isTemplate: ((node: NodeId) => boolean)[]): ElementSet[] {
  const root = new Route();
  const found: { route: Route; heads: NodeId[][] }[] = [];
  const byShape = new Map<string, Map<Route, NodeId[][]>>();
  layouts.forEach((layout, at) => {
    visitElements(root, isTemplate[at], layout, (node, route, shape = "") => {
      const byRoute = byShape.get(shape) ?? new Map<Route, NodeId[][]>();
      byShape.set(shape, byRoute);
      const heads = byRoute.get(route) ?? layouts.map(() => []);
      if (!byRoute.has(route)) found.push({ route, heads });
      byRoute.set(route, heads);
      heads[at].push(node);
    });
  });
  const repeated = found.filter(({ heads }) => heads.some((nodes) => nodes.length > 1));
  for (const { heads } of repeated) for (const nodes of heads) nodes.sort((a, b) => a - b);
  return [...groupBy(repeated, ({ heads }) => heads.join(";")).values()].map((same) => ({
    paths: same.map(({ route: { steps } }) => ({ scope: steps.slice(0, -1), step: steps[steps.length - 1] })),
    heads: same[0].heads,
  }));
}

function visitElements(
  root: Route,
  isTemplate: (node: NodeId) => boolean,
  layout: Layout,
  visit: (node: NodeId, route: Route, shape?: string) => void,
): void {
  const { page } = layout;
  const pending: [NodeId, Scope][] = [[DOCUMENT, { anchored: [], absolute: root, anyPosition: root, depth: 0 }]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [parent, scope] = next;
    const children = page.children(parent).filter((child) => isReadable(page, child));
    for (const [tag, siblings] of groupBy(children, (child) => page.tag(child))) {
      // Only a browser adds <tbody>, so paths step over it.
      const deep = tag === "tr";
      const bare: Turn = { key: tag, build: () => element(tag) };
      // The cells of a grid are one list, whichever row they are in.
      const anyRow = tag === "td" && scope.anchored.length === 0 ? [scope.anyPosition] : [];
      const prefixes = new Set([...scope.anchored.flat(), scope.absolute, ...anyRow]);
      siblings.forEach((node, rank) => {
        const leaves = leafCount(layout, node);
        if (
          leaves === 0 ||
          (leaves === 1 && (siblings.length === 1 || (tag === "td" && siblings.length > MAX_GRID_COLUMNS)))
        )
          return;
        const named = namedTurns(page, node);
        for (const turn of named) visit(node, root.follow(turn, true));
        const shape = siblings.length > 3 ? shapeOf(layout, node) : undefined;
        for (const prefix of prefixes) {
          for (const turn of [bare, ...named]) visit(node, prefix.follow(turn, deep));
          if (shape) visit(node, prefix.follow(bare, deep), shape);
        }
        if (leaves === 1 || scope.depth >= MAX_DEPTH || isTemplate(node)) return;
        const own = [...idTurns(page, node), ...named].map((turn) => root.follow(turn, true));
        const inherited = scope.anchored.map((routes) => routes.map((route) => route.follow(bare, deep)));
        const placed =
          siblings.length > 1 ? { key: `${tag} ${rank}`, build: () => where(element(tag), rank + 1) } : bare;
        const inner = {
          anchored: (own.length > 0 ? [own, ...inherited] : inherited).slice(0, SCOPE_ANCHORS),
          absolute: scope.absolute.follow(placed, deep),
          anyPosition: scope.absolute.follow(bare, deep),
          depth: scope.depth + 1,
        };
        pending.push([node, tag === "tbody" ? scope : inner]);
      });
    }
  }
}

function attributeTurn(tag: string, name: string, value: string | undefined): Turn[] {
  return value ? [{ key: `${tag} ${name}=${value}`, build: () => where(element(tag), attributeIs(name, value)) }] : [];
}

function idTurns(page: Page, node: NodeId): Turn[] {
  return attributeTurn(page.tag(node), "id", stableId(page, node));
}

function namedTurns(page: Page, node: NodeId): Turn[] {
  const tag = page.tag(node);
  const classes = stableClasses(page, node)
    .slice(0, SCOPE_CLASSES)
    .map((name) => ({ key: `${tag} .${name}`, build: () => where(element(tag), classIs(name)) }));
  return [...attributeTurn(tag, "itemtype", page.attribute(node, "itemtype")), ...classes];
}

/** Tells apart the rows of a record that spans several, where no class does. */
function shapeOf({ page, leaves, leavesBefore }: Layout, node: NodeId): string {
  const first = leaves[leavesBefore[node]];
  const cells = page.tag(node) === "tr" ? page.children(node).filter((child) => page.isElement(child)).length : 0;
  return ` ${cells} ${first.holder === node ? "" : first.classed > node ? first.slot : first.bareSlot}`;
}
