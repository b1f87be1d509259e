// Template text that shares a text node with a value: "by ", " Review", a leading colon.
import { commonest, share } from "../../../core/collections.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import { parseDate } from "../../../values/date.ts";
import type { Step } from "../../../wrapper/model.ts";
import { escapePattern, filled, narrow, type Piece } from "../../piece.ts";
import { AFFIX_SHARE, AFFIX_VALUES, MARK_SHARE } from "../tuning.ts";

const SEPARATOR = /^[-–—:|·•/,;>»›]+$/;
/** A dialling code, a sign or a bound that all the values share is still a part of each. */
const OPENS_FIGURE = /^(?:[-+−]?\d|[(<≤≥])/;
const CURRENCY = /^(?:[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|CZK|Rs\.?|kr\.?)$/u;

/** The words with which nearly all the rows begin, leaving each row at least one of its own. */
export function commonStart(rows: string[][]): string[] {
  const start: string[] = [];
  for (let left = rows; ; ) {
    const at = start.length;
    const word = commonest(left.map((row) => row[at]));
    left = left.filter((row) => row[at] === word && row.length > at + 1);
    if (word === undefined || left.length < rows.length * AFFIX_SHARE) return start;
    start.push(word);
  }
}

/**
 * Shared words are template where something sets them off: a separator, a number, their case, or their meaning as a
 * label. A word that all names share is part of the name: "Oakum Alder Lamp", "Alder Holdings", and in a heading "Alder finch".
 */
function isTemplate(affix: string[], side: "start" | "end", rest: string[], heading: boolean): boolean {
  const edge = affix[side === "start" ? affix.length - 1 : 0];
  if (SEPARATOR.test(edge) || edge.endsWith(":")) return true;
  if (heading || new Set(rest).size < AFFIX_VALUES) return false;
  // A cut inside brackets would leave one of them open.
  if (share(rest, (value) => value.split("(").length !== value.split(")").length) > 0.5 && side === "end") return false;
  if (share(rest, (value) => /^\P{L}/u.test(value)) >= AFFIX_SHARE) return true;
  if (side === "end") return /^\p{Ll}/u.test(edge);
  return /^\p{Ll}/u.test(edge) || conceptsOf(affix.join(" ")).length > 0;
}

function trimStart(piece: Piece, heading: boolean): Piece {
  const values = filled(piece);
  const words = commonStart(values.map((value) => value.split(" ")));
  const valueAt = words.findIndex((word) => CURRENCY.test(word) || OPENS_FIGURE.test(word));
  if (valueAt >= 0) words.length = valueAt;
  // All the pages may have been updated in one month.
  if (
    words.length > 0 &&
    share(values, (value) =>
      parseDate(
        value
          .split(" ")
          .slice(words.length - 1)
          .join(" "),
      ),
    ) > share(values, (value) => parseDate(value.split(" ").slice(words.length).join(" ")))
  )
    words.pop();
  // In "Shop | Oakum Alder Lamp", the template ends with its separator.
  const separatorAt = words.findLastIndex((word) => SEPARATOR.test(word) || word.endsWith(":"));
  if (separatorAt >= 0 && /^\p{Lu}/u.test(words.at(-1) ?? "")) words.length = separatorAt + 1;
  const prefix = words.join(" ");
  if (prefix === "") return piece;
  const everywhere = values.every((value) => value.startsWith(prefix));
  const step = everywhere ? { after: prefix } : { pattern: `^(?:${escapePattern(prefix)} )?(.*)` };
  const labels = /\p{L}/u.test(prefix) ? [{ text: prefix, distance: 0 }, ...piece.labels] : piece.labels;
  const trimmed = narrow(piece, [step], { labels });
  const edge = words.at(-1) ?? "";
  return isTemplate(words, "start", filled(trimmed), heading) && (everywhere || !/^\p{Lu}.*[^:]$/u.test(edge))
    ? trimmed
    : piece;
}

function trimEnd(piece: Piece, heading: boolean): Piece {
  const values = filled(piece);
  const words = commonStart(values.map((value) => value.split(" ").reverse())).reverse();
  const kept = values.map((value) => value.split(" ").slice(0, -words.length).join(" "));
  // What follows a number is its unit, up to the next separator or bracket.
  const separatorAt = words.findIndex((word) => SEPARATOR.test(word) || word[0] === "(");
  const isUnit = share(kept, (value) => /\d$/.test(value)) > 0.5 || words[0] === "ago";
  const from = isUnit || (separatorAt > 0 && /^\p{Lu}/u.test(words[0])) ? separatorAt : 0;
  if (words.length === 0 || from < 0 || /^(?:: )?\d/.test(words.slice(from).join(" "))) return piece;
  // A note in brackets is cut off later, whatever it says.
  if (words[from][0] === "(") return piece;
  const trimmed = narrow(piece, [cutEnd(values, ` ${words.slice(from).join(" ")}`)]);
  return isTemplate(words.slice(from), "end", filled(trimmed), heading) ? trimmed : piece;
}

function cutEnd(values: string[], suffix: string): Step {
  const onlyAtEnd = values.every((value) => [-1, value.length - suffix.length].includes(value.indexOf(suffix)));
  return onlyAtEnd ? { before: suffix } : { pattern: `^(.*?)(?:${escapePattern(suffix)})?$` };
}

/** Punctuation that clings to the value itself, as in "#15" or "€3.50!". */
export function trimMarks(piece: Piece): Piece {
  const values = filled(piece);
  const usual = (mark: RegExp): string | undefined =>
    share(values, (value) => mark.test(value)) >= MARK_SHARE
      ? commonest(values.flatMap((value) => value.match(mark) ?? []))
      : undefined;
  const steps: Step[] = [];
  const [first, last] = [usual(/^[:|·•▪,;)\]]/), usual(/[|·•▪,;([]$|(?<=\d)!$/)];
  if (first)
    steps.push(
      values.every((value) => value[0] === first) ? { after: first } : { pattern: `^${escapePattern(first)}?(.*)` },
    );
  if (last) steps.push(cutEnd(values, last));
  return steps.length > 0 ? narrow(piece, steps) : piece;
}

/** Brackets around the whole value, which show only once the label and its colon are gone. */
function trimBrackets(piece: Piece): Piece {
  const values = filled(piece);
  const steps: Step[] = [];
  for (const [open, close] of ["()", "[]"]) {
    // The bracket opened before the label: "(Updated: May 4)".
    if (values.every((value) => value.endsWith(close) && !value.includes(open))) steps.push({ before: close });
    const enclosed = share(values, (value) => value[0] === open && value.indexOf(close) === value.length - 1);
    if (enclosed === 1) steps.push({ after: open }, { before: close });
    else if (enclosed >= AFFIX_SHARE) steps.push({ pattern: `^\\${open}?(.*?)\\${close}?$` });
  }
  return steps.length > 0 ? narrow(piece, steps) : piece;
}

export function trimAffixes(piece: Piece, heading = false): Piece {
  const bare = trimBrackets(trimMarks(piece));
  if (new Set(filled(bare)).size < 2) return bare;
  const trimmed = trimEnd(trimStart(bare, heading), heading);
  return trimmed === bare ? bare : trimBrackets(trimmed);
}
