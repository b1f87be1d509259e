// Glued values come apart at tokens that are constant in their column.
import { commonest, mean, range, share } from "../core/collections.ts";
import { typeColumn } from "../values/column.ts";
import type { Step } from "../wrapper/model.ts";
import { trimAffixes, trimMarks } from "./detail/cutting/affixes.ts";
import {
  countedParts,
  cutPeriod,
  cutScale,
  sentencePart,
  trimEach,
  withCountedLabel,
} from "./detail/cutting/phrases.ts";
import { recognisedPieces } from "./detail/cutting/recognised.ts";
import { cutAtLabels } from "./detail/template/inline-labels.ts";
import {
  AFFIX_SHARE,
  AFFIX_VALUES,
  GLUED_LENGTH,
  LIST_ITEM_LENGTH,
  LONE_NOTE_SHARE,
  MOST_PIECES,
  SEPARATOR_SHARE,
} from "./detail/tuning.ts";
import { filled, narrow, type Piece } from "./piece.ts";

/** Separators that rarely sit inside a value, the surest first. */
const SEPARATORS = [" | ", " · ", " • ", " :: ", " / ", " › ", " > ", " — ", " – ", " - ", "; ", " = "];
const CONNECTIVES = [" by ", " von ", " par ", " por ", " in ", " from "];
const LIST_SEPARATORS = [" | ", " · ", " • ", "; ", ", ", " / "];

const FULL_NAME = /^\p{Lu}[\p{L}.'’-]+(?: [\p{L}.'’-]+){1,3}$/u;

const typeOf = (values: string[]): string => typeColumn(values).type;

/**
 * The values that a column's texts hold, without the template text around them.
 * `["6' 8\" / 220 lbs.", …]` gives a height and a weight. A heading's words stay together, since they are one name.
 */
export function cutColumn(values: readonly string[], { heading = false } = {}): Piece[] {
  const whole: Piece = { steps: [], values: [...values], labels: [] };
  if (mean(filled(whole).map((value) => value.length)) > GLUED_LENGTH) return [trimMarks(whole)];
  return (cutAtLabels(whole) ?? [whole])
    .flatMap((piece) => cutValue(piece, heading))
    .filter((piece) => filled(piece).length > 0);
}

function cutValue(glued: Piece, heading = false): Piece[] {
  const piece = trimEach(trimAffixes(glued, heading));
  if (new Set(filled(piece)).size < 2) return [piece];
  const list = heading ? undefined : asList(piece);
  if (list) return [list];
  const scaled = cutScale(piece);
  if (scaled) return scaled;
  const separated = cutPeriod(piece) ?? cutAtSeparator(piece);
  const isName = heading && separated?.every((part) => share(filled(part), (value) => /^\p{L}/u.test(value)) > 0.5);
  if (separated && isName) return [piece, ...separated.map((part) => ({ ...part, minor: true }))];
  const parts = separated ?? cutBeforeNote(piece) ?? cutAtBracket(piece) ?? cutAtComma(piece);
  if (parts) return parts.flatMap((part, at) => cutValue(part, heading && at === 0));
  return (
    recognisedPieces(piece) ?? [
      withCountedLabel(piece),
      ...looseParts(piece),
      ...countedParts(piece),
      ...sentencePart(piece),
    ]
  );
}

/** A list has a varying number of items, and an item that leads in one row follows in another. */
function asList(piece: Piece): Piece | undefined {
  const values = filled(piece);
  for (const separator of LIST_SEPARATORS) {
    const rows = values.map((value) => value.split(separator));
    const later = rows.flatMap((row) => row.slice(1));
    if (share(rows, (row) => row.length > 1) < 0.15 || mean(later.map((item) => item.length)) > LIST_ITEM_LENGTH)
      continue;
    const leading = new Set(rows.map((row) => row[0]));
    const varies = new Set(rows.map((row) => row.length)).size > 1;
    const recurring = new Set(later.filter((item) => leading.has(item) && /\p{L}/u.test(item)));
    const repeats = recurring.size >= 2 && share(later, (item) => recurring.has(item)) >= 0.3;
    // A comma may be part of a name, but few names hold a semicolon.
    const names = separator === "; " && share(rows.flat(), (item) => /^\p{Lu}[^\d:]*$/u.test(item)) >= AFFIX_SHARE;
    const fullNames =
      share(rows, (row) => row.length > 2) >= 0.5 && share(rows.flat(), (item) => FULL_NAME.test(item)) >= AFFIX_SHARE;
    if ((varies && (repeats || names)) || fullNames) {
      return { ...piece, steps: [...piece.steps, { split: separator }], list: true };
    }
  }
  return undefined;
}

