// An id comes from what an entity is called, not from where it was found, so it outlives new pages and moved rows.
import { createHash } from "node:crypto";
import { byText, commonest, tally } from "../../../core/collections.ts";
import { claimName } from "../../../core/text.ts";
import type { Site } from "../../../wrapper/site.ts";
import type { Attribute, RecordRef } from "../../model.ts";
import { spellingKey } from "../spelling.ts";
import { COMPARED_CHARACTERS, DISTINCT_SHARE } from "../tuning.ts";

export function entityIds(
  sites: Site[],
  attributes: Attribute[],
  entities: RecordRef[][],
  earlierId?: (record: RecordRef) => string | undefined,
): string[] {
  const taken = new Set<string>();
  const kept = earlierId ? keptIds(entities, earlierId, taken) : [];
  const ranked = attributes.filter(
    (attribute) => attribute.type === "text" && !attribute.list && isDistinct(attribute),
  );
  const columns = [...new Set([...ranked, ...attributes])].map(
    ({ members }) => new Map(members.map(({ site, normals }) => [site, normals])),
  );
  /** Its first `size` values. */
  const describe = (records: RecordRef[], size: number): string => {
    const values: string[] = [];
    for (const column of columns) {
      const value = commonest(records.flatMap(({ site, row }) => column.get(site)?.[row]?.value ?? []));
      if (value && values.push(spellingKey(value.slice(0, COMPARED_CHARACTERS))) === size) break;
    }
    return values.join("\n");
  };
  const names = entities.map((records) => {
    const { site, row } = records[0];
    const { page, record } = sites[site].records[row];
    const given = records.map((ref) => sites[ref.site].records[ref.row].id).find((id) => id !== undefined);
    return given ?? (describe(records, 1) || `${sites[site].name}\n${page}\n${record}`);
  });
  const namesakes = tally(names);
  return entities.map((records, entity) => {
    const name = namesakes.get(names[entity]) === 1 ? names[entity] : describe(records, 4);
    return kept[entity] ?? claimName(shortHash(name), taken);
  });
}

/** Each earlier id goes to the entity with most of its records. */
function keptIds(
  entities: RecordRef[][],
  earlierId: (record: RecordRef) => string | undefined,
  taken: Set<string>,
): (string | undefined)[] {
  const claims = entities.flatMap((records, entity) =>
    [...tally(records.flatMap((record) => earlierId(record) ?? []))].map(([id, holders]) => ({ entity, id, holders })),
  );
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
