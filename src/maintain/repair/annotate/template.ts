// The text that the site's template put into the cells. The paper's premise is that such faults are systematic.
import { groupBy, range, tally } from "../../../core/collections.ts";
import { fold } from "../../../core/text.ts";
import { CONSTANT_SHARE, RECURRING_SHARE, SURE, UNIT_TOKENS } from "../tuning.ts";
import { type Cue, naming } from "./cues.ts";
import { labelsAt, learnLabels } from "./labels.ts";
import { type FieldSpan, isSeparator, type Stretch, type Token, type TokenRow } from "./row.ts";

/**
 * - `label`: part of "Release date:", or of a call such as "Read more".
 * - `constant`: a word or mark that nearly every cell of the column has.
 * - `recurring`: part of a phrase that often stands apart at one end of the cell.
 */
export type Role = "label" | "constant" | "recurring" | undefined;

export interface MarkedRow extends TokenRow {
  roles: Role[];
  /** Which of the table's layouts it has, if there are several. */
  layout?: number;
}

export interface CellTemplate {
  /** Each label's folded words. */
  labels: Set<string>;
  /** The rest start with their cell's number. */
  constants: Set<string>;
  /** Labels without a colon, such as "Tel." before a phone number. */
  announcers: Set<string>;
  recurring: Set<string>;
  calls: Set<string>;
}

/** A place in a list, and what pages say to their readers, at the start or the end of a cell. */
const CALL_FIRST =
  /^(?:\d{1,4}[.)](?= \D)|(?:NEW|HOT|SALE|AD|TOP)\b(?! [A-Z]{2})!?|new(?= ?[A-Z])|New!|Sale!|Hot!|(?:Sponsored|Featured|Promoted|Advertisement|SPONSORED|FEATURED)\b)/;
const CALL_LAST =
  /(?:(?:read|see|view|show|learn|find out) (?:more|all|details|map)|more (?:info|details)|(?:buy|book|apply|order|shop) now|add to (?:cart|basket|bag)|(?<=\S )(?:sold out|out of stock|under offer|sold stc)|get directions|quick view|click here|mehr erfahren|weiterlesen|lire la suite|leer más)\W{0,4}$/i;

export function learnTemplate(rows: TokenRow[], cues: Cue[]): CellTemplate {
  const filled = tally(rows.flatMap((row) => row.cells.flatMap((text, cell) => (text === "" ? [] : [cell]))));
  const frequent = (keysOf: (row: TokenRow) => string[], share: number, least = 3): string[] =>
    [...tally(rows.flatMap((row) => [...new Set(keysOf(row))]))]
      .filter(([key, times]) => times >= Math.max(least, share * (filled.get(Number.parseInt(key, 10)) ?? 0)))
      .map(([key]) => key);
  const keysIn = (stretches: (row: TokenRow) => Stretch[]) => (row: TokenRow) =>
    stretches(row).map((at) => cellKey(row, at));
  const unclaimed = (row: TokenRow): string[] => unclaimedTokens(row).map(tokenKey);
  const uses = tally(rows.flatMap((row) => row.tokens.map(tokenKey)));
  // Words that are absent where their value is, but otherwise keep their place.
  const faithful = (keysOf: (row: TokenRow) => string[], share: number): string[] => {
    const placed = tally(rows.flatMap(keysOf));
    return frequent(keysOf, share).filter((key) => (placed.get(key) ?? 0) >= CONSTANT_SHARE * (uses.get(key) ?? 0));
  };
  // Prose has "the" in every cell too, but more than once.
  const isRationed = (key: string): boolean =>
    !/\p{L}/u.test(key) || (uses.get(key) ?? 0) <= 2.2 * (filled.get(Number.parseInt(key, 10)) ?? 0);
  // Words that take turns after a value that has its unit, as "male" and "female" after "3 years", are values too.
  const afterUnits = groupBy(faithful(wordsAfterUnits, RECURRING_SHARE), (key) => Number.parseInt(key, 10));
  const alternating = [...afterUnits.values()].filter((keys) => keys.length > 1).flat();
  const constants = new Set([
    ...frequent(unclaimed, CONSTANT_SHARE, 2).filter(isRationed),
    ...faithful(besideFindings, RECURRING_SHARE).filter((key) => !alternating.includes(key)),
  ]);
  const pairs = tally(rows.flatMap(smallPairs));
  // The rest of a phrase such as "a year": each word nearly always has the other. "house for sale" is no such phrase.
  const phrases = [...pairs].flatMap(([pair, times]) => {
    const keys = pair.split("\n");
    return keys.every((key) => times >= CONSTANT_SHARE * (uses.get(key) ?? 0)) ? [keys] : [];
  });
  for (let reach = 0; reach < 2; reach++) {
    for (const key of phrases.filter((keys) => keys.some((key) => constants.has(key))).flat()) constants.add(key);
  }
  return {
    labels: learnLabels(rows, cues),
    announcers: new Set(faithful((row) => announcers(row, cues), RECURRING_SHARE / 3)),
    constants,
    recurring: new Set(frequent(keysIn(outerPhrases), RECURRING_SHARE).filter((key) => !standsIn(key, rows))),
    calls: new Set([
      ...frequent(keysIn(calls), 0.02, 2).filter((key) => /\p{L}/u.test(key)),
      ...frequent(keysIn(calls), CONSTANT_SHARE),
    ]),
  };
}

