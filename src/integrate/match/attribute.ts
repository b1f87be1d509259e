import { commonest, count, maxBy, mean, tally } from "../../core/collections.ts";
import { joinList } from "../../core/text.ts";
import type { Normal } from "../../values/normal.ts";
import { PER_ITEM } from "../../values/read/qualifiers.ts";
import { TYPED_SHARE } from "../../values/tuning.ts";
import { isNumeric } from "../../values/types.ts";
import type { Attribute, Member } from "../model.ts";
import { hasOpenType, readMember } from "../read/member.ts";
import { rankLabels } from "./compare/labels.ts";
import type { Mapping, Profile } from "./profile.ts";

export type Typing = Pick<Attribute, "type" | "unit" | "per">;

/** Gives a mapping one type and unit, and reads every member in them. */
export function attributeOf(name: string, mapping: Mapping, cohesion: number, fixed?: Typing): Attribute {
  const { type, unit } = fixed ?? commonTyping(mapping);
  const list = mapping.some(({ hints }) => hints.list);
  const per = type === "money" ? (fixed?.per ?? commonRate(mapping)) : undefined;
  const read = mapping.map((profile) => readMember(profile, { type, unit, per }, mapping));
  if (!fixed && mapping.length > 1 && mean(read.map(({ misfits }) => misfits)) > 1 - TYPED_SHARE)
    return attributeOf(name, mapping, cohesion, { type: "text" });
  const members = mapping.map(({ site, field, hints }, at): Member => {
    const { normals, reading, unsettled } = read[at];
    return { site, field, normals: list && !hints.list ? normals.map(asList) : normals, reading, unsettled };
  });
  const fractions = type === "integer" && members.some(({ normals }) => normals.some(hasFraction));
  return {
    name,
    labels: rankLabels(mapping.map(({ column }) => column.labels)),
    type: fractions ? "decimal" : type,
    ...(unit && { unit }),
    ...(per && per !== PER_ITEM && { per }),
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
  const typed = mapping.map((profile) => profile.typed).filter((column) => !hasOpenType(column));
  if (typed.length === 0) return { type: "text" };
  if (mapping.some(({ hints }) => hints.list))
    return { type: typed.every(({ type }) => type === "url") ? "url" : "text" };
  const texts = typed.filter(({ type }) => type === "text").length;
  if (texts > typed.length / 2 || (texts > 0 && mapping.some(isCodes))) return { type: "text" };
  const telling = typed.filter(({ type, unit }) => unit || (type !== "text" && !isNumeric(type)));
  const type = maxBy(tally(telling.map(({ type }) => type)), ([, times]) => times)?.[0] ?? "integer";
  const units = telling.flatMap((column) => (column.type === type && column.unit) || []);
  return { type, unit: commonest(units.sort((a, b) => a.length - b.length)) };
}

/** Text that could have been numbers was judged to be codes. */
function isCodes({ typed, filled }: Profile): boolean {
  const isCode = (row: number): boolean => /^0\d+$|^\d{9,}$|^\d+\.\d+0$/.test(typed.normals[row]?.value ?? "");
  return typed.type === "text" && filled.some(isCode);
}

/** What the amounts are for. Prices that say nothing go with any rate, unless they are most. */
function commonRate(mapping: Mapping): string | undefined {
  const rates = mapping.flatMap(({ typed }) => typed.reading.per ?? []);
  if (rates.length === 0) return undefined;
  return count(rates, (rate) => rate !== PER_ITEM) * 2 < mapping.length ? PER_ITEM : commonest(rates);
}

function asList(normal: Normal | undefined): Normal | undefined {
  return normal && { ...normal, value: joinList([normal.value]) };
}
