import type { Doubt } from "../../core/records.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, FieldRef } from "../model.ts";
import { SURE_MATCH } from "./tuning.ts";

/** A field with the probability that it belongs in its attribute. */
export interface MatchedField extends FieldRef {
  probability: number;
}

/** The weak matches in the table. Of an attribute of two fields only the second is listed: it is one doubt. */
export function matchDoubts(sites: Site[], attributes: Attribute[], matched: MatchedField[]): Doubt[] {
  const weak = matched.filter(({ probability }) => probability < SURE_MATCH);
  const chances = new Map(weak.map(({ site, field, probability }) => [`${site} ${field}`, probability]));
  return attributes.flatMap(({ name, members }) =>
    members.slice(members.length > 2 ? 0 : 1).flatMap(({ site, field }): Doubt[] => {
      const chance = chances.get(`${site} ${field}`);
      if (chance === undefined) return [];
      const { fields, records } = sites[site];
      const reason = `its field "${fields[field].name}" may not mean what the other sites' do; if not, "split" it in the overrides`;
      const page = records[fields[field].values.findIndex(Boolean)]?.page;
      return [{ site: sites[site].name, attribute: name, reason, page, risk: 1 - chance }];
    }),
  );
}
