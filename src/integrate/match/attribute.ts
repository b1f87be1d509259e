import { commonest, count, maxBy, mean, tally } from "../../core/collections.ts";
import { joinList } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import type { Normal } from "../../values/normal.ts";
import { shift } from "../../values/number.ts";
import { TYPED_SHARE } from "../../values/tuning.ts";
import { type ColumnType, isNumeric } from "../../values/types.ts";
import type { Attribute, Member } from "../model.ts";
import { rankLabels } from "./compare/labels.ts";
import { bareUnitOf } from "./compare/measure.ts";
import type { Mapping, Profile } from "./profile.ts";

export type Typing = Pick<Attribute, "type" | "unit">;

/** Gives a mapping one type and unit, and reads every member in them. */
export function attributeOf(name: string, mapping: Mapping, cohesion: number, fixed?: Typing): Attribute {
  const { type, unit } = fixed ?? commonTyping(mapping);
  const model = mapping.find(({ typed }) => typed.type === type && typed.unit === unit);
  const list = mapping.some(({ hints }) => hints.list);
  const members = mapping.map(
    (profile): Member => ({
      site: profile.site,
      field: profile.field,
      normals:
        list && !profile.hints.list
          ? normalsAs(profile, { type, unit }).map(asList)
          : normalsAs(profile, { type, unit }, model),
    }),
  );
  const unread = mean(
    members.map(({ normals }) => count(normals, (normal) => normal?.unread) / (count(normals, Boolean) || 1)),
  );
  if (!fixed && unread > 1 - TYPED_SHARE) return attributeOf(name, mapping, cohesion, { type: "text" });
  const fractions = type === "integer" && members.some(({ normals }) => normals.some(hasFraction));
  return {
    name,
    labels: rankLabels(mapping.map(({ column }) => column.labels)),
    type: fractions ? "decimal" : type,
    ...(unit && { unit }),
    list,
    members: members.sort((a, b) => a.site - b.site),
    cohesion,
  };
}

function hasFraction(normal: Normal | undefined): boolean {
  return normal !== undefined && !normal.unread && normal.value.includes(".");
}

/** Bare numbers take the type of the fields that name a unit, and a minority of text does not undo a type. */
function commonTyping(mapping: Mapping): Typing {
  const typed = mapping.map((profile) => profile.typed);
  if (mapping.some(({ hints }) => hints.list))
    return { type: typed.every(({ type }) => type === "url") ? "url" : "text" };
  const texts = typed.filter(({ type }) => type === "text").length;
  if (texts > typed.length / 2 || (texts > 0 && mapping.some(isCodes))) return { type: "text" };
  const telling = typed.filter(({ type, unit }) => unit || (type !== "text" && !isNumeric(type)));
  const type = maxBy(tally(telling.map(({ type }) => type)), ([, times]) => times)?.[0] ?? "integer";
  const units = telling.flatMap((column) => (column.type === type && column.unit) || []);
  return { type, unit: commonest(units.sort((a, b) => a.length - b.length)) };
}

/** Text that is only digits was judged to be codes. */
function isCodes(profile: Profile): boolean {
  return profile.typed.type === "text" && profile.filled.some((row) => /^0\d+$|^\d{9,}$/.test(profile.text(row)));
}

function family(type: ColumnType): ColumnType {
  return type === "integer" ? "decimal" : type;
}

function normalsAs(profile: Profile, { type, unit }: Typing, model?: Profile): (Normal | undefined)[] {
  const own = profile.typed;
  if (family(own.type) === family(type) && (own.unit === unit || type === "money")) return own.normals;
  const bareUnit = model && isNumeric(own.type) && !own.unit ? bareUnitOf(profile, model).name : unit;
  if (bareUnit === "fraction") return own.normals.map((normal) => normal && asPercent(normal));
  const again = typeColumn(profile.column.values, { ...profile.hints, type, unit, bareUnit });
  const read = family(again.type) === family(type);
  return again.normals.map((normal, row) => {
    if (!normal || (read && (normal.unread || !unit || type === "money"))) return normal;
    return read ? { value: normal.value, unit } : { value: profile.column.values[row], unread: true };
  });
}

function asList(normal: Normal | undefined): Normal | undefined {
  return normal && { ...normal, value: joinList([normal.value]) };
}

function asPercent(normal: Normal): Normal {
  return normal.unread ? normal : { value: normal.value.replace(/[\d.]+/, (size) => shift(size, 2)), unit: "percent" };
}
