export type ValueType =
  "text" | "integer" | "decimal" | "date" | "time" | "length" | "weight" | "money" | "percent" | "url";

/** Whether normal forms of this type are numbers. */
export function isNumeric(type: ValueType): boolean {
  return type !== "text" && type !== "url" && type !== "date" && type !== "time";
}
