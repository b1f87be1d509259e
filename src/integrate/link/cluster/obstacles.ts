// Why the groups of a pair's records cannot be one.
import { NEAR } from "../compare/levels.ts";
import { comparePair, type Grades, roomForGrades } from "../compare/vectors.ts";
import type { Scene } from "../scene.ts";
import type { LinkJudge } from "../score/score.ts";
import type { ScoredPair } from "../score/scored.ts";
import { siblingDoubt } from "../score/siblings.ts";
import { ACCEPTED, WITNESSES } from "../tuning.ts";

/** Examines one pair after another, by its witnesses: the other pairs that a link would make. */
export class Obstacles {
  readonly #scene: Scene;
  readonly #judge: LinkJudge;
  readonly #left = new Int32Array(WITNESSES ** 2);
  readonly #right = new Int32Array(WITNESSES ** 2);
  readonly #grades: Grades;

  constructor(scene: Scene, judge: LinkJudge) {
    this.#scene = scene;
    this.#judge = judge;
    this.#grades = roomForGrades(scene.comparisons.length);
  }

  /** What rules a link out for certain. */
  prohibition(a: number, b: number): string | undefined {
    const given = this.#scene.groups.keptApart(a, b);
    if (given) return given;
    const { objection } = this.#judge;
    let identifier = objection(a, b);
    for (let at = 0, witnesses = this.#callWitnesses(a, b); at < witnesses; at++)
      identifier ??= objection(this.#left[at], this.#right[at]);
    return identifier && `${identifier} identifies two things`;
  }

  /** What the links made so far say against one more. `support` multiplies its odds. */
  contradiction({ a, b, strength, sameIdentifier }: ScoredPair, support: number): string | undefined {
    const { groups, records } = this.#scene;
    const site = groups.sharedSite(a, b);
    if (site !== undefined && !sameIdentifier) return `would join two records of ${records.siteNames[site]}`;
    if (site !== undefined) return `${records.siteNames[site]} has two records with this identifier`;
    if (sameIdentifier) return undefined;
    const own = Math.log(strength * support);
    let weight = own;
    for (let at = 0, witnesses = this.#callWitnesses(a, b); at < witnesses; at++) {
      const doubt = siblingDoubt(this.#scene, this.#judge.siblings, this.#left[at], this.#right[at]);
      if (doubt && doubt.probability > ACCEPTED) return "their other records look like siblings";
      weight += this.#testimony(this.#left[at], this.#right[at]);
    }
    return weight < Math.min(0, own) ? "their other records disagree" : undefined;
  }

  /** A witness's match weight, which counts only if its records are far apart on something. */
  #testimony(a: number, b: number): number {
    const grades = this.#grades;
    comparePair(this.#scene.comparators, a, b, grades, 0);
    for (let k = 0; k < grades.levels.length; k++)
      if (grades.levels[k] < NEAR) return Math.log(this.#judge.likelihood.ratio(grades, 0));
    return 0;
  }

  /** Pairs the first records of the two groups, and returns how many pairs that makes. */
  #callWitnesses(a: number, b: number): number {
    const { groups } = this.#scene;
    let witnesses = 0;
    for (let i = 0, x = groups.leaderOf(a); i < WITNESSES && x >= 0; i++, x = groups.after(x)) {
      for (let j = 0, y = groups.leaderOf(b); j < WITNESSES && y >= 0; j++, y = groups.after(y)) {
        if (x === a && y === b) continue;
        this.#left[witnesses] = Math.min(x, y);
        this.#right[witnesses++] = Math.max(x, y);
      }
    }
    return witnesses;
  }
}
