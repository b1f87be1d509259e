import { addTo, range } from "../../core/collections.ts";
import { NONE, type NodeId, type Page, perPage } from "../page.ts";
import { attributeOf, type Item, isAttribute } from "./items.ts";
import { TextIndex } from "./text-index.ts";
import { FEW_CHILDREN, FEW_LOOKUPS, MAX_REMEMBERED } from "./tuning.ts";

export const NOTHING: readonly Item[] = [];

export const indexOf = perPage((page) => new PageIndex(page));

/** Whether a node other than an attribute passes a node test. */
export function nodeTest(test: string): (page: Page, node: NodeId) => boolean {
  if (test === "node()") return () => true;
  if (test === "*") return (page, node) => page.isElement(node);
  const tag = tagOf(test);
  return (page, node) => page.tag(node) === tag;
}

function tagOf(test: string): string {
  return test.endsWith("()") ? `#${test.slice(0, -2)}` : test;
}

interface Latest<T> {
  item: Item;
  name: string;
  result: T;
}

/** What the expressions run on one page share. Each part is built when one of them first needs it. */
export class PageIndex {
  readonly page: Page;
  readonly #byTest = new Map<string, NodeId[]>();
  readonly #byValue = new Map<string, Map<string, NodeId[]>>();
  readonly #wideParents = new Map<NodeId, Map<string, NodeId[]>>();
  readonly #selections = new Map<string, readonly Item[]>();
  readonly #asked = new Map<string, number>();
  /** The fields of a record ask the same of it, one after another. */
  #latestChildren: Latest<readonly NodeId[]> = { item: NONE, name: "", result: NOTHING };
  #latestVerdict: Latest<boolean> = { item: NONE, name: "", result: false };
  #results: Map<object, unknown> | undefined;
  #texts: TextIndex | undefined;

  constructor(page: Page) {
    this.page = page;
  }

  get texts(): TextIndex {
    this.#texts ??= new TextIndex(this.page);
    return this.#texts;
  }

  /** Every node that passes a node test. */
  all(test: string): readonly NodeId[] {
    const known = this.#byTest.get(test);
    if (known) return known;
    const { page } = this;
    const nodes = test === "node()" ? range(page.size) : test === "*" ? page.elements() : page.tagged(tagOf(test));
    this.#byTest.set(test, nodes);
    return nodes;
  }

  /** Counts a search of a share of the page, and says whether the table of this name is by now worth building. */
  isAskedOften(name: string, share: number): boolean {
    const times = (this.#asked.get(name) ?? 0) + share;
    this.#asked.set(name, times);
    return times > FEW_LOOKUPS;
  }

  /** Some nodes, by the values that `read` finds on each. `name` stands for the nodes and the reading. */
  byValue(name: string, nodes: () => readonly NodeId[], read: NodeKeys): ReadonlyMap<string, readonly NodeId[]> {
    const known = this.#byValue.get(name);
    if (known) return known;
    const table = new Map<string, NodeId[]>();
    for (const node of nodes()) {
      const values = read(this, node);
      if (typeof values === "string") addTo(table, values, node);
      else if (values) for (const value of values) if (table.get(value)?.at(-1) !== node) addTo(table, value, node);
    }
    this.#byValue.set(name, table);
    return table;
  }

  /** The children that pass a filter, which `name` stands for. */
  children(parent: NodeId, name: string, passes: (index: PageIndex, node: NodeId) => boolean): readonly NodeId[] {
    const latest = this.#latestChildren;
    if (latest.item === parent && latest.name === name) return latest.result;
    const known = this.#wideParents.get(parent)?.get(name);
    if (known) return known;
    const { page } = this;
    const children: NodeId[] = [];
    let walked = 0;
    for (let child = parent + 1, end = page.end(parent); child < end; child = page.end(child), walked++) {
      if (passes(this, child)) children.push(child);
    }
    if (walked > FEW_CHILDREN) {
      this.#wideParents.set(parent, (this.#wideParents.get(parent) ?? new Map()).set(name, children));
    }
    this.#latestChildren = { item: parent, name, result: children };
    return children;
  }

  /** Whether an item passes a filter, which `name` stands for. */
  passes(item: Item, name: string, passes: (index: PageIndex, item: Item) => boolean): boolean {
    const latest = this.#latestVerdict;
    if (latest.item === item && latest.name === name) return latest.result;
    const result = passes(this, item);
    this.#latestVerdict = { item, name, result };
    return result;
  }

  /** The result of some work, which `key` stands for. */
  once<T>(key: object, work: () => T): T {
    this.#results ??= new Map();
    if (!this.#results.has(key)) this.#results.set(key, work());
    return this.#results.get(key) as T;
  }

  recall(name: string): readonly Item[] | undefined {
    return this.#selections.get(name);
  }

  remember(name: string, items: readonly Item[]): readonly Item[] {
    if (this.#selections.size >= MAX_REMEMBERED) this.#selections.clear();
    this.#selections.set(name, items);
    return items;
  }

  stringValue(item: Item): string {
    return isAttribute(item) ? attributeOf(this.page, item).value : this.page.stringValue(item);
  }
}

/** The value or values under which a node is found. */
export type NodeKeys = (index: PageIndex, node: NodeId) => string | readonly string[] | undefined;
