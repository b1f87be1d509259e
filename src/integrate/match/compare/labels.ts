import { byText, groupBy, sum, tally } from "../../../core/collections.ts";
import type { Label } from "../../../core/records.ts";
import { snakeCase, words } from "../../../core/text.ts";
import { acronymOf } from "../../../values/concepts/terms.ts";
import { conceptsOf } from "../../../values/concepts/vocabulary.ts";
import type { Column } from "../../../wrapper/site.ts";
import type { Attribute } from "../../model.ts";

/** What spreadsheets and exports call a column that nobody named. */
const PLACEHOLDER = /^(?:(?:column|col|field|unnamed|var|value|attr|attribute|undefined)[ _:]*\d*|[a-z]?\d+)$/i;

const FUNCTION_WORDS = new Set("a an and at by for from in of on or our s the to with your".split(" "));

/** A label as evidence of what its field means. */
export interface Caption {
  text: string;
  /** Folded, and without "of", "by" and their like. */
  words: string[];
  /** 1 for the words right beside the values, on no earlier field of the site. */
  trust: number;
}

export function meaningfulLabels(labels: Label[]): Label[] {
  return labels.filter(({ text }) => /[\p{L}%#]/u.test(text) && !PLACEHOLDER.test(text));
}

/** The captions of each of a site's fields. A class name that many fields share says little about any of them. */
export function captionsOf(fields: Pick<Column, "labels">[]): Caption[][] {
  const uses = tally(fields.flatMap(({ labels }) => labels.map(({ text }) => text)));
  const seen = new Set<string>();
  const known = new Map<string, string[]>();
  return fields.map(({ labels }) =>
    withAliases(meaningfulLabels(labels)).map(({ text, distance }): Caption => {
      const own = known.get(text) ?? contentWords(text);
      known.set(text, own);
      const near = distance < 2 ? 1 : distance < 3 ? 0.9 : distance < 5 ? 0.7 : 0.5;
      const repeated = distance < 3 ? (seen.has(text) ? 0.8 : 1) : (uses.get(text) ?? 1) ** -0.5;
      if (distance < 3) seen.add(text);
      return { text, words: own, trust: near * repeated };
    }),
  );
}

function withAliases(labels: Label[]): Label[] {
  return labels.flatMap((label) => {
    const alias = acronymOf(label.text);
    return alias && conceptsOf(alias).length > 0 ? [label, { ...label, text: alias }] : label;
  });
}

export function contentWords(text: string): string[] {
  return [...new Set(words(snakeCase(text)))].filter((word) => !FUNCTION_WORDS.has(word));
}

/**
 * Ranks the labels of an attribute's fields by n / (1 + d), as section 5 of the Flint paper does.
 * Here d is the mean distance: by the paper's sum, a label that more sites use could rank lower.
 */
export function rankLabels(fields: Label[][]): Attribute["labels"] {
  const uses = fields.flatMap((labels) => {
    const own = groupBy(meaningfulLabels(labels), (label) => snakeCase(label.text) || label.text);
    return [...own].map(([name, [label]]) => ({ ...label, name }));
  });
  const ranked = [...groupBy(uses, (use) => use.name).values()]
    .map((group) => ({
      text: group[0].text.replace(/\s?[:：]$/, ""),
      score: group.length / (1 + sum(group.map((use) => use.distance)) / group.length),
    }))
    .sort((a, b) => b.score - a.score || byText(a.text, b.text));
  return ranked.slice(0, 5).map(({ text, score }) => ({ text, score: Number((score / ranked[0].score).toFixed(3)) }));
}
