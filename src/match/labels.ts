import { byText, groupBy, sum } from "../collections.ts";
import type { Attribute, Label } from "../model.ts";
import { snakeCase, words } from "../text.ts";

/** What spreadsheets and exports call a column that nobody named. */
const PLACEHOLDER = /^(?:(?:column|col|field|unnamed|var|value|attr|attribute)[ _:]*\d*|[a-z]?\d+)$/i;

export function meaningfulLabels(labels: Label[]): Label[] {
  return labels.filter(({ text }) => /[\p{L}%#]/u.test(text) && !PLACEHOLDER.test(text));
}

export function labelWords(text: string): string[] {
  return words(snakeCase(text));
}

/**
 * Ranks the labels of an attribute's fields by n / (1 + d), as section 5 of the Flint paper does.
 * Here d is the mean distance: by the paper's sum, a label that more sites use could rank lower.
 */
export function rankLabels(fields: Label[][]): Attribute["labels"] {
  const uses = fields.flatMap((labels) => {
    const own = groupBy(meaningfulLabels(labels), (label) => snakeCase(label.text));
    return [...own].map(([name, [label]], rank) => ({ ...label, name, rank }));
  });
  const ranked = [...groupBy(uses, (use) => use.name).values()]
    .filter(([{ name }]) => name !== "")
    .map((group) => ({
      text: group[0].text.replace(/\s*[:：]$/, ""),
      score: group.length / (1 + sum(group.map((use) => use.distance + use.rank / 2)) / group.length),
    }))
    .sort((a, b) => b.score - a.score || a.text.length - b.text.length || byText(a.text, b.text));
  return ranked.slice(0, 5).map(({ text, score }) => ({ text, score: Number((score / ranked[0].score).toFixed(3)) }));
}
