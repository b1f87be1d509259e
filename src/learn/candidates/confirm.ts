// A page says most things several times. Places that agree confirm each other, and lend each other their labels.
import { addTo, count } from "../../core/collections.ts";
import type { ColumnCandidate, Setting } from "../../wrapper/site.ts";
import { type Gist, gistsOf, overlapOf, SAME_SHARE } from "../choice/agreement.ts";

/** The rows by which a candidate's twins are looked up. */
const KEY_ROWS = 2;
const MOST_LENT = 12;

export function confirm(candidates: ColumnCandidate[]): ColumnCandidate[] {
  const holders = new Map<string, ColumnCandidate[]>();
  for (const candidate of candidates)
    for (const [row, gist] of gistsOf(candidate).entries())
      if (gist !== undefined) addTo(holders, `${row} ${gist}`, candidate);

  const twinsOf = (gists: Gist[]): ColumnCandidate[] => {
    const keys = gists.flatMap((gist, row) => (gist === undefined ? [] : `${row} ${gist}`));
    const suspects = new Set(keys.slice(0, KEY_ROWS).flatMap((key) => holders.get(key) ?? []));
    return [...suspects].filter((other) => {
      const { both, same } = overlapOf(gists, gistsOf(other));
      return same >= SAME_SHARE && both >= keys.length / 2;
    });
  };

  return candidates.map((candidate) => {
    const gists = gistsOf(candidate);
    const { source, labels, traits } = candidate.setting;
    const twins = isTelling(gists) ? twinsOf(gists).filter((other) => other !== candidate) : [];
    // Two texts that were cut alike agree for that reason.
    const independent = isCut(candidate.setting) ? twins.filter((twin) => !isCut(twin.setting)) : twins;
    const sources = new Set(independent.map((twin) => twin.setting.source));
    const lent = new Set(
      independent.flatMap(({ setting }) => setting.labels.filter(isLendable).map(({ text }) => text)),
    );
    for (const { text, channel } of labels) if (channel !== "around") lent.delete(text);
    // State often holds a price in cents.
    const hundredths = gists.map((gist) => (typeof gist === "number" && gist >= 100 ? gist / 100 : undefined));
    const setting: Setting = {
      source,
      labels: [...labels, ...[...lent].slice(0, MOST_LENT).map((text) => ({ text, channel: "lent" as const }))],
      traits: {
        ...traits,
        confirmed: Math.min(1, count(sources, (other) => other !== source) / 2),
        declaredToo: Number(source !== "linked-data" && sources.has("linked-data")),
        shownToo: Number(source !== "text" && sources.has("text")),
        headingToo: Number(twins.some((twin) => (twin.setting.traits.heading ?? 0) > 0.5)),
        cents: Number(
          hundredths.some(Boolean) && twinsOf(hundredths).some((twin) => /\d[.,]\d\d/.test(twin.values.join())),
        ),
      },
    };
    return { ...candidate, setting };
  });
}

function isCut({ traits }: Setting): boolean {
  return Boolean(traits.cutFirst || traits.cutLater || traits.fieldCut);
}

function isLendable({ channel }: Setting["labels"][number]): boolean {
  return channel === "shown" || channel === "declared";
}

/** Many places hold 0 or 1 by chance. */
function isTelling(gists: Gist[]): boolean {
  const distinct = new Set(gists.filter((gist) => gist !== undefined));
  return (
    distinct.size >= 3 || [...distinct].some((gist) => String(gist).length > 1 && !/^(?:true|false)$/.test(`${gist}`))
  );
}
