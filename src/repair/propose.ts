// A schema for a table that has none: a field for each part of a cell, typed by the recognisers.
import { addTo, count, maxBy, share, spread, sum, tally } from "../collections.ts";
import { loadRecogniser } from "../recognise/ensemble.ts";
import { FIELD_TYPES, type Find, type Recogniser } from "../recognise/model.ts";
import { claimName, snakeCase } from "../text.ts";
import { annotate } from "./annotate.ts";
import { settle } from "./chain.ts";
import { cueOf, naming, wordsOfName } from "./cues.ts";
import type { Schema, SchemaField } from "./model.ts";
import type { Relation } from "./repair.ts";
import { abridge, type Finding, isSeparator, isWordy, type Row, readCell, type Stretch, textOf } from "./row.ts";
import { learnTemplate, type Role, rolesIn } from "./template.ts";
import { MOST_FIELDS, PROPOSAL_ROWS, RECURRING_SHARE } from "./tuning.ts";

/** What stands after one label, or in one place of a cell, in one row. */
interface Part extends Stretch {
  row: Row;
  index: number;
}

interface Slot {
  label?: string;
  header: string;
  parts: Part[];
}

interface Proposal extends Omit<SchemaField, "name"> {
  slot: Slot;
  rows: Set<number>;
}

export async function proposeSchema(
  { header, rows: all }: Relation,
  recognisers: readonly Recogniser[] = [],
): Promise<Schema> {
  const types = [...new Set([...recognisers.map(({ type }) => type), ...FIELD_TYPES])];
  const finders = await Promise.all(types.map((type) => loadRecogniser(type, recognisers)));
  const sample = spread(all, PROPOSAL_ROWS).map((cells) => cells.map((cell) => abridge(readCell(cell))));
  const contents = header.map((_, column) => JSON.stringify(sample.map((cells) => cells[column])));
  const proposals: Proposal[] = [];
  for (const [column, name] of header.entries()) {
    if (contents.indexOf(contents[column]) < column) continue;
    const rows = sample.map((cells) => annotate([cells[column]], finders, []));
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

function fieldOf({ slot, rows, ...field }: Proposal, name: string): SchemaField {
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

/** A column's cells, parted at labels and at the template's separators. */
function slotsOf(rows: Row[], header: string): Slot[] {
  const template = learnTemplate(rows, []);
  const parts = new Map<string, Part[]>();
  for (const [index, row] of rows.entries()) {
    let place = 0;
    for (const { label, ...stretch } of partsOf(row, rolesIn(row, template))) {
      addTo(parts, label ? `:${label}` : String(place++), { ...stretch, row, index });
    }
  }
  const filled = count(rows, (row) => row.text !== "");
  return [...parts]
    .filter(([key, all]) => all.length >= (key[0] === ":" ? RECURRING_SHARE / 3 : RECURRING_SHARE) * filled)
    .map(([key, all]) => ({ label: key[0] === ":" ? key.slice(1) : undefined, header, parts: all }));
}

function partsOf(row: Row, roles: Role[]): (Stretch & { label: string })[] {
  const { tokens } = row;
  const inValue = (at: number): boolean =>
    row.findings.some(({ from, to, confidence }) => confidence >= 0.8 && from < at && at < to - 1);
  const parts = (at: number): boolean =>
    roles[at] === "label" ||
    (roles[at] === "constant" && isSeparator(tokens, at) && tokens[at].text !== "," && !inValue(at));
  const found: (Stretch & { label: string })[] = [];
  for (let at = 0, label = ""; at < tokens.length; at++) {
    if (parts(at)) {
      if (roles[at] === "label" && tokens[at].kind === "word") label += ` ${tokens[at].text}`;
      continue;
    }
    const from = at;
    while (at + 1 < tokens.length && !parts(at + 1)) at++;
    const varies = tokens
      .slice(from, at + 1)
      .some((token, offset) => isWordy(token) && (label || !roles[from + offset]));
    if (varies || (from === 0 && at === tokens.length - 1))
      found.push({ from, to: at + 1, label: label.replace(/ s$/, "").trim() });
    label = "";
  }
  return found;
}

/** The types that account for a slot's words, in their order; and text if much is left. */
function proposalsFor(slot: Slot, types: string[], finders: Find[]): Proposal[] {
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
  const weighed = (finding: Finding, part: Part): Finding => {
    const size = (finding.to - finding.from) / (part.to - part.from);
    return {
      ...finding,
      confidence: finding.confidence * (0.6 + 0.4 * support[finding.field] + 0.3 * size + named[finding.field] / 2),
    };
  };
  const settled = within.map((all, at) => settle(all.map((finding) => weighed(finding, parts[at]))));
  const wordsIn = (row: Row, { from, to }: Stretch): number => count(row.tokens.slice(from, to), isWordy);
  const covered = parts.map(
    (part, at) => sum(settled[at].map((finding) => wordsIn(part.row, finding))) / wordsIn(part.row, part),
  );
  const isExplained = share(covered, (part) => part >= 0.7) >= (named.some(Boolean) ? 0.35 : 0.6);

  const places = new Map<string, { finding: Finding; part: Part }[]>();
  for (const [at, all] of settled.entries()) {
    for (const [rank, finding] of all.entries()) {
      const isSure = isExplained || finding.confidence >= 0.9;
      const key = `${finding.field} ${count(all.slice(0, rank), ({ field }) => field === finding.field)}`;
      if (isSure) addTo(places, key, { finding, part: parts[at] });
    }
  }
  const position = (all: { finding: Finding }[]): number => sum(all.map(({ finding }) => finding.from)) / all.length;
  const isWhole = ({ finding, part }: { finding: Finding; part: Part }): boolean =>
    finding.to - finding.from === part.to - part.from;
  const typed = [...places.values()]
    .filter(
      (all) =>
        all.length >= 0.5 * parts.length ||
        (count(all, isWhole) >= 0.05 * parts.length && all[0].finding.confidence >= 0.9),
    )
    .sort((a, b) => position(a) - position(b))
    .map(
      (all): Proposal => ({
        slot,
        type: types[all[0].finding.field],
        rows: new Set(all.map(({ part }) => part.index)),
      }),
    );
  if (isExplained && typed.length > 0) return typed;
  const rest = parts.filter((_, at) => typed.length === 0 || covered[at] < 1);
  const text: Proposal = { slot, type: "text", rows: new Set(rest.map(({ index }) => index)), ...vocabularyOf(rest) };
  return [text, ...typed];
}

/** Examples for a text that has few values, or few items in its lists. */
function vocabularyOf(parts: Part[]): Pick<SchemaField, "examples" | "multiple"> {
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
  return ((isTheirs || rivals.length === 1) && snakeCase(given)) || snakeCase(proposal.type);
}
