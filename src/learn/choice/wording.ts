// How a label bears on a wanted column.
import { count } from "../../core/collections.ts";
import { acronymOf, keysOf, stretchesOf, termsOf } from "../../values/concepts/terms.ts";
import { allConcepts, type Concept, conceptsIn } from "../../values/concepts/vocabulary.ts";

/** Each from 0 to 1. */
export interface Wording {
  /** It is the column's own name, or an alias. */
  own: number;
  /** It is that, or another word for the concept. */
  names: number;
  /** It has such a word among others. */
  mentions: number;
  /** It is a word that sometimes stands for the column, or a part of the column's name. */
  hints: number;
  /** It has the column's word within the phrase of another concept, as "old price" has "price". */
  qualifies: number;
  /** It names another concept. */
  rival: number;
}

export interface Words {
  names: string[];
  concepts: Concept[];
  /** Words, or the names of concepts. */
  hints: string[];
  description: string;
}

const SILENT: Wording = { own: 0, names: 0, mentions: 0, hints: 0, qualifies: 0, rival: 0 };
/** Longer texts are no labels, and markup has thousands of them. */
const LABEL_TERMS = 8;
const LABELS_KEPT = 20_000;

/** One figure for how well a label names the column. */
export function strengthOf({ names, mentions, hints }: Wording): number {
  return Math.max(names, mentions > 0 ? 0.4 + 0.4 * mentions : 0, 0.5 * hints);
}

export function wordingOf({ names, concepts, hints, description }: Words): (label: string) => Wording {
  const keys = (phrases: string[]): Set<string> => new Set(phrases.flatMap((phrase) => parse(phrase).keys));
  const wordsOf = ({ words, translations }: Concept): string[] => [...words, ...translations.flat()];
  const own = keys(names);
  const synonyms = keys([...names, ...concepts.flatMap(wordsOf)]);
  const hinted = keys(
    hints.flatMap((hint) => {
      const concept = allConcepts().get(hint);
      return concept ? wordsOf(concept) : hint;
    }),
  );
  const [nameTerms, described] = [names.map(termsOf), termsOf(description).filter((term) => term.length > 3)];

  const judge = (label: string): Wording => {
    const { terms, keys: whole, stretches, phrase } = parse(label);
    if (terms.length === 0 || terms.length > LABEL_TERMS) return SILENT;
    if (whole.some((key) => synonyms.has(key)))
      return { ...SILENT, names: 1, own: Number(whole.some((key) => own.has(key))) };
    const shareIn = (known: Set<string>): number =>
      (stretches.find((stretch) => stretch.keys.some((key) => known.has(key)))?.size ?? 0) / terms.length;
    const [mention, hint] = [shareIn(synonyms), shareIn(hinted)];
    const shared = (others: string[]): number => count(terms, (term) => others.some((other) => sameStem(term, other)));
    // A name outside the vocabulary may be spread over the label: "Beta (5Y monthly)", "Life on the shelf".
    const spread = Math.max(...nameTerms.map((name) => (shared(name) >= name.length ? name.length / terms.length : 0)));
    const best = Math.min(1, Math.max(mention, spread));
    if (phrase > Math.max(best, hint)) return { ...SILENT, rival: phrase, qualifies: Number(best > 0) };
    if (best > 0 && best >= hint) return { ...SILENT, mentions: best };
    const overlap = Math.max(
      ...nameTerms.map((name) => (2 * shared(name.filter(isTelling))) / (name.length + terms.length)),
    );
    return {
      ...SILENT,
      hints: Math.min(1, Math.max(hint, overlap, shared(described) / terms.length)),
    };
  };

  const known = new Map<string, Wording>();
  return (label) => {
    if (known.size > LABELS_KEPT) known.clear();
    let wording = known.get(label);
    if (!wording) {
      // What is in brackets is mostly a unit or a period, and sometimes the point: "Base price (MSRP)".
      const acronym = acronymOf(label);
      const first = acronym && judge(acronym).names ? acronym : label;
      const readings = [...new Set([first, label, label.replace(/\s*[([].*?[)\]]/g, "")])].map(judge);
      wording = readings.reduce((a, b) => (a.qualifies === 0 && strengthOf(b) > strengthOf(a) ? b : a));
      known.set(label, wording);
    }
    return wording;
  };
}

/** Any date has "date" in its name. */
function isTelling(term: string): boolean {
  return !["date", "time", "name", "number", "count", "total", "type"].includes(term);
}

function sameStem(a: string, b: string): boolean {
  return a === b || (a.length > 3 && a[0] === b[0] && stemOf(a) === stemOf(b));
}

function stemOf(term: string): string {
  return term.replace(/(?<=.{4})(?:ing|ion|ed|er|e)$/, "");
}

class ParsedLabel {
  readonly terms: string[];
  readonly keys: string[];
  readonly #text: string;
  #stretches?: ReturnType<typeof stretchesOf>;
  #phrase?: number;

  constructor(text: string) {
    this.#text = text;
    this.terms = termsOf(text);
    this.keys = keysOf(this.terms);
  }

  get stretches(): ReturnType<typeof stretchesOf> {
    this.#stretches ??= this.terms.length > LABEL_TERMS ? [] : stretchesOf(this.terms);
    return this.#stretches;
  }

  /** The share of it that the longest phrase of the vocabulary takes up. */
  get phrase(): number {
    this.#phrase ??= this.terms.length > LABEL_TERMS ? 0 : (conceptsIn(this.#text)?.share ?? 0);
    return this.#phrase;
  }
}

const parsed = new Map<string, ParsedLabel>();

function parse(label: string): ParsedLabel {
  if (parsed.size > LABELS_KEPT) parsed.clear();
  const known = parsed.get(label) ?? new ParsedLabel(label);
  parsed.set(label, known);
  return known;
}
