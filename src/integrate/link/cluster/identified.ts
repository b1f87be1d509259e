import { groupBy } from "../../../core/collections.ts";
import { identifierOf } from "../compare/identifiers.ts";
import type { Scene } from "../scene.ts";
import { identifierObjection } from "../score/objections.ts";

/**
 * Joins the things that have one valid ISBN or the like, where that tells a site's records apart. A site that has
 * several with it leaves the choice to their other values, and so does another size or colour.
 */
export function joinIdentified({ comparisons, records, groups, differences, accepted }: Scene, things: number[]): void {
  const objection = identifierObjection(comparisons);
  const variants = [...comparisons.keys()].filter((k) => comparisons[k].role === "variant");
  for (const { name, role, distinct, at, texts } of comparisons) {
    const identify = role === "identifier" && distinct && identifierOf(texts);
    if (!identify) continue;
    for (const [value, holders] of groupBy(things, (record) => at[record])) {
      if (value < 0 || holders.length < 2 || !identify(texts[value])) continue;
      const bySite = groupBy(holders, (record) => records.siteOf[record]);
      const [a, ...others] = [...bySite.values()].flatMap((own) => (own.length === 1 ? own : []));
      for (const b of others) {
        const apart = groups.meet(a, b) || groups.keptApart(a, b) || objection(a, b);
        if (apart || differences.between(a, b, variants) === "variant") continue;
        groups.join(a, b);
        accepted.push({ a, b, score: 1, note: `one ${name} identifies both` });
      }
    }
  }
}
