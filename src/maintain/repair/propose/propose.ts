// A schema for a table that has none: a field for each part of a cell, typed by the recognisers.
import { addTo, commonest, count, groupBy, maxBy, mean, share, spread, sum, tally } from "../../../core/collections.ts";
import type { Schema, SchemaField } from "../../../core/schema.ts";
import type { Table } from "../../../core/table.ts";
import { claimName, snakeCase } from "../../../core/text.ts";
import { loadRecogniser } from "../../../values/recognise/ensemble.ts";
import { anyOf } from "../../../values/recognise/finders.ts";
import type { Find, Recogniser } from "../../../values/recognise/model.ts";
import { findCode } from "../../../values/recognise/named.ts";
import { SCHEMA_TYPES } from "../../../values/registry.ts";
import { settle } from "../analyse/chain.ts";
import { annotate, isGlued } from "../annotate/annotate.ts";
import { cueOf, naming, wordsOfName } from "../annotate/cues.ts";
import {
  abridge,
  type FieldSpan,
  isWordy,
  overlap,
  readCell,
  type Stretch,
  type TokenRow,
  textOf,
} from "../annotate/row.ts";
import { EDGE_SHARE, MOST_FIELDS, PROPOSAL_ROWS, RECURRING_SHARE } from "../tuning.ts";
import { type ColumnSlot, type SlotValue, slotsOf } from "./slots.ts";

interface Proposal extends Omit<SchemaField, "name"> {
  slot: ColumnSlot;
  rows: Set<number>;
  /** What the template or the values' look call it. */
  called?: string;
}

export async function proposeSchema(
  { header, rows: all }: Table,
  recognisers: readonly Recogniser[] = [],
): Promise<Schema> {
  const types = [...new Set([...recognisers.map(({ type }) => type), ...SCHEMA_TYPES])];
  const finders = await Promise.all(
    types.map(async (type) => anyOf(await loadRecogniser(type, recognisers), ...(type === "text" ? [findCode] : []))),
  );
  const sample = spread(all, PROPOSAL_ROWS).map((cells) => cells.map((cell) => abridge(readCell(cell))));
  const contents = header.map((_, column) => JSON.stringify(sample.map((cells) => cells[column])));
  const proposals: Proposal[] = [];
  for (const [column, name] of header.entries()) {
    if (contents.indexOf(contents[column]) < column) continue;
    const glued = [isGlued(sample.map((cells) => cells[column]))];
    const rows = sample.map((cells) => annotate([cells[column]], finders, glued));
    for (const slot of slotsOf(rows, name)) {
      for (const proposal of proposalsFor(slot, types, finders)) {
        // A value that shifts from column to column is one field.
        const same = proposals.find((other) => isShifted(proposal, other));
        if (same) for (const row of proposal.rows) same.rows.add(row);
        else proposals.push(proposal);
      }
    }
  }
  const kept = proposals
    .filter(({ rows, slot }) => slot.label || rows.size >= RECURRING_SHARE * slot.parts.length)
    .slice(0, MOST_FIELDS);
  const taken = new Set<string>();
  return { fields: kept.map((proposal) => fieldOf(proposal, claimName(nameOf(proposal, kept), taken))) };
}

function fieldOf({ slot, rows, called, ...field }: Proposal, name: string): SchemaField {
  return { name, ...field };
}

function isShifted(a: Proposal, b: Proposal): boolean {
  const isSameSort =
    a.type === b.type && a.slot.label === b.slot.label && (a.type !== "text" || a.slot.label !== undefined);
  const isNamed = !a.slot.label && !isMeaningless(a.slot.header) && a.rows.size > 0.8 * a.slot.parts.length;
  return isSameSort && !isNamed && count(a.rows, (row) => b.rows.has(row)) <= 0.1 * a.rows.size;
}

function isMeaningless(header: string): boolean {
  return /^(?:\p{L}|col(?:umn)?|attr(?:ibute)?|field|value|text)?_?\d*$/u.test(snakeCase(header));
}

