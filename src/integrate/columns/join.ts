// Fields that are one concept make one attribute, even where the sites share no entity.
import { count, groupBy, maxBy, mean } from "../../core/collections.ts";
import { snakeCase } from "../../core/text.ts";
import type { Alignment } from "../match/alignment.ts";
import type { Mapping, Profile } from "../match/profile.ts";
import { verdictOf } from "./witnesses.ts";

/** Says no more than the type does, so two such fields need not be one thing. */
export const ANY_DATE = "date";

/** The concept that most of a mapping's fields were judged to be, if at least a third were. */
export function conceptOfMapping(mapping: Mapping): string | undefined {
  const concepts = mapping.flatMap(({ column }) => column.concept ?? []);
  // Between a "Publisher" and a "Vendor", which is a brand, the one that a page names outright wins.
  const support = (concept: string): number =>
    count(concepts, (other) => other === concept) +
    Number(mapping.some(({ captions }) => snakeCase(captions[0]?.text ?? "") === concept)) / 2;
  const concept = maxBy(new Set(concepts), (one) => (one === ANY_DATE ? 0 : support(one)));
  return count(mapping, ({ column }) => column.concept === concept) >= mapping.length / 3 ? concept : undefined;
}

/** Each concept's fields move to the widest mapping of that concept, unless the values speak for where they are. */
export function joinByConcept(mappings: Mapping[], { rows }: Alignment): Mapping[] {
  const joined = mappings.map((mapping) => [...mapping]);
  const fit = (field: Profile, mapping: Mapping): number => {
    const others = mapping.filter(({ site }) => site !== field.site).slice(0, 5);
    const verdicts = others.map((other) => verdictOf(cellsOf(field), cellsOf(other), rows(field.site, other.site)));
    return mean(verdicts.map(({ same, evidence }) => same * evidence));
  };
  const placed = joined.flatMap((mapping) => mapping.map((field) => ({ field, mapping })));
  for (const [concept, group] of groupBy(placed, ({ field }) => field.column.concept)) {
    if (concept === undefined || concept === ANY_DATE) continue;
    const [home, ...others] = [...groupBy(group, ({ mapping }) => mapping)]
      .filter(([mapping]) => conceptOfMapping(mapping) === concept)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([mapping]) => mapping);
    if (!home) continue;
    for (const other of others)
      if (other.every(({ site }) => !home.some((field) => field.site === site))) home.push(...other.splice(0));
    for (const { field, mapping } of group) {
      if (mapping === home || !mapping.includes(field)) continue;
      const place = home.findIndex(({ site }) => site === field.site);
      const own = fit(field, home);
      if (fit(field, mapping) > own + 0.1 || (place >= 0 && fit(home[place], home) > own + 0.1)) continue;
      if (place >= 0) joined.push(home.splice(place, 1));
      home.push(...mapping.splice(mapping.indexOf(field), 1));
    }
  }
  return joined.filter((mapping) => mapping.length > 0);
}

function cellsOf({ column, hints }: Profile): { values: string[]; list: boolean } {
  return { values: column.values, list: hints.list ?? false };
}
