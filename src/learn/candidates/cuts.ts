// The parts of a candidate's texts, each a candidate of its own.
import { commonest, count, mean, share, tally } from "../../core/collections.ts";
import { joinList, splitList } from "../../core/text.ts";
import type { Step } from "../../wrapper/model.ts";
import type { ColumnCandidate, Setting } from "../../wrapper/site.ts";
import { compileSteps } from "../../wrapper/steps.ts";
import { isWhole } from "../choice/forms.ts";
import { escapePattern } from "../piece.ts";
import type { Quest } from "./model.ts";
import { NUMBER, patternsOf } from "./patterns.ts";
import { leadingLabel, tidy } from "./words.ts";

interface Cutting {
  steps: Step[];
  /** A word of the text itself that says what the part is. */
  label?: string;
  /** What kind of cut it is, as a trait. */
  trait?: "cutFirst" | "cutLater" | "cutByType" | "cutByExamples";
  list?: boolean;
}

const SEPARATORS = [" | ", " · ", " • ", " ▪", " - ", " – ", " — ", " / ", " (", ", ", "; ", ": ", " by "];
const LIST_SEPARATORS = [", ", "; ", " / ", " | ", " · ", " • "];
/** The comma of "Acme, Inc." parts nothing. */
export const NAME_COMMA = /, (?=(?:Inc|Ltd|LLC|Jr|Sr|S\.?A|Co)\b)/i;
/** Longer texts are prose. */
const GLUED_LENGTH = 200;
/** The share of a column's texts that has to hold a separator or a word. */
const USUAL = 0.25;

