export type ValueType =
  "text" | "integer" | "decimal" | "date" | "time" | "length" | "weight" | "money" | "percent" | "url";
