import { DOCUMENT } from "../page.ts";
import { type AxisStep, type Expression, isGap, type Path } from "./ast.ts";
import { CONTEXT } from "./functions.ts";
import { type Item, isAttribute } from "./items.ts";
import type { PageIndex } from "./page-index.ts";
import { filtered, type Predicate } from "./predicates.ts";
import { printer } from "./printer.ts";
import type { CompiledStep } from "./step.ts";
import { mapped, type NodeSet } from "./values.ts";

/** How a path has the expressions inside it compiled. */
export interface PartCompiler {
  nodeSet: (expression: Expression) => NodeSet;
  /** `written` is the step as printed. */
  step: (step: AxisStep, written: string, anyDepth: boolean) => CompiledStep;
  predicate: (expression: Expression) => Predicate;
}

interface Stage extends CompiledStep {
  /** The text of the path up to here. */
  prefix: string;
}

export function compilePath({ start, predicates, steps }: Path, compiler: PartCompiler): NodeSet {
  const stages = compileStages(steps, compiler);
  if (start === "root") return { type: "nodes", fixed: true, run: (index) => fromRoot(index, stages) };
  if (start === "context") return fromContext(steps, stages);
  const filters = predicates.map(compiler.predicate);
  const { fixed, run: first } = compiler.nodeSet(start);
  const run = mapped(first, (items, index) => follow(index, filtered(index, items, filters), stages));
  return { type: "nodes", fixed, run };
}

/** Steps that are followed from many contexts at once. */
export function compileSelection(steps: AxisStep[], compiler: PartCompiler): CompiledStep["select"] {
  const stages = compileStages(steps, compiler);
  return (index, contexts) => follow(index, contexts, stages);
}

function compileStages(steps: AxisStep[], compiler: PartCompiler): Stage[] {
  const stages: Stage[] = [];
  let prefix = "";
  for (const [i, step] of steps.entries()) {
    if (isStill(step)) continue;
    const written = printer.step(step);
    prefix += `/${written}`;
    if (isGap(step) && steps[i + 1]?.axis === "child") continue;
    const anyDepth = step.axis === "child" && i > 0 && isGap(steps[i - 1]);
    const { slice, select } = compiler.step(step, written, anyDepth);
    stages.push({ slice, select, prefix });
  }
  return stages;
}

function isStill({ axis, test, predicates }: AxisStep): boolean {
  return axis === "self" && test === "node()" && predicates.length === 0;
}

function follow(index: PageIndex, contexts: readonly Item[], stages: Stage[]): readonly Item[] {
  let items = contexts;
  for (const stage of stages) items = stage.select(index, items);
  return items;
}

/** Goes on from the longest prefix that some path has already followed on this page. */
function fromRoot(index: PageIndex, stages: Stage[]): readonly Item[] {
  let done = stages.length;
  let known: readonly Item[] | undefined;
  for (; done > 0; done--) {
    known = index.recall(stages[done - 1].prefix);
    if (known) break;
  }
  let items = known ?? [DOCUMENT];
  for (; done < stages.length && items.length > 0; done++) {
    items = index.remember(stages[done].prefix, stages[done].select(index, items));
  }
  return items;
}

function fromContext(steps: AxisStep[], stages: Stage[]): NodeSet {
  if (stages.length === 0) return CONTEXT;
  const nodes: NodeSet = { type: "nodes", run: (index, item) => follow(index, [item], stages) };
  if (stages.length > 1) return nodes;
  const [{ axis, test, predicates }] = steps;
  if (axis === "attribute" && predicates.length === 0 && !/[*(]/.test(test)) {
    const value = ({ page }: PageIndex, item: Item): string | undefined =>
      isAttribute(item) ? undefined : page.attribute(item, test);
    return {
      ...nodes,
      exists: mapped(value, (text) => text !== undefined),
      string: mapped(value, (text) => text ?? ""),
    };
  }
  const [{ slice }] = stages;
  return {
    ...nodes,
    count: mapped(slice, ({ from, to }) => to - from),
    exists: mapped(slice, ({ from, to }) => to > from),
    string: mapped(slice, ({ items, from, to }, index) => (to > from ? index.stringValue(items[from]) : "")),
  };
}
