// The ways in which the claims on an attribute's cells can have come about, in columns.
import { maxBy } from "../../../core/collections.ts";
import { IntList } from "../../../core/columns.ts";
import type { Claim, DataItem } from "../model.ts";
import { COMPARED_VALUES, SAME_TIME_MS } from "../tuning.ts";

/** Data items with their hypotheses, and how likely each is. Claims and hypotheses are numbered through all items. */
export interface Posteriors {
  items: DataItem[];
  /** By item, with one more entry that closes the last. */
  firstClaim: Int32Array;
  /** An item has first one hypothesis for each value, that it has been true all along, and then the changes. */
  firstHypothesis: Int32Array;
  /** By item: the time between its first and last fetch; 0 if that is one crawl, or unknown. */
  spansMs: Float64Array;

  /** By claim. */
  sites: Int32Array;
  weights: Float64Array;
  /** The first of its item's values that it supports, or a negative number of its own. */
  sides: Int32Array;
  /** The share of a vote that it casts. */
  votes: Float64Array;

  /** By hypothesis: the true value's place among the item's, and its size and oddity. */
  truths: Int32Array;
  sizes: Int32Array;
  oddities: Int32Array;
  /** For a change: the share of the time between the first and the last fetch in which it can have happened. Else 0. */
  windows: Float64Array;
  /** What an item's leave of 1 is the probability that no site has the true value. */
  beliefs: Float64Array;
  /** Its stretch of the `backers`. Those before `firstPartial` are whole, and the rest omit some of a list's items. */
  firstBacker: Int32Array;
  firstPartial: Int32Array;

  /** The claims that were right when they were fetched, one hypothesis after another. */
  backers: Int32Array;
}

export function posteriorsOf(items: DataItem[]): Posteriors {
  const firstClaim = new Int32Array(items.length + 1);
  for (let item = 0; item < items.length; item++) firstClaim[item + 1] = firstClaim[item] + items[item].claims.length;
  const sites = new Int32Array(firstClaim[items.length]);
  const weights = new Float64Array(sites.length);
  const sides = new Int32Array(sites.length);
  const firstHypothesis = new Int32Array(items.length + 1);
  const spansMs = new Float64Array(items.length);
  const hypotheses = new Hypotheses();
  for (let item = 0; item < items.length; item++) {
    const { claims, values } = items[item];
    const first = firstClaim[item];
    for (let turn = 0; turn < claims.length; turn++) {
      sites[first + turn] = claims[turn].site;
      weights[first + turn] = claims[turn].weight;
      sides[first + turn] = -1 - turn;
    }
    for (let side = 0; side < values.length; side++) {
      const { supporting, partial } = values[side];
      for (let at = 0; at < supporting.length; at++)
        if (sides[first + supporting[at].turn] < 0) sides[first + supporting[at].turn] = side;
      hypotheses.add(items[item], first, side, supporting, partial, 0);
    }
    const span = latest(claims) - earliest(claims);
    if (span >= SAME_TIME_MS) {
      spansMs[item] = span;
      addChanges(hypotheses, items[item], first, span);
    }
    firstHypothesis[item + 1] = hypotheses.length;
  }
  return {
    items,
    firstClaim,
    firstHypothesis,
    spansMs,
    sites,
    weights,
    sides,
    votes: weights.slice(),
    ...hypotheses.toColumns(),
  };
}

/** That a value has taken the place of another. */
function addChanges(hypotheses: Hypotheses, item: DataItem, first: number, span: number): void {
  for (const [side, { supporting, partial }] of item.values.slice(0, COMPARED_VALUES).entries()) {
    const since = earliest(supporting);
    const before = item.values.map((other) => other.supporting.filter(({ time }) => time <= since - SAME_TIME_MS));
    const stale = maxBy(before, (some) => some.length) ?? [];
    if (stale.length === 0) continue;
    const right = [...new Set([...stale, ...supporting])];
    const omitting = partial.filter((claim) => !right.includes(claim));
    hypotheses.add(item, first, side, right, omitting, (since - latest(stale)) / span);
  }
}

/** Collects the columns that are by hypothesis. */
class Hypotheses {
  readonly #truths = new IntList();
  readonly #sizes = new IntList();
  readonly #oddities = new IntList();
  readonly #windows: number[] = [];
  readonly #firstBacker = new IntList();
  readonly #firstPartial = new IntList();
  readonly #backers = new IntList();

  constructor() {
    this.#firstBacker.push(0);
  }

  get length(): number {
    return this.#truths.length;
  }

  /** `first` is the number of the item's first claim. */
  add({ values }: DataItem, first: number, truth: number, right: Claim[], partial: Claim[], window: number): void {
    const backers = this.#backers;
    this.#truths.push(truth);
    this.#sizes.push(values[truth].size);
    this.#oddities.push(values[truth].oddity);
    this.#windows.push(window);
    for (let at = 0; at < right.length; at++) backers.push(first + right[at].turn);
    this.#firstPartial.push(backers.length);
    for (let at = 0; at < partial.length; at++) backers.push(first + partial[at].turn);
    this.#firstBacker.push(backers.length);
  }

  toColumns() {
    return {
      truths: this.#truths.toArray(),
      sizes: this.#sizes.toArray(),
      oddities: this.#oddities.toArray(),
      windows: new Float64Array(this.#windows),
      beliefs: new Float64Array(this.length),
      firstBacker: this.#firstBacker.toArray(),
      firstPartial: this.#firstPartial.toArray(),
      backers: this.#backers.toArray(),
    };
  }
}

/** By claim: the probability that it says nothing false. */
export function soundness({ sites, beliefs, firstBacker, backers }: Posteriors): Float64Array {
  const sound = new Float64Array(sites.length);
  for (let at = 0; at < beliefs.length; at++)
    for (let i = firstBacker[at]; i < firstBacker[at + 1]; i++) sound[backers[i]] += beliefs[at];
  return sound;
}

// Both are NaN if any time is unknown.
function earliest(claims: Claim[]): number {
  let time = claims[0].time;
  for (let at = 1; at < claims.length; at++) time = Math.min(time, claims[at].time);
  return time;
}

function latest(claims: Claim[]): number {
  let time = claims[0].time;
  for (let at = 1; at < claims.length; at++) time = Math.max(time, claims[at].time);
  return time;
}
