// How likely each token is to start, continue or end each field's value, before the table has taught anything.
import { range } from "../../../core/collections.ts";
import type { SchemaField } from "../../../core/schema.ts";
import { type Cue, naming } from "../annotate/cues.ts";
import { isRank, type MarkedRow } from "../annotate/template.ts";
import { OWN_CONFIDENCE, SCORE, SURE } from "../tuning.ts";
import { type Punctuation, punctuationOf } from "./punctuation.ts";
import { type FieldScores, type RowScores, type ScoredMention, zeros } from "./segment.ts";

/** A schema's field, with what the table's header says about it. */
export interface TargetField extends SchemaField {
  cue: Cue;
  /** For each analysed column, how well its header names the field. */
  headers: number[];
  /** The table does not have it. */
  lacking?: boolean;
}

/** The score of each sort of token inside a value, apart from what a recogniser found. */
interface Spelling {
  freedom: keyof typeof SCORE.unrecognised;
  capitalised: number;
  lower: number;
  number: number;
  comma: number;
  mark: number;
}

const TEXT: Spelling = { freedom: "text", capitalised: 0, lower: -0.02, number: -0.1, comma: 0, mark: -0.05 };
const STREET: Spelling = { freedom: "name", capitalised: -0.1, lower: -0.1, number: -0.1, comma: 0.1, mark: 0 };
const COMPANY: Spelling = { freedom: "name", capitalised: -0.05, lower: -0.3, number: -0.7, comma: -1, mark: 0 };
const NAME: Spelling = { freedom: "name", capitalised: -0.3, lower: -1, number: -3, comma: -2, mark: -0.1 };
const CATEGORY: Spelling = { freedom: "name", capitalised: -0.7, lower: -0.5, number: -0.7, comma: -2, mark: 0 };
const CLOSED: Spelling = { freedom: "closed", capitalised: -2, lower: -2, number: -1, comma: -2, mark: -0.3 };
const SPELLINGS = new Map([
  ["street_address", STREET],
  ["organisation", COMPANY],
  ...["person", "city", "region", "country"].map((type) => [type, NAME] as const),
]);

function spellingOf({ type, pattern, examples, multiple }: SchemaField): Spelling {
  if (pattern !== undefined) return CLOSED;
  if (type === "text") return examples?.length ? (multiple ? COMPANY : CATEGORY) : TEXT;
  return SPELLINGS.get(type) ?? CLOSED;
}

/** Whether a value that no recogniser knows is probably wrong. */
export function isClosed(field: SchemaField): boolean {
  return spellingOf(field) === CLOSED;
}

export function scoreRow(row: MarkedRow, targets: TargetField[]): RowScores {
  const punctuation = punctuationOf(row);
  // Where nobody asks for the city, it is not one more line of the street.
  const hasCity = targets.some(({ type }) => type === "city");
  const fields = targets.map((target, field) => {
    const spelling = spellingOf(target);
    return scoreField(
      punctuation,
      target,
      field,
      spelling === STREET && !hasCity ? { ...STREET, comma: SCORE.overSeparator } : spelling,
    );
  });
  return { stray: punctuation.stray, boundary: punctuation.boundary, fields };
}

