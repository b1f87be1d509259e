// What the sites claim about some entities, as columns that can be sent to a thread.

import { IntList } from "../../core/columns.ts";
import type { Normal } from "../../values/normal.ts";
import { isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity, Member } from "../model.ts";
import { type ClaimColumns, differ, type Forms } from "./model.ts";
import { COMPARED_VALUES } from "./tuning.ts";

/** Gives the claims about any of the entities, by attribute. */
export type ClaimSource = (some: Entity[]) => ClaimColumns[];

/** Some entities' records, entity by entity. All but `starts` are by record. */
interface RecordColumns {
  starts: Int32Array;
  sites: Int32Array;
  rows: Int32Array;
}

type BySite = (Member["normals"] | undefined)[];

export function claimSource(sites: Site[], attributes: Attribute[], entities: Entity[]): ClaimSource {
  const times = sites.some(({ records }) => records.some(({ fetched }) => fetched))
    ? sites.map(({ records }) => records.map(({ fetched }) => Date.parse(fetched ?? "")))
    : undefined;
  const sources = attributes.map(({ type, members }) => {
    const normals: BySite = sites.map(() => undefined);
    const spelled: string[][] = sites.map(() => []);
    for (const { site, field, normals: own } of members) {
      normals[site] = own;
      spelled[site] = sites[site].fields[field].values;
    }
    let holders: Map<string, number> | undefined;
    const holdersOf = (text: string): number => {
      holders ??= sharedTexts(normals, entities);
      return holders.get(text) ?? 1;
    };
    return (records: RecordColumns): ClaimColumns => {
      const claims = gather(normals, records);
      const { starts, sites, rows, formOf, forms } = claims;
      if (times) for (let at = 0; at < sites.length; at++) claims.times.push(times[sites[at]][rows[at]]);
      if (isNumeric(type)) claims.spellings = new Array(sites.length).fill("");
      for (let entity = 0; entity + 1 < starts.length; entity++) {
        if (!differ(formOf, starts[entity], starts[entity + 1])) continue;
        for (let at = starts[entity]; at < starts[entity + 1]; at++) {
          if (claims.spellings.length > 0) claims.spellings[at] = spelled[sites[at]][rows[at]];
          if (type === "text" && forms.holders[formOf[at]] === 1)
            forms.holders[formOf[at]] = holdersOf(forms.values[formOf[at]]);
        }
      }
      return claims;
    };
  });
  return (some) => {
    const records = recordsOf(some);
    return sources.map((source) => source(records));
  };
}

function recordsOf(entities: Entity[]): RecordColumns {
  const starts = new Int32Array(entities.length + 1);
  const [sites, rows] = [new IntList(), new IntList()];
  for (let entity = 0; entity < entities.length; entity++) {
    const { records } = entities[entity];
    for (let at = 0; at < records.length; at++) {
      sites.push(records[at].site);
      rows.push(records[at].row);
    }
    starts[entity + 1] = sites.length;
  }
  return { starts, sites: sites.toArray(), rows: rows.toArray() };
}

function gather(bySite: BySite, records: RecordColumns): ClaimColumns {
  // The normals are all over the heap. In a loop that does nothing else, the processor fetches many at a time.
  const normals = new Array<Normal | undefined>(records.sites.length);
  for (let at = 0; at < normals.length; at++) normals[at] = bySite[records.sites[at]]?.[records.rows[at]];
  let size = 0;
  for (let at = 0; at < normals.length; at++) if (normals[at]?.value !== undefined) size++;
  const starts = new Int32Array(records.starts.length);
  const [sites, rows, formOf] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  const forms: Forms = { values: [], units: [], unread: [], holders: [] };
  for (let entity = 1, at = 0, claim = 0; entity < starts.length; entity++) {
    for (const first = forms.values.length; at < records.starts[entity]; at++) {
      const normal = normals[at];
      if (!normal) continue;
      sites[claim] = records.sites[at];
      rows[claim] = records.rows[at];
      formOf[claim++] = placeIn(forms, first, normal);
    }
    starts[entity] = claim;
  }
  return { starts, sites, rows, formOf, spellings: [], times: [], forms };
}

/** Adds the form, unless it is among the first few from `first` on. */
function placeIn({ values, units, unread, holders }: Forms, first: number, normal: Normal): number {
  for (let at = first, end = Math.min(values.length, first + COMPARED_VALUES); at < end; at++)
    if (values[at] === normal.value && units[at] === normal.unit && unread[at] === normal.unread) return at;
  units.push(normal.unit);
  unread.push(normal.unread);
  holders.push(1);
  return values.push(normal.value) - 1;
}

/** The texts that several entities have, each with how many do. */
function sharedTexts(normals: BySite, entities: Entity[]): Map<string, number> {
  const lastHolder = new Map<string, number>();
  const holders = new Map<string, number>();
  for (let entity = 0; entity < entities.length; entity++) {
    const { records } = entities[entity];
    let before: string | undefined;
    for (let at = 0; at < records.length; at++) {
      const text = normals[records[at].site]?.[records[at].row]?.value;
      if (text === undefined || text === before) continue;
      const last = lastHolder.get(text);
      if (last !== undefined && last !== entity) holders.set(text, (holders.get(text) ?? 1) + 1);
      lastHolder.set(text, entity);
      before = text;
    }
  }
  return holders;
}
