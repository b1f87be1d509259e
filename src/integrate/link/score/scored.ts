import { addTo } from "../../../core/collections.ts";
import { placesWhere } from "../columns.ts";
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
export class ScoredPairs {
  readonly #pairs: Pairs;
  readonly #strength: Float64Array;
  readonly #odds: Float64Array;
  readonly #share: Float64Array;
  readonly #sameIdentifier: Uint8Array;
  readonly #siblings = new Map<number, SiblingDoubt>();

  constructor(pairs: Pairs, score: (at: number) => Omit<ScoredPair, keyof Pairs>) {
    const { length } = pairs.a;
    this.#pairs = pairs;
    this.#strength = new Float64Array(length);
    this.#odds = new Float64Array(length);
    this.#share = new Float64Array(length);
    this.#sameIdentifier = new Uint8Array(length);
    for (let at = 0; at < length; at++) {
      const { strength, odds, share, siblings, sameIdentifier } = score(at);
      this.#strength[at] = strength;
      this.#odds[at] = odds;
      this.#share[at] = share;
      this.#sameIdentifier[at] = Number(sameIdentifier);
      if (siblings) this.#siblings.set(at, siblings);
    }
    this.#shareBetweenSiblings();
  }

  get length(): number {
    return this.#odds.length;
  }

  /** The likely pairs first, and each lot by its strength. */
  *strongestFirst(): Generator<ScoredPair> {
    const strength = this.#strength;
    for (const likely of [true, false]) {
      const lot = placesWhere(this.length, (at) => this.#isLikely(at) === likely);
      for (const at of lot.sort((x, y) => strength[y] - strength[x])) {
        yield {
          a: this.#pairs.a[at],
          b: this.#pairs.b[at],
          strength: strength[at],
          odds: this.#odds[at],
          share: this.#share[at],
          siblings: this.#siblings.get(at),
          sameIdentifier: this.#sameIdentifier[at] === 1,
        };
      }
    }
  }

  #isLikely(at: number): boolean {
    return this.#share[at] / (1 + 1 / this.#odds[at]) > LIKELY;
  }

  /** Siblings are rivals even in two sites: "J. Okoro" is Jonas of one or Jacob of the other, and not both. */
  #shareBetweenSiblings(): void {
    const { a, b } = this.#pairs;
    const siblings = [...this.#siblings].filter(([, { probability }]) => probability > LIKELY);
    const involved = new Set(siblings.flatMap(([at]) => [a[at], b[at]]));
    const likely = new Map<number, number[]>();
    for (let at = 0; involved.size > 0 && at < this.length; at++) {
      for (const record of [a[at], b[at]]) if (involved.has(record) && this.#isLikely(at)) addTo(likely, record, at);
    }
    const partner = (at: number, record: number): number => a[at] + b[at] - record;
    const cede = (own: number, rival: number, probability: number): void => {
      const lost = probability / (1 + this.#strength[own] / this.#strength[rival]);
      this.#share[own] = Math.min(this.#share[own], 1 - lost);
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
