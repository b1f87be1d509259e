// The places in a column's cells where values stand, before any field is known.
import { addTo, count } from "../../../core/collections.ts";
import { isParting } from "../analyse/punctuation.ts";
import type { Cue } from "../annotate/cues.ts";
import { isSeparator, isWordy, type Stretch, type TokenRow, textOf } from "../annotate/row.ts";
import { isRank, learnTemplate, type MarkedRow, rolesIn } from "../annotate/template.ts";
import { RECURRING_SHARE, UNBROKEN_CONFIDENCE } from "../tuning.ts";

/** What stands after one label, or in one place of a cell, in one row. */
export interface SlotValue extends Stretch {
  row: TokenRow;
  index: number;
  /** The template's words just after it, which may be a number's unit. */
  unit: string;
}

export interface ColumnSlot {
  label?: string;
  /** Empty if it says nothing. */
  header: string;
  parts: SlotValue[];
}

/** A column's cells, parted at labels, at the template's words and separators, and where a space is missing. */
export function slotsOf(rows: TokenRow[], header: string, cues: Cue[]): ColumnSlot[] {
  const template = learnTemplate(rows, cues);
  const parts = new Map<string, SlotValue[]>();
  for (const [index, row] of rows.entries()) {
    let place = 0;
    for (const { label, ...part } of partsOf({ ...row, roles: rolesIn(row, template) })) {
      addTo(parts, label ? `:${label}` : String(place++), { ...part, row, index });
    }
  }
  const filled = count(rows, (row) => row.text !== "");
  const varies = (all: SlotValue[]): boolean =>
    all.some((part) => textOf(part.row, part) !== textOf(all[0].row, all[0]));
  return [...parts]
    .filter(([key, all]) => all.length >= (key[0] === ":" ? RECURRING_SHARE / 3 : RECURRING_SHARE) * filled)
    .filter(([key, all]) => key[0] === ":" || parts.size === 1 || varies(all))
    .map(([key, all]) => ({ label: key[0] === ":" ? key.slice(1) : undefined, header, parts: all }));
}

function partsOf(row: MarkedRow): (Stretch & { label: string; unit: string })[] {
  const { tokens, roles } = row;
  const sure = row.findings.filter(({ confidence }) => confidence >= UNBROKEN_CONFIDENCE);
  const isTemplate = tokens.map((token, at) => {
    if (roles[at] !== "constant") return roles[at] === "label" && !isRank(row, at);
    if (token.kind === "word")
      return (!token.tight || token.seam) && !sure.some(({ from, to }) => from <= at && at < to);
    const parts = isSeparator(tokens, at) ? token.text !== "," : isParting(row, at);
    return parts && !sure.some(({ from, to }) => from < at && at < to - 1);
  });
  // A number with no unit may be the end of a user name or a code.
  const isSeam = (at: number): boolean =>
    tokens[at].seam === true &&
    (tokens[at].kind === "word" ||
      (roles[at + 1] === "constant" && !tokens[at + 1].tight) ||
      sure.some(({ from }) => from === at)) &&
    !sure.some(({ from, to }) => from < at && at < to);
  const found: ReturnType<typeof partsOf> = [];
  for (let at = 0, label = ""; at < tokens.length; at++) {
    if (isTemplate[at]) {
      if (roles[at] === "label" && tokens[at].kind === "word") label += ` ${tokens[at].text}`;
      continue;
    }
    const from = at;
    while (at + 1 < tokens.length && !isTemplate[at + 1] && !isSeam(at + 1)) at++;
    if (!tokens.slice(from, at + 1).some(isWordy)) continue;
    const next = tokens[at + 1];
    const unit = next?.kind === "word" && roles[at + 1] === "constant" ? next.text : "";
    found.push({ from, to: at + 1, label: label.replace(/ s$/, "").trim(), unit });
    label = "";
  }
  // A column that always says the same is still a column.
  const isConstant = found.length === 0 && tokens.length > 0 && !roles.includes("label");
  return isConstant ? [{ from: 0, to: tokens.length, label: "", unit: "" }] : found;
}