/** The candidate, or what is left of it without a label of its own, and then its parts. */
export function withParts(whole: ColumnCandidate, quest: Quest): ColumnCandidate[] {
  const texts = textsOf(whole);
  if (mean(texts.map((text) => text.length)) > GLUED_LENGTH || texts.every((text) => /^(?:https?:)?\/\//.test(text))) {
    const enumerated = texts.every((text) => /^https?:\/\/schema\.org\//.test(text));
    return enumerated ? cut(whole, { steps: [{ after: "schema.org/" }] }) : [whole];
  }
  const apply = (from: ColumnCandidate[], cuttings: (texts: string[]) => Cutting[]): ColumnCandidate[] =>
    from.flatMap((one) => cuttings(textsOf(one)).flatMap((cutting) => cut(one, cutting)));
  const bare = apply([whole], ownLabel);
  const mains = [whole, ...bare];
  // A clean value is never cut.
  const glued = mains.filter(
    (one) => share(textsOf(one), (text) => quest.types.some((type) => isWhole(type, text))) < 1,
  );
  const isPromising = (one: ColumnCandidate): boolean =>
    one.setting.source === "title" ||
    (one.setting.traits.near ?? 0) > (quest.thorough ? 0.5 : 0.99) ||
    one.setting.labels.some(({ text, channel }) => channel !== "around" && quest.heeds(text));
  const parts = apply(glued.filter(isPromising), (all) => (whole.list ? [] : atSeparators(all)));
  const trimmed = apply([...glued.filter(isPromising), ...parts], affixes);
  const typed = apply(glued, (all) => (whole.list ? [] : [...byTypes(all, quest), ...byWords(all, quest)]));
  const known = apply(mains, (all) =>
    quest.patterns(all).map((pattern) => ({ steps: [{ pattern }], trait: "cutByExamples" })),
  );
  const lists = apply(quest.thorough ? glued.filter(isPromising) : [], asList);
  return [...mains, ...known, ...typed, ...parts, ...trimmed, ...lists];
}

function textsOf({ values, list }: ColumnCandidate): string[] {
  return list ? values.flatMap(splitList) : values.filter(Boolean);
}

/** Nothing if the cut leaves nothing, or changes nothing. */
function cut(whole: ColumnCandidate, { steps, label, trait, list = whole.list }: Cutting): ColumnCandidate[] {
  const transform = compileSteps(steps);
  const known = new Map<string, string>([["", ""]]);
  const values = whole.values.map((value) => {
    if (!known.has(value)) {
      const texts = transform(whole.list ? splitList(value) : [value]);
      known.set(value, list ? joinList(texts) : (texts[0] ?? ""));
    }
    return known.get(value) as string;
  });
  const changed = count(values.keys(), (at) => values[at] !== whole.values[at]);
  if (!values.some(Boolean) || changed === 0) return [];
  const { source, labels, traits } = whole.setting;
  const first: Step[] = traits.ambiguous ? [{ first: true }] : [];
  const rule = whole.rule?.map((alternative) => ({
    ...alternative,
    steps: [...(alternative.steps ?? []), ...first, ...steps],
  }));
  // A part with a label of its own is not what the label of the whole says.
  const inherited = labels.map((one): Setting["labels"][number] =>
    label && one.channel === "shown" ? { ...one, channel: "around" } : one,
  );
  const setting: Setting = {
    source,
    labels: label ? [{ text: tidy(label), channel: "shown" }, ...inherited] : inherited,
    traits: {
      ...traits,
      // A value of a type, cut out of a field, is still that field's.
      field: trait === "cutByType" && !label ? traits.field : 0,
      // Taking the odd "(approx.)" off clean values is hardly a cut.
      ...(trait && { [trait]: trait === "cutByType" ? changed / count(whole.values, Boolean) : 1 }),
      ...(trait === "cutByExamples" && { unlisted: 1 - count(values, Boolean) / count(whole.values, Boolean) }),
    },
  };
  return [{ rule, list, values, labels: [], setting }];
}

/** "Item #77" is 77, under the label "Item". */
function ownLabel(texts: string[]): Cutting[] {
  const labels = texts.map(leadingLabel);
  const label = commonest(labels);
  if (!label || share(labels, (other) => other === label) < 0.8) return [];
  return [{ steps: [{ after: label }], label }];
}

function atSeparators(texts: string[]): Cutting[] {
  return SEPARATORS.flatMap((separator): Cutting[] => {
    if (share(texts, (text) => text.includes(separator)) < USUAL || breaksName(texts, separator)) return [];
    const close = separator === " (" ? ")" : separator;
    const cuttings: Cutting[] = [
      { steps: [{ before: separator }], trait: "cutFirst" },
      { steps: [{ after: separator }, { before: close }], trait: "cutLater" },
    ];
    if (!texts.some((text) => text.split(separator).length > 2)) return cuttings;
    const mark = escapePattern(separator);
    return [
      ...cuttings,
      { steps: [{ pattern: `^(.*)${mark}` }], trait: "cutFirst" },
      { steps: [{ pattern: `^.*${mark}(.*)` }, { before: close }], trait: "cutLater" },
    ];
  });
}

/** Without the words that all the texts begin or end with: "Ann Lee statistics". */
function affixes(texts: string[]): Cutting[] {
  const rows = [...new Set(texts)].map((text) => text.split(" "));
  if (rows.length < 2) return [];
  const shared = (wordAt: (row: string[], nth: number) => string | undefined): string[] => {
    const words: string[] = [];
    for (let nth = 0; ; nth++) {
      const here = rows.map((row) => (row.length > nth + 1 ? wordAt(row, nth) : undefined));
      const word = commonest(here);
      if (!word || share(here, (other) => other === word) < 0.85) return words;
      words.push(word);
    }
  };
  const [prefix, suffix] = [shared((row, nth) => row[nth]), shared((row, nth) => row.at(-1 - nth)).reverse()];
  // A capitalised word that all names share is part of the name.
  const steps: Step[] = [
    ...(prefix.some((word) => !/^\p{Lu}[\p{L}\d]*$/u.test(word)) ? [{ after: `${prefix.join(" ")} ` }] : []),
    ...(suffix.length > 0 ? [{ before: ` ${suffix.join(" ")}` }] : []),
  ];
  return steps.length > 0 ? [{ steps, trait: "cutFirst" }] : [];
}

function byTypes(texts: string[], { types }: Quest): Cutting[] {
  return types.flatMap((type) =>
    patternsOf(type, texts).flatMap((pattern): Cutting[] => {
      const steps = [{ pattern }];
      const clean = texts.filter((text) => isWhole(type, text));
      if (clean.length === texts.length) return [];
      const kept = clean.length === 0 || compileSteps(steps)(clean).join() === clean.join();
      return kept ? [{ steps, trait: "cutByType" }] : [];
    }),
  );
}

/** "TV, 12 episodes" holds a number that the word after it names, and "Foot: left" one that the word before it does. */
function byWords(texts: string[], { heeds }: Quest): Cutting[] {
  const usual = (pattern: RegExp): string[] =>
    [...tally(texts.flatMap((text) => [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))]))]
      .filter(([word, times]) => times >= texts.length * USUAL && heeds(word))
      .map(([word]) => word);
  const counted = usual(/\d\+? ?(\p{L}{2,}?)s?(?!\p{L})/gu).map((word): Cutting => {
    const pattern = `(${NUMBER})\\+? ?${word}s?(?:\\PL|$)`;
    return { steps: [{ pattern }], label: word, trait: "cutByType" };
  });
  const introduced = usual(/(?<=[,;|·•▪(] ?|\d )(\p{L}[\p{L} .]{1,25}:) /gu).map((word): Cutting => {
    return { steps: [{ after: word }, { pattern: "^(?:[^,;|·•▪)]|,\\d)+" }], label: word, trait: "cutLater" };
  });
  return [...counted, ...introduced];
}

function asList(texts: string[]): Cutting[] {
  const separators = LIST_SEPARATORS.filter(
    (separator) => texts.some((text) => text.includes(separator)) && !breaksName(texts, separator),
  );
  return separators.map((separator) => ({ steps: [{ split: separator }], list: true }));
}

function breaksName(texts: string[], separator: string): boolean {
  return separator === ", " && share(texts, (text) => NAME_COMMA.test(text)) > 0.05;
}
