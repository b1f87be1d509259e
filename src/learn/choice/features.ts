// The evidence that a candidate is a wanted column. The weights are in core/weights/concept.json.
import { holdsFor, mean, median, share, spread } from "../../core/collections.ts";
import type { Features } from "../../core/scorer.ts";
import { fold, splitList } from "../../core/text.ts";
import { isNothing } from "../../values/column.ts";
import { valueType } from "../../values/registry.ts";
import type { ColumnCandidate, LabelChannel } from "../../wrapper/site.ts";
import { mayBe, recognise } from "./forms.ts";
import type { Wanted } from "./wanted.ts";
import { strengthOf, type Wording } from "./wording.ts";

const SAMPLE = 40;
const LEAST_FIT = 0.4;
const BARE_TYPES = ["number", "year", "date"];
const PROSE = new Set(["description", "body", "instructions", "notes", "ingredients", "features", "skills", "habitat"]);

/** What is known of a candidate's values, whichever column it is tried for. */
interface Sample {
  items: string[];
  folded: string[];
  coverage: number;
  /** From 0, for one record, towards 1. */
  records: number;
  variety: number;
}

const samples = new WeakMap<ColumnCandidate, Sample>();

function sampleOf(candidate: ColumnCandidate): Sample {
  let sample = samples.get(candidate);
  if (sample) return sample;
  const filled = candidate.values.filter((value) => !isNothing(value));
  const cells = spread(filled, SAMPLE);
  const items = candidate.list ? spread(cells.flatMap(splitList), SAMPLE) : cells;
  sample = {
    items,
    folded: items.map(fold),
    coverage: filled.length / candidate.values.length,
    records: 1 - 1 / Math.sqrt(Math.max(1, cells.length)),
    variety: cells.length < 2 ? 1 : (new Set(cells).size - 1) / (cells.length - 1),
  };
  samples.set(candidate, sample);
  return sample;
}

export type ConceptFeatures = Record<string, number> & { named: number };

/** Whether the candidate could be the column, and anything speaks for it. */
export function isPlausible(candidate: ColumnCandidate, wanted: Wanted): boolean {
  const { list, setting } = candidate;
  if (list && !wanted.multiple && !(setting.traits.field && isWords(wanted.type))) return false;
  const named = namedBy(candidate, wanted);
  const { inText, shownToo, inAddress } = setting.traits;
  // What no reader sees, and no key names, is the site's own business: an internal id.
  if (setting.source === "state" && named < 0.9 && !inText && !shownToo && !inAddress) return false;
  const sample = sampleOf(candidate);
  const isSuggested =
    named > 0 ||
    setting.traits.field ||
    (setting.traits.near ?? 0) > 0.5 ||
    (wanted.type !== "number" && !isWords(wanted.type)) ||
    wanted.allows ||
    setting.source === "title" ||
    sample.folded.some((item) => wanted.known.has(item)) ||
    (setting.labels.some(({ channel }) => channel === "shown") && !setting.traits.cutLater);
  const fits = formTest(wanted);
  return Boolean(isSuggested) && spread(sample.items, 4).some(fits) && holdsFor(sample.items, LEAST_FIT, fits);
}

/** Those that are not 0. */
export function featuresOf(candidate: ColumnCandidate, wanted: Wanted): ConceptFeatures {
  const sample = sampleOf(candidate);
  const labels = labelFeatures(candidate, wanted);
  const features: ConceptFeatures = { named: labels.named, misfit: 1 - share(sample.items, formTest(wanted)) };
  for (const part of [
    labels,
    valueFeatures(candidate, sample, wanted, labels.named),
    placeFeatures(candidate, wanted, labels.named),
  ])
    for (const name in part) if (part[name]) features[name] = Number(part[name]);
  return features;
}

/** Whether a text has the form of the column's values. */
function formTest({ allows, type, find }: Wanted): (item: string) => boolean {
  return allows ?? ((item) => mayBe(type, item, find));
}

function isBareNumber(text: string): boolean {
  return /^[\d.,]+$/.test(text);
}

function isWords(type: string): boolean {
  return (valueType(type).writtenAs ?? "text") === "text";
}

/** How much a label counts for, by where it stands. */
const TRUST: Record<LabelChannel, number> = { shown: 1, declared: 1, markup: 0.9, lent: 0.9, around: 0.5 };
const STRUCK = { text: "old price", channel: "markup" } as const;

