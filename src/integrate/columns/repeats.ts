// A page says most things twice. Once a field is known to be a concept, its echoes need no column.
import { count, holdsFor, range, spread } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { type Cells, gistsOf, mayAlwaysAgree, overlapOf } from "../../learn/choice/agreement.ts";
import { conceptsIn } from "../../values/concepts/vocabulary.ts";
import type { Field, Site } from "../../wrapper/site.ts";

const SAMPLE = 30;
/** Of two texts that begin with this many equal letters, one is an excerpt of the other. */
const OPENING = 40;
/** Columns with more distinct values than this are not equal by chance. */
const FEW_VALUES = 6;

export function withoutEchoes(site: Site): Site {
  const known = site.fields.filter(({ concept }) => concept);
  return demoted(site, (field, at) => at > 0 && !field.concept && known.some((other) => echoes(field, other)));
}

/** Less likely a fact than not, and no known concept. */
export function isDoubtful({ probability = 1, concept }: Field): boolean {
  return probability < 0.5 && !concept;
}

/** The site with some of its learned fields as spares, which a schema can still ask for. */
export function demoted(site: Site, isSpare: (field: Field, at: number) => boolean): Site {
  const [fields, spares] = [[] as Field[], [...(site.spares ?? [])]];
  for (const [at, field] of site.fields.entries()) {
    const { setting } = field;
    if (setting && isSpare(field, at)) spares.push({ ...field, setting });
    else fields.push(field);
  }
  return fields.length < site.fields.length ? { ...site, fields, spares } : site;
}

function echoes(field: Field, other: Field): boolean {
  const [label] = field.labels;
  const isShown = field.setting?.source === "text";
  const isNamesake = conceptsIn(label?.text ?? "")?.concepts.some(({ name }) => name === other.concept) ?? false;
  const repeats = (): boolean => {
    // A width may equal a height, and a second director the first.
    if (mayAlwaysAgree(field, other) && overlapOf(gistsOf(field), gistsOf(other)).same === 1)
      return isNamesake || !(label?.distance === 0 || new Set(gistsOf(field)).size <= FEW_VALUES);
    if (!isShown && isNamesake && includes(field, other)) return true;
    return label?.distance !== 0 && isExcerpt(field, other);
  };
  return repeats() && isFilledWith(field, other);
}

/** Whether the other says something nearly wherever the first does. */
function isFilledWith(field: Cells, other: Cells): boolean {
  const own = gistsOf(field);
  return overlapOf(own, gistsOf(other)).both >= 0.9 * count(own, (gist) => gist !== undefined);
}

function includes(whole: Cells, part: Cells): boolean {
  return holdsFor(rowsOf(whole), 1, (row) => fold(whole.values[row]).includes(fold(part.values[row])));
}

/** Whether a column's texts are the first words, or a paragraph, of another's. */
export function isExcerpt(part: Cells, whole: Cells): boolean {
  const isWithin = (row: number): boolean => {
    if (part.values[row].length < OPENING || whole.values[row].length < OPENING) return false;
    const [a, b] = [fold(part.values[row]), fold(whole.values[row])];
    return a.length >= OPENING && a.length <= b.length && b.includes(a.slice(0, OPENING));
  };
  return holdsFor(rowsOf(part), 0.7, isWithin);
}

const samples = new WeakMap<string[], number[]>();

/** A sample of the rows that it fills. */
function rowsOf({ values }: Cells): number[] {
  const rows =
    samples.get(values) ??
    spread(
      range(values.length).filter((row) => values[row] !== ""),
      SAMPLE,
    );
  samples.set(values, rows);
  return rows;
}