/** The parts between a separator that enough rows hold equally often. */
function partsBetween(piece: Piece, separator: string, needed: number): Piece[] | undefined {
  const sizes = filled(piece).map((value) => value.split(separator).length);
  const size = commonest(sizes) ?? 1;
  if (size < 2 || size > MOST_PIECES || share(sizes, (other) => other === size) < needed) return undefined;
  return range(size).map((at) => {
    const steps: Step[] = range(at).map(() => ({ after: separator }));
    if (at < size - 1) steps.push({ before: separator });
    return narrow(piece, steps, { labels: at === 0 ? piece.labels : [], part: piece.part ?? [at, size] });
  });
}

function cutAtSeparator(piece: Piece): Piece[] | undefined {
  for (const separator of SEPARATORS) {
    const parts = partsBetween(piece, separator, SEPARATOR_SHARE);
    if (!parts) continue;
    // "$10 - $20" is a range and "12 / 03 / 2020" a date: the whole says something too.
    const [first, ...others] = parts.map((part) => typeOf(part.values));
    if (first !== "text" && others.every((type) => type === first) && /[-–—]/.test(separator)) return undefined;
    return typeOf(piece.values) === "date" && first !== "date" ? undefined : parts;
  }
  return undefined;
}

/** "Film, 12" is a kind and a count. Among "Film" and "Series", "Series, not yet aired" is a kind and a remark. */
function cutAtComma(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  if (share(values, (value) => /^\D+, (?:\d{1,3}\+?|\?)$/.test(value)) >= SEPARATOR_SHARE)
    return partsBetween(piece, ", ", SEPARATOR_SHARE);
  const whole = new Set(values);
  const remarked = values.filter((value) => value.includes(", "));
  const isRemark = (value: string): boolean =>
    /^\p{Lu}[^,]*, [\p{Ll}\d]/u.test(value) && whole.has(value.split(", ")[0]);
  if (share(remarked, isRemark) < SEPARATOR_SHARE) return undefined;
  return [narrow(piece, [{ before: ", " }]), narrow(piece, [{ after: ", " }], { labels: [], minor: true })];
}

/** "A Memoir (Hardcover)" among "(Paperback)": the note is the steady value, and the words before it are optional. */
function cutBeforeNote(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  const noted = values.filter((value) => /(^| )\([^()]*\)$/.test(value));
  const alone = share(noted, (value) => value[0] === "(");
  if (noted.length < values.length * SEPARATOR_SHARE || alone < LONE_NOTE_SHARE || alone === 1) return undefined;
  return [
    narrow(piece, [{ pattern: "^(.*?) ?(?:\\([^()]*\\))?$" }]),
    narrow(piece, [{ pattern: "\\(([^()]*)\\)$" }], { labels: [] }),
  ];
}

/** "9/16/1995 (25)" is two values, but "6-4 (193cm)" is one said twice. */
function cutAtBracket(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  const numeric = share(values, (value) => /^\P{L}{0,3}\d/u.test(value)) > 0.8;
  if (share(values, (value) => / \([^()]*\)$/.test(value)) < (numeric ? 0.2 : SEPARATOR_SHARE)) return undefined;
  const once = share(values, (value) => value.indexOf(" (") === value.lastIndexOf(" (")) >= 0.9;
  const aside = narrow(piece, once ? [{ after: " (" }, { before: ")" }] : [{ pattern: " \\(([^()]*)\\)$" }], {
    labels: [],
    minor: true,
  });
  if (numeric && filled(aside).length > values.length / 2 && ["length", "weight"].includes(typeOf(aside.values)))
    return undefined;

  return [narrow(piece, [once || numeric ? { before: " (" } : { pattern: "^(.*?)(?: \\([^()]*\\))?$" }]), aside];
}

/** Parts at a comma or a word such as "by", which may just as well sit inside one value, so the whole stays. */
function looseParts(piece: Piece): Piece[] {
  const values = filled(piece);
  if (new Set(values).size < AFFIX_VALUES || typeOf(values) !== "text") return [];
  // The comma of "May 29, 1998" parts nothing.
  const isDated = share(values, (value) => /\b\d\d?, \d{4}\b/.test(value)) > 0.5;
  for (const separator of isDated ? CONNECTIVES : [...CONNECTIVES, ", "]) {
    const parts = partsBetween(piece, separator, 0.9)?.map((part) => ({ ...trimAffixes(part), minor: true }));
    if (parts && (separator !== ", " || parts.some((part) => typeOf(part.values) !== "text"))) return parts;
  }
  return [];
}
