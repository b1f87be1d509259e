import { memoised, share } from "../core/collections.ts";
import { scattered } from "../core/columns.ts";
import type { Reading } from "./conventions.ts";
import type { Normal } from "./normal.ts";
import { amountsOf } from "./read/amounts.ts";
import { ColumnEvidence } from "./read/evidence.ts";
import { qualified } from "./read/qualifiers.ts";
import type { Ambiguity, ColumnHints, Reader } from "./reader.ts";
import { VALUE_TYPES, valueType } from "./registry.ts";
import { EXPECTED_SHARE, TYPE_SAMPLE, TYPED_SHARE } from "./tuning.ts";
import { number } from "./types/number.ts";
import { text } from "./types/text.ts";
import type { ColumnType, ValueType } from "./types.ts";

export interface TypedColumn {
  type: ColumnType;
  /** For money, the commonest currency. */
  unit?: string;
  /** One per value; undefined where it is empty or says "N/A". Where there is a doubt, they are by the first option. */
  normals: (Normal | undefined)[];
  /** The share of its values that are of another type. */
  misfits: number;
  /** As hints, this reads further values in the same way. It leaves out whatever is in doubt. */
  reading: Reading;
  ambiguities: Ambiguity[];
}

const NOTHING =
  /^(?:|[-–—?]{1,3}|n\/a|n\.a\.?|#(?:n\/a|div\/0!|value!|ref!|num!|name\?|null!)|null|undefined|not (?:available|applicable)|k\. ?a\.)$/i;
/** These are nothing among numbers and dates, but "NA" is also Namibia and "Unknown" a film. */
const NO_NUMBER = /^(?:na|nan|none|nil|unknown|tb[acd]|n\/?d|\.+|[#№])(?:$|%| ?\()/i;

/** A plain number takes any unit, so it is tried last. */
const READ_TYPES = [...VALUE_TYPES.filter((type) => type.read && type !== number), number];

interface Chosen {
  type: ValueType;
  reader: Reader;
}

const asSpelled = (type?: string): Reader => ({ read: (value) => ({ value }), reading: { type } });

/** Whether a cell is empty or says that there is no value. */
export function isNothing(text: string): boolean {
  return text.length < 16 && NOTHING.test(text);
}

/**
 * Finds a column's type and the normal form of each value.
 *
 * @example typeColumn(["1.299,00 €", "15 €", "N/A"]) // money: 1299 EUR, 15 EUR, undefined
 */
export function typeColumn(values: readonly string[], hints: ColumnHints = {}): TypedColumn {
  const filled = values.filter((value) => !isNothing(value));
  const { type, reader } = chooseLabelled(filled, hints) ?? choose(filled, hints);
  const { writtenAs = "text" } = type;
  const isText = writtenAs === "text";
  const isNamibia = (): boolean => type !== text || share(filled, (value) => value.length <= 3) >= TYPED_SHARE;
  const misfits = new Set<string>();
  let whole = writtenAs === "decimal";
  const readOne = (value: string): Normal | undefined => {
    if (isNothing(value) || (isText ? value === "NA" && !isNamibia() : NO_NUMBER.test(value))) return undefined;
    const normal = reader.read(value);
    if (whole && normal && !normal.unread) whole = !normal.value.includes(".");
    if (normal || isText) return normal ?? { value };
    misfits.add(value);
    return unread(value);
  };
  const normals = values.map(memoised(readOne));
  const { unit, ambiguities = [] } = reader;
  return {
    type: whole ? "integer" : writtenAs,
    unit,
    normals,
    misfits: misfits.size > 0 ? share(filled, (value) => misfits.has(value)) : 0,
    reading: withoutDoubts({ type: type.name, ...reader.reading }, ambiguities),
    ambiguities,
  };
}

/** The shirt number 00 is not 0, so it keeps its digits. It loses its sign, as its neighbours do. */
function unread(value: string): Normal {
  return { value: value.replace(/^#(?=\d+$)/, ""), unread: true };
}

/** In the order of a wrapper file, so that one which is read and written again keeps its bytes. */
const READING_KEYS = ["type", "unit", "bareUnit", "per", "lastYear", "dateOrder", "decimalComma"] as const;

function withoutDoubts(reading: Reading, ambiguities: Ambiguity[]): Reading {
  const doubted = ambiguities.flatMap(({ doubt, options }) => (doubt ? Object.keys(options[0]) : []));
  const open = doubted.includes("type") ? [...doubted, "unit", "bareUnit"] : doubted;
  return Object.fromEntries(
    READING_KEYS.flatMap((key) => (reading[key] === undefined || open.includes(key) ? [] : [[key, reading[key]]])),
  );
}

/** A scraped table may repeat the label in every cell: "Weight: 190". */
function chooseLabelled(filled: string[], hints: ColumnHints): Chosen | undefined {
  const label = filled[0]?.includes(": ") && /^\p{L}[\p{L} .]{0,30}: /u.exec(filled[0])?.[0];
  if (!label || !filled.every((value) => value.startsWith(label) || value === label.trim())) return undefined;
  // "From: $10" is a bound, and no label.
  if (qualified(label).bound) return undefined;
  const unlabelled = (value: string): string => value.slice(label.length);
  const { type, reader } = choose(filled.map(unlabelled), { ...hints, labels: [label.slice(0, -2)] });
  return type.writtenAs && { type, reader: { ...reader, read: (value) => reader.read(unlabelled(value)) } };
}

/** The type that is asked for is tried first, and needs fewer values on its side. */
function choose(filled: string[], hints: ColumnHints): Chosen {
  const asked = hints.type === undefined ? undefined : valueType(hints.type);
  const sample = scattered(filled, TYPE_SAMPLE).filter((value) => !NO_NUMBER.test(value));
  if (asked && !asked.read) return { type: asked, reader: asSpelled(asked.name) };
  if (sample.length === 0) return { type: text, reader: asSpelled() };
  // However short the column, one odd value among three good ones is allowed.
  const needed = Math.min(sample.length * (asked ? EXPECTED_SHARE : TYPED_SHARE), Math.max(3, sample.length - 1));
  const column = new ColumnEvidence(filled, sample, needed, { ...hints, type: asked?.name });
  const others = asked && !asked.writtenAs ? [] : READ_TYPES;
  for (const type of new Set(asked && asked !== number ? [asked, ...others] : others)) {
    const reader = type.read?.(column);
    if (reader && fits(reader, column)) return { type, reader };
  }
  // Codes stay codes on later pages, whose few values may all look like numbers.
  const areCodes = amountsOf(column).all.length >= needed;
  return { type: text, reader: asSpelled(areCodes ? text.name : undefined) };
}

function fits(reader: Reader, { sample, needed }: ColumnEvidence): boolean {
  let spare = sample.length - needed;
  return sample.every((value) => reader.read(value) || --spare >= 0);
}
