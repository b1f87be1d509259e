// How likely each token is to start, continue or end each field's value, before the table has taught anything.
import { tally } from "../collections.ts";
import { fold } from "../text.ts";
import { type Cue, isProse, naming } from "./cues.ts";
import type { SchemaField } from "./model.ts";
import { isSeparator, isWordy, type Row, type Token } from "./row.ts";
import type { Anchor, FieldScores, RowScores } from "./segment.ts";
import type { Role } from "./template.ts";
import { SCORE, SURE } from "./tuning.ts";

/** A schema's field, with what the table's header says about it. */
export interface Target extends SchemaField {
  cue: Cue;
  /** For each analysed column, how well its header names the field. */
  headers: number[];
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
const CLOSED: Spelling = { freedom: "closed", capitalised: -2, lower: -2, number: -1, comma: -2, mark: -0.3 };
const SPELLINGS = new Map([
  ["street_address", STREET],
  ["organisation", COMPANY],
  ...["person", "city", "region", "country"].map((type) => [type, NAME] as const),
]);

function spellingOf({ type, pattern, examples }: SchemaField): Spelling {
  if (pattern !== undefined) return CLOSED;
  if (type === "text") return examples?.length ? COMPANY : TEXT;
  return SPELLINGS.get(type) ?? CLOSED;
}

/** Whether a value that no recogniser knows is probably wrong. */
export function isClosed(field: SchemaField): boolean {
  return spellingOf(field) === CLOSED;
}

/** What the scores of all fields share. */
interface Layout {
  row: Row;
  roles: Role[];
  separator: boolean[];
  /** For a boundary before each token, and after the last. */
  boundary: number[];
  /** The folded words of the template just before and just after each token. */
  before: string[][];
  after: string[][];
  /** What leaving out each whole cell costs. */
  cellCost: number[];
}

export function scoreRow(row: Row, roles: Role[], targets: Target[]): RowScores {
  const { tokens } = row;
  const separator = tokens.map(
    (token, at) => isSeparator(tokens, at) || (token.kind === "mark" && isParting(token, roles[at])),
  );
  const sizes = tally(tokens.filter((token, at) => isWordy(token) && !roles[at]).map((token) => token.cell));
  const [least, most] = SCORE.strayCell;
  const cellCost = row.cells.map((_, cell) =>
    Math.max(most, Math.min(least, SCORE.strayWord * (sizes.get(cell) ?? 0))),
  );
  const stray = Float64Array.from(tokens, (token, at) => {
    if (roles[at] || separator[at]) return 0;
    return isWordy(token) ? cellCost[token.cell] / (sizes.get(token.cell) ?? 1) : SCORE.strayWord / 4;
  });
  const layout: Layout = {
    row,
    roles,
    separator,
    boundary: boundaries(row, roles, separator),
    before: tokens.map((_, at) => templateWords(tokens, roles, at, -1)),
    after: tokens.map((_, at) => templateWords(tokens, roles, at, 1)),
    cellCost,
  };
  return { stray, fields: targets.map((target, field) => scoreField(layout, target, field)) };
}

/** A constant mark is a separator, unless it is the kind that words and sentences hold. */
function isParting({ text, tight }: Token, role: Role): boolean {
  return role === "constant" && !/[.'’]/.test(text) && !(text === "-" && tight);
}

function boundaries({ tokens, findings }: Row, roles: Role[], separator: boolean[]): number[] {
  const found = new Set(findings.filter(({ confidence }) => confidence >= SURE).flatMap(({ from, to }) => [from, to]));
  const isFixed = (at: number): boolean =>
    !tokens[at] || tokens[at].kind === "edge" || roles[at] === "label" || (roles[at] === "constant" && separator[at]);
  return Array.from({ length: tokens.length + 1 }, (_, at) => {
    if (isFixed(at - 1) || isFixed(at)) return 0;
    if (separator[at - 1] || separator[at]) return SCORE.atSeparator;
    const { tight } = tokens[at];
    if (!tight && (roles[at - 1] === "constant" || roles[at] === "constant")) return SCORE.atSeparator;
    return (tight ? SCORE.inWord : SCORE.atSpace) * (found.has(at) ? 0.4 : 1);
  });
}

/** A label belongs to the value after it. A constant word may be a unit, as in "3 beds". */
function templateWords(tokens: Token[], roles: Role[], at: number, step: 1 | -1): string[] {
  const found: string[] = [];
  for (let near = at + step; tokens[near] && Math.abs(near - at) <= 6; near += step) {
    const { kind, text } = tokens[near];
    if (step === 1 && (roles[near] === "label" || kind === "edge")) break;
    if (kind === "word" && !roles[near]) {
      // Beside a number even a rare word may be its name.
      if (found.length === 0 && tokens[at].kind === "number" && tokens[near].cell === tokens[at].cell)
        found.push(fold(text));
      break;
    }
    if (kind === "word") found.push(fold(text));
    else if (kind === "number" ? !roles[near] : found.length > 0 && /[,;|·•¦␤:]/.test(text)) break;
  }
  return found;
}

function scoreField(layout: Layout, target: Target, field: number): FieldScores {
  const { row, roles, separator, boundary } = layout;
  const { tokens } = row;
  const spelling = spellingOf(target);
  const size = tokens.length;
  const [open, inside, join, close] = [0, 1, 2, 3].map(() => new Float64Array(size));
  const evensCells = spelling.freedom !== "closed" && !isProse(target);
  for (const [at, token] of tokens.entries()) {
    const unfit = token.kind === "edge" ? 4 * SCORE.inWord : SCORE.inWord;
    const named = Math.max(target.headers[token.cell], namedBy(layout.before[at], target));
    open[at] = boundary[at] + SCORE.named * named + (separator[at] && !/[([]/.test(token.text) ? unfit : 0);
    // A long cell must not attract a field merely because more words would be explained.
    if (evensCells) open[at] += (layout.cellCost[token.cell] - SCORE.strayCell[0]) / 2;
    close[at] = boundary[at + 1] + (separator[at] && !/[)\]]/.test(token.text) ? unfit : 0);
    if (spelling.freedom === "closed") close[at] += SCORE.named * namedBy(layout.after[at], target);
    inside[at] = scoreToken(layout, at, target, spelling);
  }
  const findings = row.findings.filter((finding) => finding.field === field).sort((a, b) => a.to - b.to);
  for (const { from, to, confidence } of target.multiple ? findings : []) {
    if (confidence >= SURE) for (let at = from; at < to; at++) inside[at] = roles[at] === "label" ? inside[at] : 0.3;
  }
  const anchors = findings.map((finding): Anchor => {
    // A recogniser knows better than these rules of thumb what its values hold.
    let held = SCORE.annotation * finding.confidence;
    for (let at = finding.from; at < finding.to; at++) {
      const isDoubtful =
        roles[at] === "label" || (tokens[at].kind === "edge" && target.headers[tokens[at].cell - 1] > 0);
      if (!isDoubtful) held -= Math.min(0, inside[at]) * Math.min(1, finding.confidence / SURE);
    }
    return { ...finding, held, exact: held + SCORE.exact * finding.confidence };
  });
  return { open, inside, join, close, anchors, unrecognised: SCORE.unrecognised[spelling.freedom], absent: 0 };
}

function namedBy(label: string[], { cue }: Target): number {
  return label.length > 0 ? naming(label, cue) : 0;
}

function scoreToken({ row, roles, separator }: Layout, at: number, target: Target, spelling: Spelling): number {
  const { kind, text, shape, cell } = row.tokens[at];
  const role = roles[at];
  if (kind === "edge") {
    const bothNamed = target.headers[cell] > 0 && target.headers[cell - 1] > 0;
    return bothNamed && spelling.freedom !== "closed" ? 0 : target.multiple ? SCORE.overEdge / 2 : SCORE.overEdge;
  }
  if (role === "label") return SCORE.overLabel;
  if (separator[at]) {
    if (target.multiple && /[,;/|·•␤]/.test(text)) return -0.1;
    if (roles[at - 1] === "recurring" || roles[at + 1] === "recurring")
      return Math.min(spelling.comma, SCORE.overEdge / 2);
    if (text === ",") return spelling.comma;
    return role === "constant" || /[|·•␤»]/.test(text) ? SCORE.overEdge : Math.min(spelling.comma, -0.2);
  }
  if (kind === "mark") return spelling.mark;
  const own = kind === "number" ? spelling.number : shape === "a" ? spelling.lower : spelling.capitalised;
  return own + (role === "constant" ? SCORE.overConstant : 0);
}
