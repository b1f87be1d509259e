import { NONE, type NodeId } from "../../../html/page.ts";

/** A location step in its spellings, from the plainest to the most careful. */
export type Spellings = readonly string[];

const TELLING = /^\/(?:h[1-6]$|[\w*-]+(?:\(\))?\[(?!normalize-space\(\)\]))/;

/** One XPath, and the node that it reaches on each page. */
export class Place {
  readonly from: Place | undefined;
  /** The start of the path: a label, an id or the like. */
  readonly landmark: Place;
  readonly steps: number;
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
    this.steps = from ? from.steps + 1 : 0;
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

  /** The ways to write the path, the shortest first. Which of them is right, only the pages can tell. */
  xpaths(): string[] {
    const steps: Spellings[] = [];
    for (let place: Place | undefined = this; place?.from; place = place.from) steps.unshift(place.#spellings);
    const spell = (part: Spellings[], care = 0): string =>
      part.map((step) => step[Math.min(care, step.length - 1)]).join("");
    const paths = [0, 1, 2].map((care) => spell(steps, care));
    // The steps down to the last one that tells an element by more than its position may be left out.
    const telling = steps.findLastIndex(([step]) => TELLING.test(step));
    const start = Math.max(
      0,
      steps.findLastIndex(([step], at) => at < telling && step.startsWith("/following-sibling")),
    );
    const kept = steps[start + 1]?.[0].startsWith("[") ? start + 2 : start + 1;
    if (telling <= kept) return [...new Set(paths)];
    return [...new Set([`${spell(steps.slice(0, kept))}/${spell(steps.slice(telling))}`, ...paths])];
  }
}