export function rolesIn(row: TokenRow, template: CellTemplate): Role[] {
  const { tokens } = row;
  const roles: Role[] = tokens.map((token) => (template.constants.has(tokenKey(token)) ? "constant" : undefined));
  for (const phrase of outerPhrases(row)) {
    if (!template.recurring.has(cellKey(row, phrase))) continue;
    for (let at = phrase.from; at < phrase.to; at++) roles[at] ??= "recurring";
  }
  for (const [at, token] of tokens.entries()) {
    if (template.announcers.has(tokenKey(token))) roles.fill("label", at, at + (tokens[at + 1]?.text === "." ? 2 : 1));
  }
  for (const call of calls(row)) if (template.calls.has(cellKey(row, call))) roles.fill("label", call.from, call.to);
  for (const { from, to } of labelsAt(row, template.labels)) {
    // A label reaches back over constant words: "Release Date:".
    let start = from;
    while (
      tokens[start - 1]?.kind === "word" &&
      roles[start - 1] === "constant" &&
      tokens[start - 2]?.kind !== "number"
    )
      start--;
    roles.fill("label", start, to);
  }
  return roles;
}

/** Whether a token is a place in a list, such as the 12 of "12. Title". Only a field of numbers wants it. */
export function isRank({ tokens, roles }: MarkedRow, at: number): boolean {
  return roles[at] === "label" && tokens[at].kind === "number" && (at === 0 || tokens[at - 1].kind === "edge");
}

export function isCall(row: TokenRow, at: number): boolean {
  return calls(row).some(({ from, to }) => from <= at && at < to);
}

/** A mark with spaces round it is another thing than the same mark inside a word. */
function tokenKey({ cell, cased, kind, tight }: Token): string {
  return `${cell} ${kind === "number" ? 0 : cased}${kind === "mark" && tight ? "" : " "}`;
}

function keyOf({ tokens }: TokenRow, { from, to }: Stretch): string {
  return tokens
    .slice(from, to)
    .map((token) => token.key)
    .join(" ");
}

function cellKey(row: TokenRow, stretch: Stretch): string {
  return `${row.tokens[stretch.from].cell} ${keyOf(row, stretch)}`;
}

function unclaimedTokens({ tokens, findings }: TokenRow): Token[] {
  const claimed = tokens.map(() => false);
  for (const { from, to, confidence } of findings) if (confidence >= SURE) claimed.fill(true, from, to);
  return tokens.filter((token, at) => !claimed[at] && (token.kind === "word" || token.kind === "mark"));
}

/** Small words and marks next to a value, such as "by" and "#". */
function besideFindings(row: TokenRow): string[] {
  const free = new Set(unclaimedTokens(row));
  const sure = row.findings.filter(({ confidence }) => confidence >= SURE);
  const neighbours = new Set(sure.flatMap(({ from, to }) => [row.tokens[from - 1], row.tokens[to]]));
  return [...neighbours].filter((token) => free.has(token) && token.key === token.cased).map(tokenKey);
}

