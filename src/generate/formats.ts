// The ways in which sites spell a value.
import { decimalsOf } from "./facts.ts";
import type { AttributeSpec } from "./spec.ts";

type Format = (value: string) => string;

const MONTHS = "January February March April May June July August September October November December".split(" ");
const CM_PER_INCH = 2.54;
const KG_PER_POUND = 0.45359237;

const grouped = (number: string): string => number.replace(/\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));

function dateFormat(spell: (year: string, month: number, day: number) => string): Format {
  return (value) => spell(value.slice(0, 4), Number(value.slice(5, 7)), Number(value.slice(8)));
}

function feetAndInches(centimetres: string): string {
  const inches = Math.round(Number(centimetres) / CM_PER_INCH);
  return `${Math.floor(inches / 12)}' ${inches % 12}"`;
}

/** The plainest comes first. */
export function formatsOf(attribute: AttributeSpec): Format[] {
  const same: Format = (value) => value;
  const fixed: Format = (value) => Number(value).toFixed(decimalsOf(attribute));
  switch (attribute.type) {
    case "name":
      return [same, same, same, (value) => value.toUpperCase()];
    case "integer":
    case "decimal":
      return [fixed, (value) => grouped(fixed(value))];
    case "money":
      return [(v) => `$${fixed(v)}`, (v) => `$${grouped(fixed(v))}`, (v) => `${grouped(fixed(v))} USD`];
    case "percent":
      return [(v) => `${fixed(v)}%`, (v) => `${fixed(v)} %`];
    case "length":
      return [(v) => `${v} cm`, (v) => `${v}cm`, (v) => `${(Number(v) / 100).toFixed(2)} m`, feetAndInches];
    case "weight":
      return [(v) => `${v} kg`, (v) => `${v}kg`, (v) => `${Math.round(Number(v) / KG_PER_POUND)} lbs`];
    case "date":
      return [
        same,
        dateFormat((year, month, day) => `${MONTHS[month - 1]} ${day}, ${year}`),
        dateFormat((year, month, day) => `${day} ${MONTHS[month - 1].slice(0, 3)} ${year}`),
        dateFormat((year, month, day) => `${month}/${day}/${year}`),
        dateFormat((year, month, day) => `${day}.${month}.${year}`),
      ];
    default:
      return [same];
  }
}
