import { addTo } from "../../../core/collections.ts";
import { largestFirst, sortedBy } from "../../../core/columns.ts";
import type { Pairs } from "../records.ts";
import { LIKELY } from "../tuning.ts";
import type { SiblingDoubt } from "./siblings.ts";

export interface ScoredPair {
  a: number;
  b: number;
  /** The odds of a match by the pair's own values. */
  strength: number;
  /** The odds that this pair or one of its rivals is a match. */
  odds: number;
  /** The probability that it is then this pair, and that the two are not siblings. */
  share: number;
  siblings?: SiblingDoubt;
  sameIdentifier: boolean;
}

/** Scored pairs in columns, as there are several for each record. */
export class ScoredPairs implements Pairs {
  readonly a: Int32Array;
  readonly b: Int32Array;
  readonly strength: Float64Array;
  readonly odds: Float64Array;
  readonly share: Float64Array;
  readonly sameIdentifier: Uint8Array;
  readonly siblings = new Map<number, SiblingDoubt>();

  constructor({ a, b }: Pairs) {
    this.a = a;
    this.b = b;
    this.strength = new Float64Array(a.length);
    this.odds = new Float64Array(a.length);
    this.share = new Float64Array(a.length);
    this.sameIdentifier = new Uint8Array(a.length);
  }

  get(at: number): ScoredPair {
    return {
      a: this.a[at],
      b: this.b[at],
      strength: this.strength[at],
      odds: this.odds[at],
      share: this.share[at],
      siblings: this.siblings.get(at),
      sameIdentifier: this.sameIdentifier[at] === 1,
    };
  }

  /** The places of the likely pairs first, and each lot by its strength. */
  strongestFirst(): Int32Array {
    const lots = new Int32Array(this.a.length);
    for (let at = 0; at < lots.length; at++) lots[at] = this.#isLikely(at) ? 0 : 1;
    return sortedBy(largestFirst(this.strength), lots, 2);
  }

  #isLikely(at: number): boolean {
    return this.share[at] / (1 + 1 / this.odds[at]) > LIKELY;
  }

  /** Siblings are rivals even in two sites: "J. Okoro" is Jonas of one or Jacob of the other, and not both. */
  shareBetweenSiblings(): void {
    const { a, b, strength, share } = this;
    const siblings = [...this.siblings].filter(([, { probability }]) => probability > LIKELY);
    const involved = new Set(siblings.flatMap(([at]) => [a[at], b[at]]));
    const likely = new Map<number, number[]>();
    for (let at = 0; involved.size > 0 && at < a.length; at++) {
      if (involved.has(a[at]) && this.#isLikely(at)) addTo(likely, a[at], at);
      if (involved.has(b[at]) && this.#isLikely(at)) addTo(likely, b[at], at);
    }
    const partner = (at: number, record: number): number => a[at] + b[at] - record;
    const cede = (own: number, rival: number, probability: number): void => {
      const lost = probability / (1 + strength[own] / strength[rival]);
      share[own] = Math.min(share[own], 1 - lost);
    };
    for (const [at, { probability }] of siblings) {
      for (const left of likely.get(a[at]) ?? []) {
        const right = likely.get(b[at])?.find((other) => partner(other, b[at]) === partner(left, a[at]));
        if (right === undefined) continue;
        cede(left, right, probability);
        cede(right, left, probability);
      }
    }
  }
}
