// What the sites claim about some entities, as columns that can be sent to a thread.

import { isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity, Member } from "../model.ts";

/** The claims on one attribute, entity by entity. All but `starts` are by claim. */
export interface ClaimColumns {
  /** By entity: the place of its first claim. One more entry closes the last entity. */
  starts: number[];
  sites: number[];
  rows: number[];
  /** Its normal form, in parts: objects take several times as long to copy. */
  values: string[];
  units: (string | undefined)[];
  unread: (true | undefined)[];
  /** As on the page. Only numbers have it. */
  spellings: string[];
  /** When it was fetched, in milliseconds. Empty if no record says. */
  times: number[];
  /** How many of all the entities some site gives this value. Only texts have it. */
  holders: number[];
}

/** Gives the claims about any of the entities. */
export type ClaimSource = (some: Entity[]) => ClaimColumns;

/** By attribute. */
export function claimSources(sites: Site[], attributes: Attribute[], entities: Entity[]): ClaimSource[] {
  const times = sites.some(({ records }) => records.some(({ fetched }) => fetched))
    ? sites.map(({ records }) => records.map(({ fetched }) => Date.parse(fetched ?? "")))
    : undefined;
  return attributes.map(({ type, members }) => {
    const memberOf: (Member | undefined)[] = sites.map(() => undefined);
    for (const member of members) memberOf[member.site] = member;
    const holders = type === "text" ? sharedTexts(memberOf, entities) : undefined;
    const isNumber = isNumeric(type);
    return (some) => {
      const claims: ClaimColumns = {
        starts: [0],
        sites: [],
        rows: [],
        values: [],
        units: [],
        unread: [],
        spellings: [],
        times: [],
        holders: [],
      };
      for (const { records } of some) {
        for (const { site, row } of records) {
          const member = memberOf[site];
          const normal = member?.normals[row];
          if (!normal) continue;
          claims.sites.push(site);
          claims.rows.push(row);
          claims.values.push(normal.value);
          claims.units.push(normal.unit);
          claims.unread.push(normal.unread);
          if (isNumber) claims.spellings.push(sites[site].fields[member.field].values[row]);
          if (times) claims.times.push(times[site][row]);
          if (holders) claims.holders.push(holders.get(normal.value) ?? 1);
        }
        claims.starts.push(claims.sites.length);
      }
      return claims;
    };
  });
}

/** The texts that several entities have, each with how many do. */
function sharedTexts(memberOf: (Member | undefined)[], entities: Entity[]): Map<string, number> {
  const lastHolder = new Map<string, Entity>();
  const holders = new Map<string, number>();
  for (const entity of entities) {
    for (const { site, row } of entity.records) {
      const text = memberOf[site]?.normals[row]?.value;
      const last = text === undefined ? entity : lastHolder.get(text);
      if (text === undefined || last === entity) continue;
      if (last) holders.set(text, (holders.get(text) ?? 1) + 1);
      lastHolder.set(text, entity);
    }
  }
  return holders;
}
