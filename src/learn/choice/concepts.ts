// Without a schema, the columns looked for are the concepts that a site's own words suggest.
import { addTo, holdsFor, share, tally } from "../../core/collections.ts";
import { fold, words } from "../../core/text.ts";
import { shapeOf } from "../../values/concepts/shapes.ts";
import { acronymOf } from "../../values/concepts/terms.ts";
import { allConcepts, type Concept, conceptsIn } from "../../values/concepts/vocabulary.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { isWhole } from "./forms.ts";

/** The concepts whose values say by themselves what they are, by their type. */
const BY_TYPE = { money: "price", duration: "duration", weight: "weight" };
/** An early digit, and more than a bare number. No other text is worth asking their recognisers about. */
const MEASURE = /^(?![\d.,]+$)\D{0,12}\d/;
const SAMPLE = 8;
/** More than half of a sample. */
const MOST = 0.51;

/** The candidates that may be each concept. */
export function candidatesByConcept(candidates: readonly ColumnCandidate[]): Map<Concept, ColumnCandidate[]> {
  const byConcept = new Map<Concept, ColumnCandidate[]>();
  for (const candidate of candidates)
    for (const concept of conceptsSuggested(candidate)) addTo(byConcept, concept, candidate);
  return byConcept;
}

function conceptsSuggested({ setting: { labels, traits, source }, values }: ColumnCandidate): Set<Concept> {
  const all = allConcepts();
  const found = labels.flatMap(({ text, channel }) =>
    channel === "around" ? [] : [text, acronymOf(text) ?? ""].flatMap((one) => conceptsIn(one)?.concepts ?? []),
  );
  const names: string[] = [];
  const sample = values.filter(Boolean).slice(0, SAMPLE);
  if (traits.heading || traits.firstField || source === "title") names.push("name");
  if (traits.struck) names.push("old_price");
  if (source === "text") {
    for (const [type, name] of Object.entries(BY_TYPE))
      if (holdsFor(sample, MOST, (value) => MEASURE.test(value) && isWhole(type, value))) names.push(name);
    for (const value of sample) found.push(...(byExample().get(fold(value)) ?? []));
    const isProminent = (traits.near ?? 0) > 0.7;
    for (const concept of isProminent ? shaped() : [])
      if (share(sample, (value) => shapeOf(concept)?.test(value)) > 0.7) found.push(concept);
  }
  return new Set([...found, ...names.flatMap((name) => all.get(name) ?? [])]);
}

/** The concepts whose usual values are words of most of these texts. Short words are in any text by chance. */
export function conceptsExemplified(texts: string[]): Concept[] {
  const sample = texts.slice(0, SAMPLE);
  const seen = sample.flatMap((text) => [
    ...new Set(words(text).flatMap((word) => (word.length > 6 && byExample().get(word)) || [])),
  ]);
  return [...tally(seen)].filter(([, times]) => times > sample.length / 2).map(([concept]) => concept);
}

let examples: Map<string, Concept[]> | undefined;

function byExample(): Map<string, Concept[]> {
  if (examples) return examples;
  examples = new Map();
  for (const concept of allConcepts().values())
    for (const example of concept.examples) addTo(examples, fold(example), concept);
  return examples;
}

/** Those whose shape few other values have. */
function shaped(): Concept[] {
  return ["ticker", "scientific_name", "change", "change_percent", "rating"].flatMap(
    (name) => allConcepts().get(name) ?? [],
  );
}
