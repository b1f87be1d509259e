// Whether a cell is the value that an example means. People and spreadsheets respell what they copy.
import { fold, splitList } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";
import { NAME_COMMA } from "../candidates/cuts.ts";

/** In rising order. Of two rules, the one that comes closer to the examples wins. */
export const CLOSENESS = { different: 0, sameLetters: 1, respelled: 2, asGiven: 3 };

const MEASURE_LENGTH = 40;
const NORMAL_FORM = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|\d{4}-\d\d(?:-\d\d)?)$/;
const READINGS_KEPT = 20_000;

export function closeness(cell: string, example: string, list = false): number {
  if (cell === example) return CLOSENESS.asGiven;
  if (cell === "" || example === "") return CLOSENESS.different;
  if (!list) return itemCloseness(cell, example);
  const [own, given] = [splitList(cell), splitList(example)];
  if (own.length === given.length) {
    const best = given.map((item) => Math.max(...own.map((other) => itemCloseness(other, item))));
    return Math.min(...best);
  }
  // A list may be typed with commas.
  const typed = itemsTyped(example);
  const isSame = typed.length === own.length && typed.every((item) => own.some((other) => itemCloseness(other, item)));
  return isSame ? CLOSENESS.asGiven : CLOSENESS.different;
}

export function itemsTyped(example: string): string[] {
  if (example.includes(" | ")) return splitList(example);
  return example.split(NAME_COMMA.test(example) ? / ?[;|] ?/ : / ?(?:[;|]|,(?!\d)) ?/).filter(Boolean);
}

function itemCloseness(cell: string, example: string): number {
  if (cell === example) return CLOSENESS.asGiven;
  if (plain(cell) === plain(example)) return CLOSENESS.respelled;
  const given = meaningOf(example);
  const own = given && meaningOf(cell);
  if (given && own) {
    if (!isSameMeaning(own, given)) return CLOSENESS.different;
    // 19.97 stands for all of "$19.97", whose currency would be lost by a cut. 12 is a cut of "12 episodes".
    return NORMAL_FORM.test(example) && !own.isCount && !/^0\d+$/.test(cell) ? CLOSENESS.asGiven : CLOSENESS.respelled;
  }
  return fold(cell) !== "" && fold(cell) === fold(example) ? CLOSENESS.sameLetters : CLOSENESS.different;
}

/** Without what a keyboard or autocorrection changes. */
function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’′]/g, "'")
    .replace(/[“”″]/g, '"')
    .replace(/[‐‑–—−]/g, "-");
}

interface Meaning {
  /** Its normal forms, by each way to read it. */
  forms: string[];
  /** The number as it is written, in whatever unit. */
  figure?: string;
  unit?: string;
  /** A number with a word that is no unit of measure. */
  isCount?: boolean;
}

const meanings = new Map<string, Meaning | undefined>();

/** Of a text that is one number, measure, sum, date or time. */
export function meaningOf(text: string): Meaning | undefined {
  if (text.length > MEASURE_LENGTH || !/\d/.test(text)) return undefined;
  if (meanings.size > READINGS_KEPT) meanings.clear();
  if (!meanings.has(text)) meanings.set(text, read(text));
  return meanings.get(text);
}

function read(text: string): Meaning | undefined {
  // A spreadsheet writes 007 as 7, and 106000000000 as 1.06E+11.
  if (/^[-+]?\d+(?:\.\d+)?E[-+]\d+$|^0\d+$/.test(text)) return { forms: [String(Number(text))] };
  const { type, normals, ambiguities, reading } = typeColumn([text]);
  const others = ambiguities.flatMap(({ options }) => options.map((option) => typeColumn([text], option).normals[0]));
  const readable = [normals[0], ...others].flatMap((normal) => (normal && !normal.unread ? normal : []));
  const words =
    reading.type === "number" ? (text.match(/\p{L}{3,}/gu) ?? []).filter((word) => !/illion/.test(word)) : [];
  // "1 Mill Road" counts nothing.
  if (type === "text" || type === "url" || readable.length === 0 || words.length > 1) return undefined;
  const { unit } = readable[0];
  return {
    forms: readable.map(({ value }) => (Number.isNaN(Number(value)) ? value : String(Number(value)))),
    figure: unit && /^\D*(\d+(?:\.\d+)?)\D*$/.exec(text.replace(/\d ?[kKMBT]\b/, ""))?.[1].replace(/\.0+$/, ""),
    unit,
    isCount: words.length > 0,
  };
}

function isSameMeaning(own: Meaning, given: Meaning): boolean {
  const isCode = (unit?: string): boolean => /^[A-Za-z]+$/.test(unit ?? "");
  if (isCode(own.unit) && isCode(given.unit) && own.unit !== given.unit) return false;
  if (given.isCount && !own.isCount) return false;
  const forms = given.unit || !own.figure ? own.forms : [...own.forms, own.figure];
  // A spreadsheet makes the first of the month of "March 2010", and a date may be given without its time.
  return given.forms.some((form) =>
    forms.some((other) => other === form || `${other}-01` === form || other.startsWith(`${form}T`)),
  );
}
