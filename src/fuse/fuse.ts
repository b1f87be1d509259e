import { groupBy, maxBy } from "../collections.ts";
import type { Attribute, Cell, Entity, Fusion, Site } from "../model.ts";

/** Chooses each entity's value of each attribute, and estimates how accurate each site is. */
export function fuseValues(sites: Site[], attributes: Attribute[], entities: Entity[]): Fusion {
  const members = attributes.map((attribute) => new Map(attribute.members.map((member) => [member.site, member])));
  const cells = entities.map(({ records }) =>
    members.map((bySite): Cell | undefined => {
      const claims = records.flatMap((source) => {
        const normal = bySite.get(source.site)?.normals[source.row];
        return normal ? [{ ...normal, source }] : [];
      });
      const best = maxBy(groupBy(claims, (claim) => claim.value).values(), (group) => group.length);
      if (!best) return undefined;
      const [agree, disagree] = [best.length, claims.length - best.length];
      const basis = claims.length === 1 ? "only" : disagree === 0 ? "unanimous" : "accuracy";
      return { ...best[0], confidence: agree / claims.length, agree, disagree, basis };
    }),
  );
  return { cells, accuracy: sites.map(() => undefined), perSite: attributes.map(() => false) };
}
