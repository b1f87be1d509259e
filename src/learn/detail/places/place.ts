import { NONE, type NodeId } from "../../../html/page.ts";
import type { AxisStep, Expression, Path } from "../../../html/xpath/ast.ts";
import { ANY_DEPTH, absolute, type Operand, OWN_TEXT, where } from "../../../html/xpath/build.ts";

/** The way from one place to the next in its spellings, from the plainest to the most careful. */
export type Spellings = readonly (readonly AxisStep[])[];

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
  /** Most places are never written. */
  readonly #spell: () => Spellings;
  #spelled: Spellings | undefined;
  #predicate: Operand | undefined;
  #next: Map<string | number, Place> | undefined;

  constructor(pages: number, from?: Place, spell: () => Spellings = () => [[]], sturdiness = 1) {
    this.from = from;
    this.landmark = from?.from ? from.landmark : this;
    this.steps = from ? from.steps + 1 : 0;
    this.sturdiness = (from?.sturdiness ?? 1) * sturdiness;
    this.nodes = new Array(pages).fill(NONE);
    this.#spell = spell;
  }

  get #spellings(): Spellings {
    this.#spelled ??= this.#spell();
    return this.#spelled;
  }

  /** The place one step further on. Steps with one `key` are one step, spelled as when first taken. */
  step(key: string | number, sturdiness: number, spell: () => Spellings): Place {
    this.#next ??= new Map();
    let place = this.#next.get(key);
    if (!place) {
      place = new Place(this.nodes.length, this, spell, sturdiness);
      this.#next.set(key, place);
    }
    return place;
  }

  /** The one of the nodes here that a predicate or a position picks. */
  member(key: string | number, sturdiness: number, predicate: Expression | number): Place {
    const place = this.step(key, sturdiness, () => [[]]);
    place.#predicate = predicate;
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
  paths(): Path[] {
    const trail: Place[] = [];
    for (let place: Place | undefined = this; place?.from; place = place.from) trail.unshift(place);
    const cares = Math.max(...trail.map((place) => place.#spellings.length));
    const paths = Array.from({ length: cares }, (_, care) => absolute(...Place.#write(trail, care)));
    // The steps down to the last one that tells an element by more than its position may be left out.
    const plainest = trail.map((place): AxisStep | undefined => place.#spellings[0][0]);
    const telling = plainest.findLastIndex(isTelling);
    const start = Math.max(
      0,
      plainest.findLastIndex((step, at) => at < telling && step?.axis === "following-sibling"),
    );
    const kept = plainest[start + 1] ? start + 1 : start + 2;
    if (telling <= kept) return paths;
    return [
      absolute(...Place.#write(trail.slice(0, kept)), ANY_DEPTH, ...Place.#write(trail.slice(telling))),
      ...paths,
    ];
  }

  static #write(trail: Place[], care = 0): AxisStep[] {
    const steps: AxisStep[] = [];
    for (const place of trail) {
      steps.push(...place.#spellings[Math.min(care, place.#spellings.length - 1)]);
      if (place.#predicate !== undefined) steps.push(where(steps.pop() as AxisStep, place.#predicate));
    }
    return steps;
  }
}

function isTelling(step: AxisStep | undefined): boolean {
  return step?.axis === "child" && (/^h[1-6]$/.test(step.test) || step.predicates.some((one) => one !== OWN_TEXT));
}