function labelsOf({
  setting: { labels, traits },
}: ColumnCandidate): readonly { text: string; channel: LabelChannel }[] {
  return (traits.struck ?? 0) > 0.5 ? [...labels, STRUCK] : labels;
}

function namedBy(candidate: ColumnCandidate, { wording }: Wanted): number {
  let named = 0;
  for (const { text, channel } of labelsOf(candidate))
    named = Math.max(named, TRUST[channel] * strengthOf(wording(text)));
  return named;
}

function labelFeatures(candidate: ColumnCandidate, wanted: Wanted): Features & { named: number } {
  const { wording, concept } = wanted;
  const all = labelsOf(candidate);
  const isStruck = all.includes(STRUCK);
  const most = (measure: (one: Wording) => number, ...channels: LabelChannel[]): number => {
    let best = 0;
    for (const { text, channel } of all) if (channels.includes(channel)) best = Math.max(best, measure(wording(text)));
    return best;
  };
  const [shown, declared, markup, around, lent] = (["shown", "declared", "markup", "around", "lent"] as const).map(
    (channel) => most(strengthOf, channel),
  );
  const named = namedBy(candidate, wanted);
  return {
    named,
    unnamed: named === 0,
    shownLabel: shown,
    declaredLabel: declared,
    markupLabel: markup,
    aroundLabel: around,
    lentLabel: lent,
    exactLabel: most(({ names }) => names, "shown", "declared"),
    ownWord: most(({ own }) => own, "shown", "declared", "markup", "lent"),
    otherLabel: shown === 0 && all.some(({ channel }) => channel === "shown"),
    rivalLabel: Math.max(shown, declared) < 1 ? most(({ rival }) => rival, "shown", "declared") : 0,
    rivalMarkup: (1 - named) * most(({ rival }) => rival, "markup"),
    rivalLent: (1 - Math.max(lent, declared)) * most(({ rival }) => Number(rival === 1), "lent"),
    qualified: most(({ qualifies }) => qualifies, "shown", "declared", "markup"),
    qualifiedAround: most(({ qualifies }) => qualifies, "around", "lent"),
    isPrice: concept?.name === "price",
    struckAsWanted: isStruck && concept?.name === "old_price",
    struck: isStruck && concept?.name !== "old_price",
  };
}

