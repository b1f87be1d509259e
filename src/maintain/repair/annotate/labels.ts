// The labels inside a table's cells. Learning's splitter finds them, and a row's tokens are matched against those.
import { groupBy, range } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import { labelsIn } from "../../../learn/detail/template/inline-labels.ts";
import { LABEL_TOKENS, RECURRING_SHARE } from "../tuning.ts";
import { type Cue, naming } from "./cues.ts";
import { isSeparator, isWordy, type Stretch, type TokenRow } from "./row.ts";

/** Each label's folded words, joined by spaces. */
export function learnLabels(rows: TokenRow[], cues: Cue[]): Set<string> {
  const isNamed = (label: string): boolean => cues.some((cue) => naming(words(label), cue) > 0);
  const texts = rows.map(plainText);
  const uses = labelsIn(texts, RECURRING_SHARE / 3, isNamed).flatMap((labels, row) =>
    labels.map((label) => ({ key: words(label).join(" "), isFirst: texts[row].startsWith(label) })),
  );
  const labels = [...groupBy(uses, ({ key }) => key)];
  // Phrases that take turns at a row's start, as "Lecturer:" and "Professor:" do, are values.
  const headings = labels.filter(
    ([key, all]) => all.length < rows.length / 2 && all.every(({ isFirst }) => isFirst) && !isNamed(key),
  );
  return new Set(labels.filter((label) => headings.length < 2 || !headings.includes(label)).map(([key]) => key));
}

/** A row as a page would have written it: with capitals, without quotes, and parted where values run together. */
function plainText({ tokens }: TokenRow): string {
  const pieces = tokens.map(({ cased, kind, tight, seam }, at) => {
    if (/['"]/.test(cased) && tokens[at + 1]?.text === ":") return "";
    if (kind === "edge" || /["␤{[]/.test(cased) || (cased === "'" && !(tight && isWordy(tokens[at - 1])))) return " | ";
    return (seam && kind === "word" ? " | " : tight ? "" : " ") + cased;
  });
  return pieces.join("").replace(/ +/g, " ").trim();
}

/** For each colon, the longest label that ends there. */
export function labelsAt({ tokens, text }: TokenRow, labels: Set<string>): Stretch[] {
  return tokens.flatMap((token, at) => {
    if (token.text !== ":" || !isSeparator(tokens, at)) return [];
    const from = range(Math.min(at, LABEL_TOKENS))
      .map((back) => at - 1 - back)
      .findLast(
        (from) =>
          tokens[from].kind === "word" &&
          tokens[from].cell === token.cell &&
          labels.has(words(text.slice(tokens[from].start, token.start)).join(" ")),
      );
    return from === undefined ? [] : [{ from, to: at + 1 }];
  });
}
