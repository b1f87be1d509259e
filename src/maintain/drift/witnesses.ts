import type { Wrapper } from "../../wrapper/model.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import type { EarlierSite } from "./model.ts";
import type { ReferenceSite } from "./place.ts";
import { WITNESSES } from "./tuning.ts";

/** The fields that make up one attribute. */
interface Membership {
  members: { site: string; field: string }[];
}

/**
 * The tables that know values of a site's fields: its own from the earlier run, and those of the sites that share
 * most attributes with it. `sound` are the other sites as they are now, without their drifted fields.
 */
export function findWitnesses(
  wrapper: Wrapper,
  earlier: EarlierSite[],
  sound: Site[],
  attributes: Membership[],
): ReferenceSite[] {
  const before = earlier.map(asSite);
  const own = before
    .filter(({ name }) => name === wrapper.site)
    .map((site) => ({ ...site, source: "the earlier run", own: true }));
  const latest = new Map(
    [...before, ...sound.filter(({ fields }) => fields.length > 0)].map((site) => [site.name, site]),
  );
  latest.delete(wrapper.site);
  const others = [...latest.values()].map((site): ReferenceSite => {
    const fields = attributes.flatMap(({ members }) => {
      const [ours, theirs] = [wrapper.site, site.name].map(
        (name) => members.find((member) => member.site === name)?.field,
      );
      const field = site.fields.find(({ name }) => name === theirs);
      return ours !== undefined && field ? [{ ...field, name: ours }] : [];
    });
    return { ...site, fields, source: site.name, own: false };
  });
  const telling = others.filter(({ fields }) => fields.length > 1).sort((a, b) => b.fields.length - a.fields.length);
  return [...own, ...telling.slice(0, WITNESSES)];
}

function asSite({ name, records, columns }: EarlierSite): Site {
  const fields = [...columns].map(
    ([field, values]): Field => ({ name: field, values, list: false, labels: [{ text: field, distance: 0 }] }),
  );
  return { name, records, fields };
}
