// Values that a user types: reading them, and putting one in place of others.
import { collapse, joinList, splitList } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import type { Normal } from "../../values/normal.ts";
import { isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";

/** Such as the shirt number 00, which is not 0. */
const PADDED = /^0\d+$/;

/** Read as a page's value would be. It is `unread` if it is of another type, or can be read in two ways. */
export function readTyped(
  typed: string,
  { type, unit }: Pick<Attribute, "type" | "unit">,
  bareUnit = unit,
): Normal | undefined {
  const value = collapse(typed);
  if (value === "") return undefined;
  if (type === "text" || (isNumeric(type) && !unit && PADDED.test(value))) return { value };
  const hints = { type: unit === "min" ? "duration" : type, unit, bareUnit, embedded: true };
  const { type: found, normals, ambiguities } = typeColumn([value], hints);
  const fits = found === type || [found, type].every((one) => one === "integer" || one === "decimal");
  const options = ambiguities.flatMap(({ doubt, options }) => (doubt ? options : []));
  const isSure = options.every(
    (option) => typeColumn([value], { ...hints, ...option }).normals[0]?.value === normals[0]?.value,
  );
  return (fits && isSure && normals[0]) || { value, unread: true };
}

/** Without `to`, the values count as none. */
export interface Replacement {
  /** In Unicode's composed form. */
  from: Set<string>;
  to: Normal | undefined;
}

/** One replacement after the other, and in a list item by item. `spelled` is the page's spelling, which counts too. */
export function replaced(
  normal: Normal | undefined,
  replacements: Replacement[],
  list: boolean,
  spelled?: string,
): Normal | undefined {
  if (!normal) return undefined;
  if (list) {
    const items = splitList(normal.value).flatMap((value) => replaced({ value }, replacements, false)?.value ?? []);
    return items.length > 0 ? { ...normal, value: joinList([...new Set(items)]) } : undefined;
  }
  let now: Normal | undefined = normal;
  for (const { from, to } of replacements) {
    if (now && (from.has(now.value.normalize()) || (now === normal && from.has(spelled?.normalize() ?? ""))))
      now = to && { ...to, unit: to.unit ?? now.unit };
  }
  return now;
}

export function withReplacements(attribute: Attribute, replacements: Replacement[], sites: Site[]): Attribute {
  const members = attribute.members.map((member) => {
    const { values } = sites[member.site].fields[member.field];
    const normals = member.normals.map((normal, row) => replaced(normal, replacements, attribute.list, values[row]));
    return { ...member, normals };
  });
  return { ...attribute, members };
}
