// The cuts worth trying for the rows that are still wrong.
import { count, maxBy } from "../../../core/collections.ts";
import type { Step } from "../../../wrapper/model.ts";
import { commonest, contextsOn, type Occurrence, textsOn } from "./contexts.ts";
import { anyBut, type Description } from "./shapes.ts";
import type { CutSource, TrialCut } from "./trial.ts";

/** Within the power of XPath's `substring-after` and `substring-before`. */
export function plainCuts(source: CutSource, settings: Occurrence[]): TrialCut[] {
  const openings = settings.flatMap((setting) => {
    const lead = setting.row.text.slice(setting.start, setting.row.tokens[setting.value.from].start);
    return textsOn("before", setting).map((text) => JSON.stringify([text, lead.split(text).length - 1]));
  });
  const afters = commonest(openings, 6).flatMap((key): Step[][] => {
    const [after, times] = JSON.parse(key) as [string, number];
    return times <= 3 ? [Array.from({ length: times }, () => ({ after }))] : [];
  });
  const endings = commonest(
    settings.flatMap((setting) => textsOn("after", setting)),
    7,
  );
  const befores = endings.flatMap((before, rank): Step[][] => [
    [{ before }],
    ...endings
      .slice(0, rank)
      .filter((other) => !other.includes(before) && !before.includes(other))
      .map((other) => [{ before: other }, { before }]),
  ]);
  return [[], ...afters].flatMap((after) =>
    [[], ...befores].map((before) => ({ source, steps: [...after, ...before] })),
  );
}

export interface PatternSearch {
  source: CutSource;
  settings: Occurrence[];
  descriptions: Description[];
  /** Patterns for the value itself. */
  bodies: { pattern: string; foreign?: boolean }[];
  listsWords: boolean;
  rate: (candidate: TrialCut) => number;
}

/** Patterns for a value, from the loosest to the tightest. */
export function bodiesOf(own: Description, settings: Occurrence[], listsWords: boolean): string[] {
  const marks = settings.flatMap(({ row, value }) => [row.tokens[value.from - 1], row.tokens[value.to]]);
  const stops = commonest(
    marks.flatMap((token) => (token?.kind === "mark" || token?.kind === "edge" ? [token.text] : [])),
    2,
  );
  const isGlued = count(settings, ({ row, value }) => row.tokens[value.from].tight || row.tokens[value.to]?.tight) > 0;
  const ends = isGlued && (own.first || own.last) ? [`${own.first ?? ""}.*?${own.last ?? ""}`] : [];
  const ended = own.lastWords ? [`.*?${own.lastWords}`, `.*\\b${own.lastWords}`] : [];
  const listed = listsWords ? [own.firstWords && `${own.firstWords}.*?`, ...ended] : [];
  const started = own.first && `${own.first}${own.loose.replace("+", "*")}`;
  const all = [
    ".+?",
    ".+",
    ...stops.map((stop) => `${anyBut(stop)}+`),
    own.loose,
    own.narrow,
    started,
    ...ends,
    own.tight,
    ...listed,
  ];
  return [...new Set(all.filter((body) => body !== undefined))];
}

/** For each body, improves one side at a time. `rate` sees every candidate that is tried. */
export function searchPatterns({ source, settings, descriptions, bodies, listsWords, rate }: PatternSearch): void {
  const befores = contextsOn("before", settings, descriptions, listsWords);
  const afters = contextsOn("after", settings, descriptions, listsWords);
  for (const { pattern: body, foreign } of bodies) {
    const rating = (before: string, after: string): number =>
      rate({ source, steps: [{ pattern: `${before}(${body})${after}` }], foreign });
    const climb = (first: string): void => {
      let [before, after] = [first, ""];
      for (let turn = 0; turn < 2; turn++) {
        after = maxBy(afters, (other) => rating(before, other)) ?? after;
        const next = maxBy(befores, (other) => rating(other, after)) ?? before;
        if (next === before) return;
        before = next;
      }
    };
    climb(maxBy(befores, (before) => rating(before, afters[1] ?? "$")) ?? "");
    climb("");
  }
}