/** The types that account for a slot's words, in their order; and text if much is left. */
function proposalsFor(slot: ColumnSlot, types: string[], finders: Find[]): Proposal[] {
  const { parts } = slot;
  const name = wordsOfName(slot.label ?? slot.header);
  const named = types.map((type) => naming(name, cueOf({ name: type, type })));
  const within = parts.map(({ row, from, to }) =>
    row.findings.filter((finding) => finding.from >= from && finding.to <= to),
  );
  // A type that most rows have is likelier than its rivals, and a longer mention than a part of it.
  const support = finders.map((_, type) =>
    share(within, (all) => all.some(({ field, confidence }) => field === type && confidence >= 0.3)),
  );
  const weighed = (finding: FieldSpan, part: SlotValue): FieldSpan => {
    const size = (finding.to - finding.from) / (part.to - part.from);
    return {
      ...finding,
      confidence: finding.confidence * (0.6 + 0.4 * support[finding.field] + 0.3 * size + named[finding.field] / 2),
    };
  };
  const settled = within.map((all, at) => settle(all.map((finding) => weighed(finding, parts[at]))));
  const wordsIn = (row: TokenRow, { from, to }: Stretch): number => count(row.tokens.slice(from, to), isWordy);
  const covered = parts.map(
    (part, at) => sum(settled[at].map((finding) => wordsIn(part.row, finding))) / wordsIn(part.row, part),
  );
  const isExplained = share(covered, (part) => part >= 0.7) >= (named.some(Boolean) ? 0.35 : 0.6);

  const places = new Map<string, Placed[]>();
  for (const [at, all] of settled.entries()) {
    const part = parts[at];
    const sure = all.filter((finding) => isExplained || finding.confidence >= 0.9);
    for (const [rank, finding] of sure.entries()) {
      const earlier = count(sure.slice(0, rank), ({ field }) => field === finding.field);
      addTo(places, `${finding.field} ${earlier}`, { finding, part });
    }
  }
  const isWhole = ({ finding, part }: Placed): boolean => finding.to - finding.from === part.to - part.from;
  const typed = [...places.values()].filter(
    (all) =>
      all.length >= 0.5 * parts.length ||
      (count(all, isWhole) >= 0.05 * parts.length && all[0].finding.confidence >= 0.9),
  );
  if (!isExplained) typed.push(...atEdges(parts, within, typed.flat(), types));
  typed.sort((a, b) => mean(a.map(offsetOf)) - mean(b.map(offsetOf)));
  const texts = textsBetween(parts, typed);
  const chief = isExplained && typed.length > 0 ? undefined : maxBy(texts, (all) => all.length);
  const proposals: Proposal[] = [];
  for (let place = 0; place <= typed.length; place++) {
    const rest = texts[place];
    if (rest.length > (rest === chief ? 0 : 0.5 * parts.length))
      proposals.push({ slot, type: "text", rows: new Set(rest.map(({ index }) => index)), ...vocabularyOf(rest) });
    if (place === typed.length) break;
    const next = typedProposal(slot, typed[place], types);
    const last = proposals.at(-1);
    // A second name that only some rows have makes a list.
    const isList = next.type === "person" && last?.type === "person" && next.rows.size < EDGE_SHARE * last.rows.size;
    if (isList) last.multiple = true;
    else proposals.push(next);
  }
  return proposals;
}

interface Placed {
  finding: FieldSpan;
  part: SlotValue;
}

function offsetOf({ finding, part }: Placed): number {
  return finding.from - part.from;
}

function typedProposal(slot: ColumnSlot, all: Placed[], types: string[]): Proposal {
  const type = types[all[0].finding.field];
  const unit = commonest(all.map(({ finding, part }) => (finding.to === part.to ? part.unit : "")));
  const called = type === "text" ? "code" : type === "number" && unit && unit.length > 2 ? unit : undefined;
  return { slot, type, called, rows: new Set(all.map(({ part }) => part.index)) };
}

/** A number or a code that nearly every value starts or ends with, such as a rank or a score, is a field of its own. */
function atEdges(parts: SlotValue[], within: FieldSpan[][], taken: Placed[], types: string[]): Placed[][] {
  const others = groupBy(taken, ({ part }) => part);
  return (["from", "to"] as const).flatMap((edge) => {
    const found = ["text", "number"].map((type) =>
      parts.flatMap((part, at): Placed[] => {
        const isFree = (finding: FieldSpan): boolean =>
          !part.row.tokens[edge === "from" ? finding.to : finding.from]?.tight &&
          finding.to - finding.from < part.to - part.from &&
          !others.get(part)?.some((other) => overlap(other.finding, finding));
        const finding = within[at].find((one) => types[one.field] === type && one[edge] === part[edge] && isFree(one));
        return finding ? [{ finding, part }] : [];
      }),
    );
    return found.filter((all) => all.length >= EDGE_SHARE * parts.length).slice(0, 1);
  });
}

/** The words before the first of the typed values, and after each of them. */
function textsBetween(parts: SlotValue[], typed: Placed[][]): SlotValue[][] {
  const texts: SlotValue[][] = [[], ...typed.map(() => [])];
  const byPart = typed.map((all) => new Map(all.map(({ part, finding }) => [part, finding])));
  for (const part of parts) {
    let [from, place] = [part.from, 0];
    const add = (to: number): void => {
      if (part.row.tokens.slice(from, to).some(isWordy)) texts[place].push({ ...part, from, to });
    };
    for (const [index, findings] of byPart.entries()) {
      const finding = findings.get(part);
      if (!finding) continue;
      add(finding.from);
      [from, place] = [Math.max(from, finding.to), index + 1];
    }
    add(part.to);
  }
  return texts;
}

/** Examples for a text that has few values, or few items in its lists. */
function vocabularyOf(parts: SlotValue[]): Pick<SchemaField, "examples" | "multiple"> {
  const texts = parts.map((part) => textOf(part.row, part));
  const items = texts.flatMap((text) => text.split(/ ?[,;|] ?/).filter(Boolean));
  const counts = [...tally(items)].sort((a, b) => b[1] - a[1]);
  if (counts.length > items.length / 5) return {};
  const examples = counts.slice(0, 12).map(([item]) => item);
  return items.length >= 1.2 * texts.length ? { examples, multiple: true } : { examples };
}

/** A label or header names the field that it fits best. The others are named after their types. */
function nameOf(proposal: Proposal, all: Proposal[]): string {
  const { label, header } = proposal.slot;
  const given = label ?? (isMeaningless(header) ? "" : header);
  const rivals = all.filter(({ slot }) => (slot.label ?? slot.header) === given && slot.header === header);
  const fit = ({ type }: Proposal): number =>
    naming(wordsOfName(given), cueOf({ name: type, type })) + (type === "text" ? 0.1 : 0);
  const best = maxBy(rivals, fit);
  const isTheirs =
    best === proposal && (rivals.length === 1 || fit(proposal) > 0) && proposal.type !== "street_address";
  const isAlone = rivals.length === 1;
  const fallback = snakeCase(proposal.called ?? "") || snakeCase(proposal.type);
  return ((isAlone || (isTheirs && !proposal.called)) && snakeCase(given)) || fallback;
}