function valueFeatures({ list, setting }: ColumnCandidate, sample: Sample, wanted: Wanted, named: number): Features {
  const { items, folded, coverage, records, variety } = sample;
  const { known, shape, find, type, multiple, subject } = wanted;
  const wordy = isWords(type);
  const examples = known.size > 0 ? share(folded, (item) => known.has(item)) : 0;
  const shaped = wanted.allows ? 1 : shape ? share(items, (item) => shape.test(item)) : 0;
  const recognised = find && type !== "number" ? mean(items.map((item) => recognise(find, item).whole)) : 0;
  // Any capitalised words may be a name, and any number a quantity.
  const isOpen = ["text", "number", "person", "organisation"].includes(type);
  const isPlain = [wanted.name, wanted.concept?.name, ...(wanted.concept?.hints ?? [])].includes(
    valueType(type).called ?? type,
  );
  const constant = variety === 0 ? records : 0;
  const length = median(items.map((item) => item.length));
  const isProse = PROSE.has(wanted.concept?.name ?? "");
  const looks = (pattern: RegExp): number => (wordy && !isProse ? share(items, (item) => pattern.test(item)) : 0);
  return {
    coverage: Math.sqrt(coverage),
    examples: Math.sqrt(examples),
    examplesSeen: Math.min(1, new Set(folded.filter((item) => known.has(item))).size / 3) * (1 - named / 2),
    examplesUnnamed: named === 0 ? examples : 0,
    examplesMissed: wanted.examples && examples === 0 ? 0.5 + records / 2 : 0,
    shaped,
    shapeMissed: shape ? 1 - shaped : 0,
    recognised: isOpen ? 0 : recognised,
    // A sum of money with no label is the price, and not the deposit.
    recognisedUnnamed: !isOpen && isPlain ? recognised * (1 - named) : 0,
    recognisedName: isOpen ? recognised : 0,
    unrecognisedWords: find && wordy && !isOpen ? 1 - recognised : 0,
    constant: subject > 0 ? 0 : constant,
    constantNumber: wordy ? 0 : constant,
    constantUnnamed: constant * (1 - named),
    subjectRepeats: subject * (1 - variety) * records,
    // The first number of a text is no length, and no code.
    cutToNumber: BARE_TYPES.includes(type) ? 0 : (setting.traits.cutByType ?? 0) * share(items, isBareNumber),
    zeros: share(items, (item) => /^\D{0,3}0+(?:[.,]0+)?\D{0,4}$/.test(item)),
    long: isProse || subject > 0 ? 0 : Math.min(1, Math.max(0, Math.log2(length / 24) / 2)),
    longSubject: subject * Math.min(1, Math.max(0, Math.log2(length / 50))),
    prose: isProse ? Math.min(1, length / 100) : 0,
    glued: looks(/ [|·•▪–—-] |[:：] |[:：(,]$| \(|^\(/),
    commas: multiple ? looks(/[,;] /) : 0,
    numberForWords: shape || wanted.allows || !["text", "organisation"].includes(type) ? 0 : looks(/^\P{L}+$/u),
    digitsInWords: shape || wanted.allows || subject > 0 || !["text", "organisation"].includes(type) ? 0 : looks(/\d/),
    machineText:
      type === "url" || type === "email" ? 0 : looks(/^(?:https?:)?\/|^(?:true|false)$|^[a-z\d]+[-_][a-z\d_-]+$|[{<]/),
    isLabel: variety < 0.3 ? share(items, (item) => item.length < 30 && strengthOf(wanted.wording(item)) >= 0.5) : 0,
    // Beside a header may stand the next header.
    constantHeader: constant * (setting.traits.header ?? 0),
    // Two pages show little of what is template.
    fieldOfFew: (setting.traits.field ?? 0) * Math.max(0, 1 - 2 * records),
    listAsWanted: list && multiple,
    listUnwanted: list && !multiple,
  };
}

function placeFeatures(
  { setting: { source, labels, traits } }: ColumnCandidate,
  { subject, shape, concept }: Wanted,
  named: number,
): Features {
  const trait = (name: string): number => traits[name] ?? 0;
  const isHeading = Math.max(trait("heading"), trait("inH1"));
  const mayName = subject === 0 && concept?.hints[0] === "name";
  const isUnseen = source !== "text" && trait("inText") + trait("shownToo") === 0;
  const isCut = trait("cutFirst") + trait("cutLater") + trait("cutByType") + trait("fieldCut") > 0;
  // Microdata marks out the whole value.
  const cutsDeclared =
    isCut && subject > 0 && source === "text" && labels.some(({ channel }) => channel === "declared");
  return {
    field: isUnseen || cutsDeclared ? 0 : trait("field"),
    cutsDeclared,
    near: trait("near"),
    beforeHeading: trait("beforeHeading"),
    chrome: trait("chrome"),
    hidden: trait("hidden"),
    ambiguous: trait("ambiguous"),
    depth: trait("depth"),
    labelFollows: trait("labelFollows"),
    labelSlips: trait("labelSlips"),
    cutFirst: trait("cutFirst"),
    cutLater: trait("cutLater"),
    cutByType: trait("cutByType"),
    cutByExamples: trait("cutByExamples"),
    unlisted: trait("unlisted"),
    confirmed: trait("confirmed"),
    declaredToo: trait("declaredToo"),
    shownToo: trait("shownToo"),
    cents: trait("cents"),
    inAttribute: source === "attribute",
    inTitleTag: source === "title",
    inMeta: source === "meta",
    inLinkedData: source === "linked-data",
    inState: source === "state",
    unseen: isUnseen,
    // An internal id is never shown, and has only a hint for its name.
    unseenUnnamed: isUnseen && named < 0.9,
    nearUnnamed: trait("near") * (1 - named),
    crowdedUnnamed: trait("crowded") * (1 - named / 2),
    codeInAddress: shape ? trait("inAddress") : 0,
    subject,
    subjectNamed: subject * named,
    subjectHeading: subject * trait("heading"),
    subjectInH1: subject * trait("inH1"),
    subjectHeadingToo: subject * Math.max(trait("headingToo"), trait("heading")),
    subjectFirstField: cutsDeclared ? 0 : subject * trait("firstField") * trait("field"),
    subjectInTitle: subject * trait("inTitle"),
    subjectStartsTitle: subject * trait("startsTitle"),
    subjectWhole: isCut ? 0 : subject * isHeading,
    secondName: mayName ? Math.max(isHeading, trait("startsTitle")) : 0,
    headingForOther: subject > 0 || mayName ? 0 : Math.max(isHeading, trait("headingToo")) * (1 - trait("cutLater")),
  };
}