function scoreField(punctuation: Punctuation, target: TargetField, field: number, spelling: Spelling): FieldScores {
  const { row, separator } = punctuation;
  const { tokens, roles } = row;
  const [open, inside, join, close, labelled] = range(5).map(() => zeros(tokens.length));
  const isClosed = spelling.freedom === "closed";
  const namedBy = (label: string[]): number => (label.length > 0 ? naming(label, target.cue) : 0);
  for (const [at, token] of tokens.entries()) {
    const unfit = token.kind === "edge" ? 4 * SCORE.inWord : SCORE.inWord;
    // A header may be as wrong as its column, so it counts for less where a recogniser can say.
    const header = target.headers[token.cell] * (spelling === TEXT ? 1 : SCORE.headerShare);
    labelled[at] = namedBy(isClosed ? punctuation.nearBefore[at] : punctuation.before[at]);
    // Within the column that the header names, a label still says where.
    const named = Math.max(header, labelled[at]) + SCORE.namedTwice * Math.min(header, labelled[at]);
    open[at] = SCORE.named * named + (separator[at] && !/[([]/.test(token.text) ? unfit : 0);
    if (spelling === TEXT && roles[at - 1] === "label" && tokens[at - 1].text === ":" && named === 0)
      open[at] += SCORE.otherLabel;
    close[at] = separator[at] && !/[)\]]/.test(token.text) ? unfit : 0;
    if (spelling === NAME && token.shape === "a" && !token.tight) close[at] += NAME.lower;
    if (spelling === TEXT && isGreeting(row, at)) close[at] += SCORE.overLabel;
    if (isClosed) close[at] += SCORE.named * namedBy(punctuation.nearAfter[at]);
    if (target.cue.looks?.test(token.text)) open[at] += SCORE.named;
    if (target.lacking) open[at] = SCORE.impossible;
    inside[at] = scoreToken(punctuation, at, target, spelling);
  }
  const findings = row.findings.filter((finding) => finding.field === field).sort((a, b) => a.to - b.to);
  for (const { from, to, confidence } of target.multiple ? findings : []) {
    const share = (SCORE.item * confidence) / (to - from);
    for (let at = from; at < to && confidence >= SURE; at++)
      if (roles[at] !== "label") inside[at] = Math.max(inside[at], share);
  }
  const anchors = findings.map((finding): ScoredMention => {
    // A recogniser knows better than these rules of thumb what its values hold.
    let held = SCORE.annotation * finding.confidence;
    for (let at = finding.from; at < finding.to; at++) {
      const isDoubtful =
        roles[at] === "label" || (tokens[at].kind === "edge" && target.headers[tokens[at].cell - 1] > 0);
      if (!isDoubtful) held -= Math.min(0, inside[at]) * Math.min(1, finding.confidence / SURE);
    }
    return { ...finding, held, exact: held + SCORE.exact * finding.confidence };
  });
  // Any word can be in a title, but a name that runs into another field's sure value has gone too far.
  for (const { from, to, confidence, field: other } of spelling === NAME ? row.findings : []) {
    if (other !== field && confidence >= OWN_CONFIDENCE)
      for (let at = from; at < to; at++) join[at] = SCORE.overSeparator;
  }
  return {
    open,
    inside,
    join,
    close,
    labelled,
    anchors,
    unrecognised: SCORE.unrecognised[spelling.freedom],
    absent: -SCORE.earlier / (field + 1),
  };
}

/** Whether a constant word starts a cell that goes on, as in "Meet Luna". It is no value by itself. */
function isGreeting({ tokens, roles }: MarkedRow, at: number): boolean {
  const isFirst = at === 0 || tokens[at - 1].kind === "edge";
  return isFirst && roles[at] === "constant" && tokens[at].kind === "word" && tokens[at + 1]?.kind === "word";
}

function scoreToken(
  { row, separator, prose }: Punctuation,
  at: number,
  target: TargetField,
  spelling: Spelling,
): number {
  const { tokens, roles } = row;
  const { kind, text, shape, cell, tight, seam } = tokens[at];
  const role = roles[at];
  if (kind === "edge") {
    const bothNamed = target.headers[cell] > 0 && target.headers[cell - 1] > 0 && spelling.freedom !== "closed";
    return bothNamed
      ? 0
      : target.multiple
        ? SCORE.overSeparator / 2
        : spelling === NAME
          ? SCORE.overSeparator
          : SCORE.overEdge;
  }
  if (role === "label") return target.type === "number" && isRank(row, at) ? 0 : SCORE.overLabel;
  if (separator[at]) {
    if (target.multiple && /[,;/|·•␤]/.test(text) && (role !== "constant" || /[,;]/.test(text))) return -0.1;
    if (roles[at - 1] === "recurring" || roles[at + 1] === "recurring")
      return Math.min(spelling.comma, SCORE.overSeparator / 2);
    // A comma that nearly every cell has is likelier the template's than a title's.
    if (text === "," && role === "constant" && spelling === TEXT && !prose[cell] && !target.cue.isProse)
      return SCORE.overComma;
    if (text === "," || (prose[cell] && spelling === TEXT)) return spelling.comma;
    return role === "constant" || /[|·•␤»]/.test(text) ? SCORE.overSeparator : Math.min(spelling.comma, -0.2);
  }
  if (kind === "mark") return spelling.mark;
  // The items of a list recur, too.
  if (target.multiple && role === "recurring") return SCORE.item / 3;
  if (prose[cell] && spelling === TEXT) return target.cue.isProse ? 0.05 : -0.05;
  if (spelling === COMPANY && shape === "0.0") return NAME.number;
  // "Henley-on-Thames" and "McLean" are one word each, and the "d" of "d'Alene" starts one.
  const isJoined = (tight && !seam && /^[\p{L}'’-]/u.test(tokens[at - 1].text)) || /^['’]/.test(tokens[at + 1]?.text);
  if (spelling.freedom === "name" && kind === "word" && isJoined && !role) return 0;
  const own = kind === "number" ? spelling.number : shape === "a" ? spelling.lower : spelling.capitalised;
  return own + (role === "constant" ? SCORE.overConstant * (shape === "a" ? 2 : 1) : 0);
}
