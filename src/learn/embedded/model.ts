import type { Label } from "../../core/records.ts";
import type { Alternative, Rule, Step } from "../../wrapper/model.ts";

/** A value that one page holds for machines. */
export interface EmbeddedValue {
  kind: "meta" | "linked-data" | "state";
  alternative: Alternative;
  /** The keys that lead to the value. */
  keys: string[];
  /** The value, or the values of a list. */
  values: unknown[];
}

/** Keys that hold their parent's value: the name of a brand is the brand. */
const INNER_KEY = /^(?:value|raw|fmt|amount|text|formatted|display)$/;
const INNER_PROPERTY = /^(?:name|value|url)$/;

export function labelsOfKeys({ kind, keys }: EmbeddedValue): Label[] {
  const inner = kind === "linked-data" ? INNER_PROPERTY : INNER_KEY;
  const names = keys.filter((key, at) => !/^(?:\d+|\*)$/.test(key) && !(at > 0 && inner.test(key)));
  const labels = [{ text: names.at(-1) ?? keys.join(" "), distance: 2 }];
  if (names.length > 1) labels.push({ text: names.slice(-2).join(" "), distance: 3 });
  return labels;
}

/** The rule for one place, from what several pages hold there. What each variant of a product has is no list. */
export function ruleOfValues(seen: EmbeddedValue[]): { rule: Rule; list: boolean } {
  const [{ alternative, keys }] = seen;
  const isAddress = /url|image|href|src|logo|photo|canonical/i.test(keys.at(-1) ?? "");
  const relative = isAddress && seen.some(({ values }) => String(values[0]).startsWith("/"));
  const steps: Step[] = [...(alternative.steps ?? []), ...(relative ? [{ url: true } as const] : [])];
  return {
    rule: [{ xpath: alternative.xpath, ...(steps.length > 0 && { steps }) }],
    list: seen.some(({ values }) => values.length > 1),
  };
}
