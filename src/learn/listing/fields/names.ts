import { mean, share } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { claimName, snakeCase } from "../../../core/text.ts";
import { typeColumn } from "../../../values/column.ts";
import type { DraftField } from "../../draft.ts";
import { filled } from "../../piece.ts";
import { meaningOf } from "../markup.ts";
import { isConnective } from "./marks.ts";
import type { RecordColumn } from "./select.ts";

const TYPE_NAMES: Record<string, string> = { money: "price", integer: "number", decimal: "number" };
/** Texts that are longer on average describe the record. */
const DESCRIPTION_LENGTH = 80;

export function nameColumns(columns: RecordColumn[]): DraftField[] {
  const taken = new Set<string>();
  const labelled = columns.map((column) => ({ column, labels: labelsOf(column) }));
  // The record's own title, link and image have the first claim on those names.
  const names = new Map(
    labelled
      .toSorted((a, b) => Number(!a.column.role) - Number(!b.column.role))
      .map(({ column, labels }) => [column, claimName(snakeCase(labels[0].text) || "text", taken)]),
  );
  return labelled.map(({ column, labels }) => ({
    name: names.get(column) ?? "",
    list: column.list,
    labels,
    rule: column.rule,
  }));
}

function labelsOf(column: RecordColumn): Label[] {
  if (column.role === "link" || column.role === "image") return [{ text: column.role, distance: 1 }];
  if (column.place.kind === "line") {
    const name = column.labels.map(({ text, distance }) => (distance < 2 ? "" : meaningOf(text))).find(Boolean);
    return [{ text: `${name ?? "full"} text`, distance: 4 }];
  }
  const labels = column.labels
    .map(({ text, distance }) => {
      const words = distance < 2 ? text.replace(/^[^\p{L}\p{N}#%]+|[\s:：(]+$/gu, "") : meaningOf(text);
      return { text: words === "#" ? "number" : /^by$/i.test(words) ? "author" : words, distance };
    })
    .filter(({ text }) => /[\p{L}\d%]/u.test(text) && !isConnective(text));
  const guess = column.role
    ? [{ text: column.role, distance: labels[0]?.text === "name" ? 3.5 : 1.5 }]
    : guessLabel(column);
  const all = [...labels, ...guess].sort((a, b) => a.distance - b.distance);
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at).slice(0, 4);
}

/** What the values themselves suggest, which beats a class of some far ancestor. */
function guessLabel(column: RecordColumn): Label[] {
  const values = filled(column);
  if (share(values, (value) => /^(https?:\/\/|www\.)/.test(value)) > 0.5) return [{ text: "url", distance: 2.5 }];
  const { type, unit } = typeColumn(values);
  if (unit && (type === "integer" || type === "decimal")) return [{ text: unit, distance: 1 }];
  if (type !== "text")
    return [{ text: TYPE_NAMES[type] ?? type, distance: type === "integer" || type === "decimal" ? 9 : 3.5 }];
  const long = mean(values.map(({ length }) => length)) > DESCRIPTION_LENGTH;
  return [long ? { text: "description", distance: 2.5 } : { text: "text", distance: 9 }];
}
