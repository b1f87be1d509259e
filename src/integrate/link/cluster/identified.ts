import { groupBy } from "../../../core/collections.ts";
import type { Scene } from "../scene.ts";

/**
 * Joins the things that have one valid ISBN or the like, where that tells a site's records apart. A site that has
 * several with it leaves the choice to their other values, and so does another size or colour.
 */
export function joinIdentified(scene: Scene, things: Int32Array): void {
  const { comparisons, identifiers, records, groups, differences, accepted } = scene;
  const variants = [...comparisons.keys()].filter((k) => comparisons[k].role === "variant");
  for (const { name, distinct, at } of identifiers.columns) {
    if (!distinct) continue;
    const counts = new Int32Array(at.length);
    for (let i = 0; i < things.length; i++) if (at[things[i]] >= 0) counts[at[things[i]]]++;
    const sharing = things.filter((record) => at[record] >= 0 && counts[at[record]] > 1);
    const note = `one ${name} identifies both`;
    for (const holders of groupBy(sharing, (record) => at[record]).values()) {
      const bySite = groupBy(holders, (record) => records.siteOf[record]);
      const [a, ...others] = [...bySite.values()].flatMap((own) => (own.length === 1 ? own : []));
      for (const b of others) {
        const apart = groups.meet(a, b) || groups.keptApart(a, b) || identifiers.objection(a, b);
        if (apart || differences.between(a, b, variants) === "variant") continue;
        groups.join(a, b);
        accepted.add(a, b, 1, note);
      }
    }
  }
}
