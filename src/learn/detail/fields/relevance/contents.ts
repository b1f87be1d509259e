// Features of a finding from its values and its labels.
import { commonest, count, mean, median, share, spread, tally } from "../../../../core/collections.ts";
import type { Features } from "../../../../core/scorer.ts";
import { fold } from "../../../../core/text.ts";
import { typeColumn } from "../../../../values/column.ts";
import { conceptsIn, conceptsOf } from "../../../../values/concepts/vocabulary.ts";
import { filled } from "../../../piece.ts";
import { conceptOfValues } from "../../cutting/usual-values.ts";
import { FEW_VALUES, PAGES_ASKED } from "../../tuning.ts";
import { coverage, type Finding, varies } from "../finding.ts";

const ADDRESS = /^(?:https?:|\.{0,2})\/\S*$/;
const PICTURE = /\.(?:jpe?g|png|gif|webp|avif|svg)\b|\/im(?:g|ages?)\//i;
/** Slugs, hashes, long numbers, JSON and markup. */
const FOR_MACHINES = /^[[{<]\S|^[a-z\d]+(?:[-_][a-z\d]+){2,}$|^[\w+/=]{24,}$|^\d{14,}$|^(?:true|false)$|T\d\d:\d\d/;
const FRAGMENT = /^[,.;:)\]]|[,:([]$|^[^(]*\)|\([^)]*$/;
/** What a site says about its own page, or to its reader. */
const HOUSEKEEPING =
  /\b(?:updated?|edited|added|created|modified|revised|id|quantity|qty|share|view|click|more|your?|we|our|log ?in|sign|copyright)\b/i;

/** Words at the start of a text that show whether it is the template's. */
const OPENING_WORDS = 40;

export function contentsOf(finding: Finding, headline: Finding | undefined): Features {
  const { kind, labels, introduced, list, minor } = finding;
  const values = filled(finding);
  const mostly = (pattern: RegExp): number => share(values, (value) => pattern.test(value));
  const { type } = typeColumn(values, { list });
  const words = median(values.map((value) => value.split(list ? " | " : "\n")[0].split(" ").length));
  const usual = commonest(values);
  const constant = !varies(finding);
  const label = labels[0]?.text ?? "";
  const concept = Math.max(
    0,
    ...labels.filter(({ distance }) => distance <= 3).map(({ text }) => conceptsIn(text)?.share ?? 0),
  );
  const number = type === "integer" || type === "decimal";
  const name = (at: number): string => fold(headline?.values[at] ?? "");
  return {
    setOffLabel: introduced === "explicitly",
    otherLabel: introduced === "implicitly",
    noLabel: labels.length === 0,
    longLabel: label.split(" ").length > 4,
    lowerCaseLabel: introduced !== undefined && /^[^\p{Lu}\p{Lo}\d]/u.test(label),
    housekeepingLabel: HOUSEKEEPING.test(label.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ")),
    labelIsConcept: introduced ? concept : 0,
    markupIsConcept: introduced ? 0 : concept,
    nearConcept: concept === 0 && labels.some(({ text }) => conceptsOf(text).length > 0),
    usualValues: conceptOfValues(values).share,

    list,
    prose: kind === "prose",
    symbol: kind === "symbol" && words < 2,
    caption: kind === "symbol" && words >= 2,
    meta: kind === "meta",
    stateIsConcept: kind === "state" ? concept : 0,
    linkedData: kind === "linked-data",
    state: kind === "state",
    part: minor,
    partOfHeading: finding.place !== undefined && finding.place === headline?.place,
    recognisedPart: minor && !introduced && labels[0]?.distance === 1,

    coverage: coverage(finding),
    rare: !introduced && coverage(finding) < 0.4,
    constant,
    unlabelledConstant: constant && introduced !== "explicitly",
    monotonous: !constant && values.length > 2 && share(values, (value) => value === usual) >= 0.7,
    picture: mostly(ADDRESS) * mostly(PICTURE),
    ownAddress: kind !== "attribute" && label === "url",
    labelledLink: introduced !== undefined && type === "url",
    link: mostly(ADDRESS) * (1 - mostly(PICTURE)),
    code: mostly(/^[A-Z][A-Z\d.-]{1,11}$/),
    withUnit: type === "text" ? mostly(/^\d[\d.,]* ?\p{L}/u) : 0,
    money: type === "money",
    measure: !number && !["text", "url", "money", "date", "time"].includes(type),
    date: type === "date",
    labelledNumber: number && introduced !== undefined,
    bareNumber: number && !introduced && concept === 0,
    sentence: !introduced && words >= 6,
    labelledSentence: introduced === "implicitly" && words >= 6,
    valueIsLabel: new Set(values).size <= FEW_VALUES ? share(values, isLabel) : 0,
    boilerplate: constant ? 0 : boilerplateOf(values),
    amounts: type === "text" && words < 8 ? mostly(/\p{Sc} ?\d|\d ?\p{Sc}/u) : 0,
    fragment: mostly(FRAGMENT),
    beginsInLowerCase: mostly(/^\p{Ll}+ /u),
    forMachines: type === "date" && !mostly(/T\d/) ? 0 : mostly(FOR_MACHINES),
    holdsName: share(
      [...finding.values.entries()].filter(([, value]) => value),
      ([at, value]) =>
        introduced !== "explicitly" &&
        name(at) !== "" &&
        words < 30 &&
        !ADDRESS.test(value) &&
        fold(value).includes(name(at)),
    ),
  };
}

function isLabel(value: string): boolean {
  return /[:：]$/.test(value) || (value.length < 30 && conceptsOf(value).length > 0);
}

/** How much of the texts is a sentence that all of them have: "See what people say about Alder Lamp". */
function boilerplateOf(values: string[]): number {
  const texts = spread([...new Set(values)], PAGES_ASKED).map((value) => {
    const words = value.split(" ", OPENING_WORDS);
    return new Set(words.slice(2).map((word, at) => `${words[at]} ${words[at + 1]} ${word}`));
  });
  const times = tally(texts.flatMap((phrases) => [...phrases]));
  const isCommon = (phrase: string): boolean => (times.get(phrase) ?? 0) > texts.length * 0.6;
  return mean(texts.map((phrases) => count(phrases, isCommon) / (phrases.size + 1)));
}
