import type { Page } from "../../../html/page.ts";
import type { Item } from "../../../html/xpath/items.ts";
import type { Doc, Gesture, Marker } from "../syntax/ast.ts";

/** Where pages come from. The evaluator sees only still pages, and asks for the next. */
export interface Navigator {
  /** Its address still holds its variables: where a saved page stands in for it, they need no values. */
  open(doc: Doc, waitSeconds: number): Promise<Page>;
  /** Nothing if the gesture cannot be done there. */
  act(request: ActionRequest): Promise<ActionOutcome | undefined>;
}

export interface ActionRequest {
  page: Page;
  item: Item;
  gesture: Gesture;
  waitSeconds: number;
  /** Whether more may be done on the page as it is now. */
  returning: boolean;
}

export interface ActionOutcome {
  page: Page;
  /** The same place in the changed page, if it still has one. */
  item?: Item;
}

/** What one marker gave at one node. */
export interface Output {
  marker: Marker;
  /** Absent for a record. */
  value?: string;
  /** Absent at the top level. */
  parent?: Output;
  /** Set when a predicate later rejects the node. */
  withdrawn?: boolean;
}

/** A node that a path has reached, and the last record that the path made on the way. */
export interface PathContext {
  item: Item;
  record?: Output;
}

/** The contexts that lie on one page. */
export interface PageBatch {
  page: Page;
  contexts: PathContext[];
  /** Whether other batches may follow it. */
  more: boolean;
}

/** What a path runs within. */
export interface Scope {
  navigator: Navigator;
  /** Everything extracted so far, in order. */
  outputs: Output[];
  /** The record under which the markers of this path nest. */
  parent?: Output;
  warn(message: string): void;
}

/** A stretch of a path. It is lazy, so that each page is dealt with before the next action leaves it. */
export type Stage = (batch: PageBatch, scope: Scope) => AsyncIterable<PageBatch> | Iterable<PageBatch>;

/** One node as the context of an expression. */
export interface Focus {
  page: Page;
  item: Item;
  position: number;
  size: number;
}

export type Evaluator<T> = (focus: Focus, scope: Scope) => T | Promise<T>;
