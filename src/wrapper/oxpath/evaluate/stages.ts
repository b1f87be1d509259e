// The stages that paths are made of.
import { groupBy } from "../../../core/collections.ts";
import { DOCUMENT } from "../../../html/page.ts";
import type { Item } from "../../../html/xpath/items.ts";
import type { PageIndex } from "../../../html/xpath/page-index.ts";
import { indexOf } from "../../../html/xpath/page-index.ts";
import type { Doc, Marker } from "../syntax/ast.ts";
import type { ActionRequest, Evaluator, Focus, Output, PageBatch, PathContext, Scope, Stage } from "./model.ts";

export function chained(stages: readonly Stage[]): Stage {
  return stages.reduce(
    (first, next) =>
      async function* (batch, scope) {
        for await (const reached of first(batch, scope)) if (reached.contexts.length > 0) yield* next(reached, scope);
      },
  );
}

/** Moves the contexts along plain XPath. Those of one record move as a set, so that no node is reached twice. */
export function moving(select: (index: PageIndex, items: readonly Item[]) => readonly Item[]): Stage {
  return (batch) => {
    const contexts = [...groupBy(batch.contexts, ({ record }) => record)].flatMap(([record, group]) => {
      const items = group.map(({ item }) => item).sort((a, b) => a - b);
      return select(indexOf(batch.page), items).map((item) => ({ item, record }));
    });
    return [{ ...batch, contexts }];
  };
}

/** Runs a stage on one context at a time. */
export function singly(stage: Stage): Stage {
  return async function* (batch, scope) {
    for (const [i, context] of batch.contexts.entries()) {
      yield* stage({ ...batch, contexts: [context], more: batch.more || i < batch.contexts.length - 1 }, scope);
    }
  };
}

/** Joins the neighbouring batches of a page into one, in document order. */
export function gathered(stage: Stage): Stage {
  return async function* (batch, scope) {
    const joined: PageBatch[] = [];
    for await (const { page, contexts } of stage(batch, scope)) {
      if (joined.at(-1)?.page !== page) joined.push({ page, contexts: [], more: true });
      for (const context of contexts) joined[joined.length - 1].contexts.push(context);
    }
    for (const [i, { page, contexts }] of joined.entries()) {
      const ordered = [...groupBy(contexts, ({ item }) => item)].sort(([a], [b]) => a - b);
      const distinct = ordered.flatMap(([, same]) => [...new Map(same.map((one) => [one.record, one])).values()]);
      yield { page, contexts: distinct, more: batch.more || i < joined.length - 1 };
    }
  };
}

export function opening(doc: Doc, waitSeconds: number): Stage {
  return async function* ({ contexts: [{ record }], more }, { navigator }) {
    yield { page: await navigator.open(doc, waitSeconds), contexts: [{ item: DOCUMENT, record }], more };
  };
}

export function acting(action: Pick<ActionRequest, "gesture" | "waitSeconds">, absolute: boolean): Stage {
  return singly(async function* ({ page, contexts: [{ item, record }], more }, { navigator }) {
    const outcome = await navigator.act({ ...action, page, item, returning: more });
    const next = absolute ? DOCUMENT : outcome?.item;
    if (outcome && next !== undefined) yield { page: outcome.page, contexts: [{ item: next, record }], more };
  });
}

/** A marker, or a predicate that may hold markers and actions. */
export type Qualifier =
  { marker: Marker; value?: Evaluator<string> } | { holds: Evaluator<boolean>; positional: boolean };

interface Candidate extends PathContext {
  /** The stretches of the outputs that were made for it. */
  made: [from: number, to: number][];
}

/** Applies a step's qualifiers node by node. What was extracted for a node is withdrawn if a predicate rejects it. */
export function qualifying(qualifiers: readonly Qualifier[]): Stage {
  // A positional predicate has to see all the nodes that the ones before it left.
  const passes: Qualifier[][] = [];
  for (const qualifier of qualifiers) {
    if (passes.length === 0 || ("holds" in qualifier && qualifier.positional)) passes.push([]);
    passes[passes.length - 1].push(qualifier);
  }
  return async function* (batch, scope) {
    let candidates = batch.contexts.map((context): Candidate => ({ ...context, made: [] }));
    for (const pass of passes) {
      const kept: Candidate[] = [];
      for (const [i, candidate] of candidates.entries()) {
        const focus = { page: batch.page, item: candidate.item, position: i + 1, size: candidates.length };
        const from = scope.outputs.length;
        const passed = await qualifies(candidate, pass, focus, scope);
        candidate.made.push([from, scope.outputs.length]);
        if (passed) kept.push(candidate);
        else
          for (const stretch of candidate.made)
            for (const output of scope.outputs.slice(...stretch)) output.withdrawn = true;
      }
      candidates = kept;
    }
    yield { ...batch, contexts: candidates.map(({ item, record }) => ({ item, record })) };
  };
}

async function qualifies(context: PathContext, qualifiers: Qualifier[], focus: Focus, scope: Scope): Promise<boolean> {
  for (const qualifier of qualifiers) {
    const inner = { ...scope, parent: context.record ?? scope.parent };
    if ("holds" in qualifier) {
      if (await qualifier.holds(focus, inner)) continue;
      return false;
    }
    const output: Output = {
      marker: qualifier.marker,
      value: await qualifier.value?.(focus, inner),
      parent: scope.parent,
    };
    scope.outputs.push(output);
    if (output.value === undefined) context.record = output;
  }
  return true;
}
