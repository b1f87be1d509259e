// A schema for a table that has none: a field for each part of a cell, and one for each column that is clean.
import { count, maxBy, share, spread } from "../../../core/collections.ts";
import type { Schema, SchemaField } from "../../../core/schema.ts";
import type { Table } from "../../../core/table.ts";
import { claimName, snakeCase, splitList } from "../../../core/text.ts";
import { typeColumn } from "../../../values/column.ts";
import { loadRecogniser } from "../../../values/recognise/ensemble.ts";
import { anyOf } from "../../../values/recognise/finders.ts";
import type { Recogniser } from "../../../values/recognise/model.ts";
import { findCode } from "../../../values/recognise/named.ts";
import { SCHEMA_TYPES } from "../../../values/registry.ts";
import { analyse } from "../analyse/analyse.ts";
import { annotate, isGlued, loadOracles } from "../annotate/annotate.ts";
import { cueOf } from "../annotate/cues.ts";
import { inItsCase } from "../annotate/letter-case.ts";
import { abridge, readCell, type TokenRow } from "../annotate/row.ts";
import { COVERAGE, MOST_FIELDS, PROPOSAL_ROWS, RECURRING_SHARE } from "../tuning.ts";
import { type ProposedField, proposalsFor } from "./fields.ts";
import { isMeaningless, nameFromLabel, nameFromValues, namesType } from "./names.ts";
import { slotsOf } from "./slots.ts";

/** Types whose values titles and names hold too, so that they are no reason to cut a named column apart. */
const INCIDENTAL = new Set(["text", "number", "year"]);
const ADDRESS = new Set(["street_address", "city", "region", "postcode"]);

export async function proposeSchema(
  { header, rows: all }: Table,
  recognisers: readonly Recogniser[] = [],
): Promise<Schema> {
  const types = [...new Set([...recognisers.map(({ type }) => type), ...SCHEMA_TYPES])];
  const finders = await Promise.all(
    types.map(async (type) => {
      const find = await loadRecogniser(type, recognisers);
      // With capitals guessed, any two words would be a person.
      return type === "text" ? anyOf(find, findCode) : ADDRESS.has(type) ? inItsCase(type, find) : find;
    }),
  );
  const cues = types.map((type) => cueOf({ name: type, type }));
  const sample = spread(all, PROPOSAL_ROWS);
  const columns = header.map((_, column) => sample.map((cells) => abridge(readCell(cells[column]))));
  const contents = columns.map((cells) => JSON.stringify(cells));
  const proposals: ProposedField[] = [];
  for (const [column, cells] of columns.entries()) {
    const name = isMeaningless(header[column], header) ? "" : header[column];
    const glued = [isGlued(cells)];
    const rows = cells.map((cell) => annotate([cell], finders, glued));
    const parts = slotsOf(rows, name, cues).flatMap((slot) => proposalsFor(slot, types));
    const whole = asOneField(rows, name, parts);
    if (contents.indexOf(contents[column]) < column && !(whole && name)) continue;
    for (const proposal of whole ? [whole] : parts) {
      // A value that shifts from column to column is one field.
      const same = proposals.find((other) => isShifted(proposal, other));
      if (same) for (const row of proposal.rows) same.rows.add(row);
      else proposals.push(proposal);
    }
  }
  const kept = proposals
    .filter(({ rows, slot }) => slot.label || rows.size >= RECURRING_SHARE * slot.parts.length)
    .slice(0, MOST_FIELDS);
  const found = await withValues(kept, { header, rows: sample }, recognisers);
  return { fields: fieldsOf(found) };
}

/** A list written as ours is one field. So is a named column, unless it has labels or glues values of several types. */
function asOneField(rows: TokenRow[], header: string, parts: ProposedField[]): ProposedField | undefined {
  const filled = rows.flatMap((row, index) =>
    row.text ? [{ row, index, from: 0, to: row.tokens.length, unit: "" }] : [],
  );
  const texts = filled.map(({ row }) => row.text);
  const whole = { slot: { header, parts: filled }, rows: new Set(filled.map(({ index }) => index)) };
  const isLabelled = share(filled, ({ index }) => parts.some(({ slot, rows }) => slot.label && rows.has(index))) >= 0.5;
  if (filled.length === 0 || isLabelled) return undefined;
  const typed = parts.filter(({ type, rows }) => !INCIDENTAL.has(type) && rows.size >= filled.length / 2);
  const kinds = new Set(typed.map(({ type }) => type));
  const sizes = new Set(texts.map((text) => splitList(text).length));
  if (sizes.size > 1 && kinds.size <= 1 && (header !== "" || sizes.has(1)))
    return { ...whole, type: "text", multiple: true, texts: texts.flatMap(splitList) };
  if (header === "") return undefined;
  if (parts.length === 1 && parts[0].rows.size >= filled.length / 2) return { ...whole, type: parts[0].type };
  const isGluedUp = parts.length > 1 && typed.length > 0 && (kinds.size > 1 || namesType(header, typed[0].type) === 0);
  return isGluedUp && typeColumn(texts).type === "text" ? undefined : { ...whole, type: "text" };
}

function isShifted(a: ProposedField, b: ProposedField): boolean {
  const isSameSort =
    a.type === b.type && a.slot.label === b.slot.label && (a.type !== "text" || a.slot.label !== undefined);
  const isNamed = !a.slot.label && a.slot.header !== "" && a.rows.size > 0.8 * a.slot.parts.length;
  return isSameSort && !isNamed && count(a.rows, (row) => b.rows.has(row)) <= 0.1 * a.rows.size;
}

/** Leaves out the fields that a repair would find nothing for. */
async function withValues(
  proposals: ProposedField[],
  { header, rows }: Table,
  recognisers: readonly Recogniser[],
): Promise<ProposedField[]> {
  const fields = fieldsOf(proposals);
  if (fields.length < 2) return proposals;
  const oracles = await loadOracles(fields, recognisers);
  const { values } = analyse({ names: header.map((name) => [name]), rows, fields, oracles, coverage: COVERAGE });
  const found = new Set(values.flat().map(({ field }) => field));
  return proposals.filter((_, field) => found.has(field));
}

function fieldsOf(proposals: ProposedField[]): SchemaField[] {
  const taken = new Set<string>();
  const given = proposals
    .map((proposal) => givenName(proposal, proposals))
    .map((name) => name && claimName(name, taken));
  return proposals.map(({ slot, rows, called, texts = [], ...field }, at) => ({
    name: given[at] || claimName(snakeCase(called ?? "") || nameFromValues(field.type, texts), taken),
    ...field,
  }));
}

/** A label or header names the field that it fits best, and no other. */
function givenName(proposal: ProposedField, all: ProposedField[]): string {
  const { label, header } = proposal.slot;
  const given = label ?? header;
  const rivals = all.filter(({ slot }) => (slot.label ?? slot.header) === given && slot.header === header);
  const fit = ({ type }: ProposedField): number => namesType(given, type) + (type === "text" ? 0.1 : 0);
  const isTheirs =
    maxBy(rivals, fit) === proposal && fit(proposal) > 0 && proposal.type !== "street_address" && !proposal.called;
  if (given === "" || (rivals.length > 1 && !isTheirs)) return "";
  return label === undefined ? snakeCase(header) : nameFromLabel(label, proposal.type);
}