/** Words such as "per" and "from" are left out, since they join values. */
function wordsAfterUnits({ tokens, findings }: TokenRow): string[] {
  const measures = findings.filter(
    ({ from, to, confidence }) =>
      confidence >= SURE && tokens[from].kind === "number" && tokens[to - 1].kind === "word",
  );
  const next = [...new Set(measures.map(({ to }) => tokens[to]))];
  return next
    .filter((token) => token?.shape === "a" && token.text.length > 3 && !/^(?:from|each|with)$/.test(token.text))
    .map(tokenKey);
}

function smallPairs({ tokens }: TokenRow): string[] {
  return tokens.flatMap((token, at) =>
    token.shape === "a" && tokens[at + 1]?.shape === "a" ? [`${tokenKey(token)}\n${tokenKey(tokens[at + 1])}`] : [],
  );
}

function announcers({ tokens, findings }: TokenRow, cues: Cue[]): string[] {
  const words = findings.flatMap(({ field, from, confidence }) => {
    const at = from - (tokens[from - 1]?.text === "." ? 2 : 1);
    // In "3 beds 2 baths" and "90 m² area 3 rooms", the word belongs to the number before it.
    const isUnitOf = ({ to }: Stretch): boolean =>
      to <= at && at - to <= UNIT_TOKENS && !range(at - to).some((step) => isSeparator(tokens, to + step));
    const isRival = (other: FieldSpan): boolean => other.field === field && other.confidence >= confidence;
    const word = findings.some((other) => isRival(other) && isUnitOf(other)) ? undefined : tokens[at];
    return confidence >= SURE && word?.kind === "word" && cues[field] && naming([fold(word.text)], cues[field]) > 0
      ? [word]
      : [];
  });
  return [...new Set(words)].map(tokenKey);
}

/** The first and last phrase of each cell that has several. */
function outerPhrases({ tokens }: TokenRow): Stretch[] {
  const phrases: Stretch[] = [];
  for (let at = 0, from = 0; at <= tokens.length; at++) {
    if (at < tokens.length && !isSeparator(tokens, at)) continue;
    if (tokens.slice(from, at).some((token) => token.kind === "word")) phrases.push({ from, to: at });
    from = at + 1;
  }
  const byCell = [...groupBy(phrases, ({ from }) => tokens[from].cell).values()];
  return byCell.flatMap((all) => (all.length > 1 ? [all[0], all[all.length - 1]] : []));
}

/** Whether a phrase stands where other rows have a recognised value, which its own rows lack. It is such a value. */
function standsIn(key: string, rows: TokenRow[]): boolean {
  const fieldsIn = (row: TokenRow, holds: (finding: FieldSpan) => boolean): number[] => [
    ...new Set(
      row.findings.filter((finding) => finding.confidence >= 2 * SURE && holds(finding)).map(({ field }) => field),
    ),
  ];
  const own = rows.filter((row) => outerPhrases(row).some((phrase) => cellKey(row, phrase) === key));
  const outer = rows.flatMap((row) =>
    fieldsIn(row, ({ from, to }) => outerPhrases(row).some((phrase) => phrase.from === from && phrase.to === to)),
  );
  const beside = new Set(own.flatMap((row) => fieldsIn(row, () => true)));
  return [...tally(outer)].some(([field, times]) => times >= RECURRING_SHARE * rows.length && !beside.has(field));
}

function calls({ cells, tokens }: TokenRow): Stretch[] {
  const found: Stretch[] = [];
  let offset = 0;
  for (const text of cells) {
    for (const match of [CALL_FIRST.exec(text), CALL_LAST.exec(text)]) {
      if (!match) continue;
      const [start, end] = [offset + match.index, offset + match.index + match[0].length];
      const from = tokens.findIndex((token) => token.start === start);
      if (from >= 0) found.push({ from, to: tokens.findLastIndex((token) => token.end <= end) + 1 });
    }
    offset += text.length + 1;
  }
  return found;
}
