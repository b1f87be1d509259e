// An id comes from what an entity is called, not from where it was found, so it outlives new pages and moved rows.

import { createHash } from "node:crypto";
import { byText, commonest, tally } from "../../../core/collections.ts";
import { mapPaced, type Paced } from "../../../core/monitor.ts";
import type { RecordOrigin } from "../../../core/records.ts";
import { claimName } from "../../../core/text.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute, Member, RecordRef } from "../../model.ts";
import { spellingKey } from "../spelling.ts";
import { COMPARED_CHARACTERS, DISTINCT_SHARE, STEPS_BETWEEN_CHECKS } from "../tuning.ts";

const STAGE = "naming entities";

export function* entityIds(
  sites: Site[],
  attributes: Attribute[],
  entities: RecordRef[][],
  earlierId?: (record: RecordRef) => string | undefined,
): Paced<string[]> {
  const taken = new Set<string>();
  const kept = earlierId ? keptIds(entities, earlierId, taken) : [];
  if (kept.length > 0 && !kept.includes(undefined)) return kept as string[];
  const ranked = attributes.filter(
    (attribute) => attribute.type === "text" && !attribute.list && isDistinct(attribute),
  );
  const columns = [...new Set([...ranked, ...attributes])].map(({ members }) => {
    const bySite: (Member["normals"] | undefined)[] = sites.map(() => undefined);
    for (const { site, normals } of members) bySite[site] = normals;
    return bySite;
  });
  /** Its first `size` values. */
  const describe = (records: RecordRef[], size: number): string => {
    const values: string[] = [];
    for (let k = 0; k < columns.length && values.length < size; k++) {
      const value = usualValue(records, columns[k]);
      if (value) values.push(spellingKey(value.slice(0, COMPARED_CHARACTERS)));
    }
    return values.join("\n");
  };
  const originOf = ({ site, row }: RecordRef): RecordOrigin => sites[site].records[row];
  const nameOf = (records: RecordRef[]): string => {
    const given = records.find((record) => originOf(record).id !== undefined);
    if (given) return originOf(given).id as string;
    const { page, record } = originOf(records[0]);
    return describe(records, 1) || `${sites[records[0].site].name}\n${page}\n${record}`;
  };
  const names = yield* mapPaced(STAGE, entities, nameOf, STEPS_BETWEEN_CHECKS);
  const namesakes = tally(names);
  const idOf = (records: RecordRef[], entity: number): string =>
    kept[entity] ??
    claimName(shortHash(namesakes.get(names[entity]) === 1 ? names[entity] : describe(records, 4)), taken);
  return yield* mapPaced(STAGE, entities, idOf, STEPS_BETWEEN_CHECKS);
}

function usualValue(records: RecordRef[], bySite: (Member["normals"] | undefined)[]): string | undefined {
  const values: string[] = [];
  for (let at = 0; at < records.length; at++) {
    const normal = bySite[records[at].site]?.[records[at].row];
    if (normal) values.push(normal.value);
  }
  return values.every((value) => value === values[0]) ? values[0] : commonest(values);
}

/** Each earlier id goes to the entity with most of its records. */
function keptIds(
  entities: RecordRef[][],
  earlierId: (record: RecordRef) => string | undefined,
  taken: Set<string>,
): (string | undefined)[] {
  const claims: { entity: number; id: string; holders: number }[] = [];
  entities.forEach((records, entity) => {
    tally(records.map((record) => earlierId(record))).forEach((holders, id) => {
      if (id !== undefined) claims.push({ entity, id, holders });
    });
  });
  const kept: (string | undefined)[] = entities.map(() => undefined);
  for (const { entity, id } of claims.sort((a, b) => b.holders - a.holders || byText(a.id, b.id))) {
    if (kept[entity] === undefined && !taken.has(id)) kept[entity] = claimName(id, taken);
  }
  // An id that lost a merge is not given to anything else.
  for (const { id } of claims) taken.add(id);
  return kept;
}

function isDistinct({ members }: Attribute): boolean {
  const values = (members[0]?.normals ?? []).slice(0, 200).flatMap((normal) => normal?.value ?? []);
  return new Set(values).size >= DISTINCT_SHARE * values.length;
}

/** The letter keeps a spreadsheet from reading it as a number. */
function shortHash(text: string): string {
  return `e${(createHash("sha1").update(text).digest().readUIntBE(0, 6) % 36 ** 7).toString(36).padStart(7, "0")}`;
}
