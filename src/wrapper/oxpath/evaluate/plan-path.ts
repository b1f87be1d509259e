// Cuts a path into stages: stretches of plain XPath, and the markers, actions and stars between them.
import { DOCUMENT } from "../../../html/page.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import { isReverse } from "../../../html/xpath/axes.ts";
import type { Compiler } from "../../../html/xpath/compile.ts";
import { inOrder } from "../../../html/xpath/items.ts";
import { compileSelection } from "../../../html/xpath/path.ts";
import { XPathError } from "../../../html/xpath/scanner.ts";
import { MAX_NESTING } from "../../../html/xpath/tuning.ts";
import {
  type Action,
  contains,
  isPure,
  type OXExpression,
  type OXPath,
  type OXStep,
  type Star,
} from "../syntax/ast.ts";
import type { Variables } from "../syntax/variables.ts";
import { MAX_ROUNDS } from "../tuning.ts";
import type { Lowering } from "./lower.ts";
import type { Stage } from "./model.ts";
import { acting, chained, gathered, moving, opening, type Qualifier, qualifying, singly } from "./stages.ts";
import { repeating } from "./star.ts";

export interface Tools {
  variables: Variables;
  lowering: Lowering;
  compiler: Compiler;
  qualifier(node: OXExpression): Qualifier;
}

const toRoot = moving(() => [DOCUMENT]);
const reversing: Stage = (batch) => [{ ...batch, contexts: batch.contexts.toReversed() }];

export function planNodes(node: OXExpression, tools: Tools): Stage {
  if (isPure(node)) {
    const { run } = tools.compiler.nodeSet(tools.lowering.expression(node));
    return moving((index, items) => inOrder(items.flatMap((item) => run(index, item, 1, 1))));
  }
  if (node.kind === "path") return planPath(node, tools);
  if (node.kind === "doc") return opening(node, tools.variables.amount(node.wait, 0));
  if (node.kind !== "binary" || node.operator !== "|") throw new XPathError("expected nodes", node.from);
  const [left, right] = [planNodes(node.left, tools), planNodes(node.right, tools)];
  const union: Stage = async function* (batch, scope) {
    yield* left({ ...batch, more: true }, scope);
    yield* right(batch, scope);
  };
  return acts(node) ? union : gathered(union);
}

function acts(node: OXExpression): boolean {
  return contains(node, ["action", "doc"]);
}

function planPath({ start, predicates, steps, from }: OXPath, tools: Tools): Stage {
  const stages = start === "context" ? [] : [start === "root" ? toRoot : planNodes(start, tools)];
  if (predicates.length > 0) stages.push(qualifying(predicates.map(tools.qualifier)));
  let plain: AxisStep[] = [];
  const move = (): void => {
    if (plain.length > 0) stages.push(moving(compileSelection(plain, tools.compiler)));
    plain = [];
  };
  for (const step of steps) {
    const { head, qualifiers } = splitStep(step, tools);
    const counts = qualifiers.some((qualifier) => "holds" in qualifier && qualifier.positional);
    if (head && !counts) plain.push(head);
    if (head && qualifiers.length === 0) continue;
    move();
    if (head && counts) {
      // Positions count from each context on its own, along the axis.
      const along = [moving(compileSelection([head], tools.compiler)), ...(isReverse(head.axis) ? [reversing] : [])];
      stages.push(gathered(singly(chained([...along, qualifying(qualifiers)]))));
      continue;
    }
    if (step.kind === "action") stages.push(planAction(step, tools));
    if (step.kind === "star") stages.push(planStar(step, tools));
    if (qualifiers.length > 0) stages.push(qualifying(qualifiers));
  }
  move();
  if (stages.length > MAX_NESTING) throw new XPathError(`a path has more than ${MAX_NESTING} parts`, from);
  return chained(stages);
}

/** The part of a step that is plain XPath, and the rest. Markers reject nothing, so predicates move ahead of them. */
function splitStep(step: OXStep, tools: Tools): { head?: AxisStep; qualifiers: Qualifier[] } {
  const predicates = "predicates" in step ? step.predicates : [];
  if (step.kind !== "step" && step.kind !== "style") return { qualifiers: predicates.map(tools.qualifier) };
  const barrier = predicates.findIndex((node) => !isPure(node) && node.kind !== "marker" && node.kind !== "optional");
  const ahead = new Set(predicates.slice(0, barrier < 0 ? undefined : barrier).filter(isPure));
  const head = tools.lowering.step({ ...step, predicates: [...ahead] });
  return { head, qualifiers: predicates.filter((node) => !ahead.has(node)).map(tools.qualifier) };
}

function planAction({ gesture, wait, absolute, from }: Action, { variables }: Tools): Stage {
  const filled =
    "name" in gesture
      ? { text: variables.value(gesture) }
      : "text" in gesture
        ? { text: variables.fill(gesture.text, from) }
        : gesture;
  return acting({ gesture: filled, waitSeconds: variables.amount(wait, 0) }, absolute);
}

function planStar(star: Star, tools: Tools): Stage {
  const least = tools.variables.amount(star.least, 0);
  const most = tools.variables.amount(star.most, Number.POSITIVE_INFINITY);
  const written = typeof star.least === "number" && typeof star.most === "number";
  if (written && least > most)
    throw new XPathError(`a star cannot run at least ${least} and at most ${most} times`, star.from);
  if (least > MAX_ROUNDS) throw new XPathError(`a star's lower bound is at most ${MAX_ROUNDS}`, star.from);
  const stage = repeating(planNodes(star.path, tools), least, most, acts(star.path));
  return acts(star.path) ? stage : gathered(stage);
}
