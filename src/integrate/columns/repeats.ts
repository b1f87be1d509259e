// A page says most things twice. Once a field is known to be a concept, its echoes need no column.
import { count, share, spread } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { type Cells, gistsOf, overlapOf } from "../../learn/choice/agreement.ts";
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
  const [own, others] = [gistsOf(field), gistsOf(other)];
  const { both, same } = overlapOf(own, others);
  if (both < 0.9 * count(own, (gist) => gist !== undefined)) return false;
  // A width may equal a height, and a second director the first.
  const mayCoincide = label?.distance === 0 || new Set(own).size <= FEW_VALUES;
  if (same === 1) return isNamesake || !mayCoincide;
  if (!isShown && isNamesake && share(rowsOf(field, other), ([a, b]) => a.includes(b)) === 1) return true;
  return label?.distance !== 0 && isExcerpt(field, other);
}

/** Whether a column's texts are the first words, or a paragraph, of another's. */
export function isExcerpt(part: Cells, whole: Cells): boolean {
  const isWithin = ([a, b]: string[]): boolean =>
    a.length >= OPENING && a.length <= b.length && b.includes(a.slice(0, OPENING));
  return share(rowsOf(part, whole), isWithin) >= 0.7;
}

/** A sample of the rows that the first fills, folded. */
function rowsOf(a: Cells, b: Cells): string[][] {
  const rows = [...a.values.keys()].filter((row) => a.values[row] !== "");
  return spread(rows, SAMPLE).map((row) => [fold(a.values[row]), fold(b.values[row])]);
}
