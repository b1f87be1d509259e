// The fields that one place in a column holds, typed by the recognisers.
import { addTo, commonest, count, groupBy, maxBy, mean, share, sum, tally } from "../../../core/collections.ts";
import type { SchemaField } from "../../../core/schema.ts";
import { settle } from "../analyse/chain.ts";
import { type FieldSpan, isWordy, overlap, type Stretch, type TokenRow, textOf } from "../annotate/row.ts";
import { EDGE_SHARE } from "../tuning.ts";
import { namesType } from "./names.ts";
import type { ColumnSlot, SlotValue } from "./slots.ts";

export interface ProposedField extends Omit<SchemaField, "name"> {
  slot: ColumnSlot;
  rows: Set<number>;
  /** What the template or the values' look call it. */
  called?: string;
  /** Some of its values, if it is text. */
  texts?: string[];
}

/** The types that account for a slot's words, in their order; and text if much is left. */
export function proposalsFor(slot: ColumnSlot, types: string[]): ProposedField[] {
  const { parts } = slot;
  const named = types.map((type) => namesType(slot.label ?? slot.header, type));
  const within = parts.map(({ row, from, to }) =>
    row.findings.filter((finding) => finding.from >= from && finding.to <= to),
  );
  // A type that most rows have is likelier than its rivals, and a longer mention than a part of it.
  const support = types.map((_, type) =>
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
  const proposals: ProposedField[] = [];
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

function typedProposal(slot: ColumnSlot, all: Placed[], types: string[]): ProposedField {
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
function vocabularyOf(parts: SlotValue[]): Pick<ProposedField, "examples" | "multiple" | "texts"> {
  const texts = parts.map((part) => textOf(part.row, part));
  const items = texts.flatMap((text) => text.split(/ ?[,;|] ?/).filter(Boolean));
  const counts = [...tally(items)].sort((a, b) => b[1] - a[1]);
  if (counts.length > items.length / 5) return { texts };
  const examples = counts.slice(0, 12).map(([item]) => item);
  return items.length >= 1.2 * texts.length ? { texts: items, examples, multiple: true } : { texts, examples };
}
