export const VALUE_TYPES = [
  "text",
  "integer",
  "decimal",
  "date",
  "time",
  "length",
  "weight",
  "money",
  "percent",
  "url",
] as const;

export type ValueType = (typeof VALUE_TYPES)[number];

/** Whether normal forms of this type are numbers. */
export function isNumeric(type: ValueType): boolean {
  return type !== "text" && type !== "url" && type !== "date" && type !== "time";
}
