// Reads one field as a member of an attribute. What nothing settles keeps its spelling.
import { type TypedColumn, typeColumn } from "../../values/column.ts";
import type { Reading } from "../../values/conventions.ts";
import type { Normal } from "../../values/normal.ts";
import type { ColumnHints } from "../../values/reader.ts";
import { type ColumnType, isNumeric } from "../../values/types.ts";
import { bareUnitOf } from "../match/compare/measure.ts";
import type { Mapping, Profile } from "../match/profile.ts";
import type { Attribute, Member } from "../model.ts";
import { UNIT_FIT } from "./tuning.ts";

type Target = Pick<Attribute, "type" | "unit" | "per">;

export interface MemberValues extends Pick<Member, "normals" | "reading" | "unsettled"> {
  /** The share of its values that are not of the attribute's type. */
  misfits: number;
}

export function readMember(profile: Profile, target: Target, mapping: Mapping): MemberValues {
  const own = profile.typed;
  if (target.type === "text") return asText(profile, mapping);
  const rated = target.per === undefined || target.per === own.reading.per;
  const alike = family(own.type) === family(target.type) && (own.unit === target.unit || target.type === "money");
  if (alike && rated && !hasOpenType(own)) return withoutGuesses(profile, own, profile.hints);

  const bare = isNumeric(own.type) && !own.unit && target.unit !== undefined;
  const bareUnit = bare ? bareUnitFor(profile, target, mapping) : profile.hints.bareUnit;
  if (bare && bareUnit === undefined && target.type !== "money") {
    const reason =
      'names no unit, and no other site shows which it is; a unit in its label, or "bareUnit" in its wrapper, settles it';
    const unsettled = [{ row: profile.filled[0], reason }];
    return { normals: spelled(profile), reading: { ...own.reading, type: undefined }, unsettled, misfits: 0 };
  }
  const type = target.unit === "min" ? "duration" : target.type;
  const hints = { ...profile.hints, type, unit: target.unit, per: target.per, bareUnit };
  const again = typeColumn(profile.column.values, hints);
  if (family(again.type) !== family(target.type))
    return { normals: spelled(profile), misfits: profile.filled.length > 0 ? 1 : 0 };
  const read = withoutGuesses(profile, again, hints);
  if (!target.unit || target.type === "money") return read;
  return {
    ...read,
    normals: read.normals.map((normal) => (!normal || normal.unread ? normal : { ...normal, unit: target.unit })),
  };
}

/** Whether nothing says if "90m" is a length, a duration or a number. */
export function hasOpenType({ ambiguities }: TypedColumn): boolean {
  return ambiguities.some(({ doubt, options }) => doubt && options[0].type);
}

function family(type: ColumnType): ColumnType {
  return type === "integer" ? "decimal" : type;
}

function spelled({ typed, column }: Profile): (Normal | undefined)[] {
  return typed.normals.map((normal, row) => normal && { value: column.values[row], unread: true });
}

/** A type of text, such as a country, that one member has is tried on the others. */
function asText(profile: Profile, mapping: Mapping): MemberValues {
  const { typed, column, hints, filled } = profile;
  const types = [profile, ...mapping].map(({ typed }) => (typed.type === "text" ? typed.reading.type : undefined));
  const type = types.find((name) => name && name !== "text") ?? "text";
  const kept = typed.type === "text" && (type === "text" || type === typed.reading.type);
  const { normals, reading } = kept ? typed : typeColumn(column.values, { ...hints, type });
  const reason = typed.ambiguities.find(({ options }) => options[0].type)?.doubt;
  return reason ? { normals, unsettled: [{ row: filled[0], reason }], misfits: 0 } : { normals, reading, misfits: 0 };
}

/** The unit in which bare numbers are of the size of another member's. Money takes a currency only if all have one. */
function bareUnitFor(profile: Profile, { type, unit }: Target, mapping: Mapping): string | undefined {
  const models = mapping.filter(({ typed }) => family(typed.type) === family(type) && typed.unit);
  if (type === "money") {
    const { currency, country } = profile.hints.locale ?? {};
    return currency ?? (!country && models.every(({ typed }) => typed.unit === unit) ? unit : undefined);
  }
  const model = models.find(({ typed }) => typed.unit === unit);
  // A unit that is not converted is the only one there is.
  if (family(type) === "decimal" && (unit !== "min" || !model)) return unit;
  if (!model) return undefined;
  const { name, size } = bareUnitOf(profile, model);
  const ratio = (profile.size * size) / model.size || 1;
  return type === "percent" || Math.max(ratio, 1 / ratio) <= UNIT_FIT ? name : undefined;
}

/** The values that the options of a doubt read differently are left as they are spelled. */
function withoutGuesses({ column }: Profile, typed: TypedColumn, hints: ColumnHints): MemberValues {
  const { reading, misfits } = typed;
  let { normals } = typed;
  const unsettled: NonNullable<Member["unsettled"]> = [];
  const readWith = (option: Reading): TypedColumn["normals"] =>
    typeColumn(column.values, { ...hints, ...option }).normals;
  for (const { doubt, options } of typed.ambiguities) {
    if (!doubt) continue;
    const other = readWith(options[1]);
    const differs = (row: number): boolean => typed.normals[row]?.value !== other[row]?.value;
    const row = normals.findIndex((_, at) => differs(at));
    if (row >= 0) unsettled.push({ row, reason: doubt });
    normals = normals.map((normal, at) => (differs(at) ? { value: column.values[at], unread: true } : normal));
  }
  return { normals, reading, misfits, unsettled: unsettled.length > 0 ? unsettled : undefined };
}
