import { NONE, type NodeId } from "../page/page.ts";

/** A location step in its spellings, from the plainest to the most careful. */
export type Spellings = readonly string[];

/** One XPath, and the node that it reaches on each page. */
export class Place {
  readonly from: Place | undefined;
  /** The start of the path: a label, an id or the like. */
  readonly landmark: Place;
  /** From 0 to 1: how likely the path is to survive a change to the template. */
  readonly sturdiness: number;
  /** By page; `NONE` where the path reaches nothing. */
  readonly nodes: NodeId[];
  /** By page, for a step without a position: all the nodes that it reaches. */
  readonly all: NodeId[][] = [];
  readonly #spellings: Spellings;
  #next: Map<string, Place> | undefined;

  constructor(pages: number, from?: Place, spellings: Spellings = [""], sturdiness = 1) {
    this.from = from;
    this.landmark = from?.from ? from.landmark : this;
    this.sturdiness = (from?.sturdiness ?? 1) * sturdiness;
    this.nodes = new Array(pages).fill(NONE);
    this.#spellings = spellings;
  }

  /** The place one step further on. Steps with one `key` are one step, spelled as when first taken. */
  step(key: string, sturdiness: number, spell: () => Spellings = () => [key]): Place {
    this.#next ??= new Map();
    let place = this.#next.get(key);
    if (!place) {
      place = new Place(this.nodes.length, this, spell(), sturdiness);
      this.#next.set(key, place);
    }
    return place;
  }

  /** Records what the path reaches on a page. Of several nodes the first counts, as it does for a field. */
  reach(page: number, node: NodeId): Place {
    if (this.nodes[page] === NONE) this.nodes[page] = node;
    return this;
  }

  /** Every place that was reached from this one. */
  onwards(): Place[] {
    const places: Place[] = [this];
    for (const place of places) for (const next of place.#next?.values() ?? []) places.push(next);
    return places.slice(1);
  }

  /** The path in each of its spellings. */
  xpaths(): string[] {
    const steps: Spellings[] = [];
    for (let place: Place | undefined = this; place; place = place.from) steps.push(place.#spellings);
    steps.reverse();
    const spell = (care: number): string => steps.map((step) => step[Math.min(care, step.length - 1)]).join("");
    return [...new Set([0, 1, 2].map(spell))];
  }
}
