// A page's title is its heading with the site's own words around it: "Kincaid Grill Review".
import { commonest, share } from "../../core/collections.ts";
import type { Alignment } from "./alignment.ts";
import type { Mapping, Profile } from "./profile.ts";
import { JUDGES, MIN_OVERLAP, TWIN_AGREEMENT } from "./tuning.ts";

/**
 * Where no aligned records can choose between them, a field gives way to another of its site that says the
 * same without such words.
 */
export function withCores(mappings: Mapping[], profiles: Profile[][], alignment: Alignment): Mapping[] {
  const shared = new Set(mappings.filter((mapping) => mapping.length > 1).flat());
  const cores = new Map<Profile, Profile>();
  const taken = new Set<Profile>();
  for (const mapping of mappings.filter(({ length }) => length > 1)) {
    for (const field of mapping) {
      const aligned = (other: Profile): boolean =>
        other !== field && alignment.rows(field.site, other.site).length >= MIN_OVERLAP;
      if (field.typed.type !== "text" || !field.column.rule || mapping.slice(0, JUDGES).some(aligned)) continue;
      // What repeats the heading is the name, whatever else its label matched.
      const free = (other: Profile): boolean => !taken.has(other) && (field.field === 0 || !shared.has(other));
      const core = profiles[field.site].find((other) => free(other) && wraps(field, other));
      if (!core) continue;
      cores.set(field, core);
      taken.add(core);
    }
  }
  return mappings.map((mapping) => mapping.flatMap((field) => (taken.has(field) ? [] : (cores.get(field) ?? field))));
}

function wraps(outer: Profile, inner: Profile): boolean {
  if (inner.typed.type !== "text" || inner.size >= outer.size || inner.distinct < outer.distinct) return false;
  const frames = outer.sample().map((row) => {
    const [whole, part] = [outer.text(row), inner.text(row)];
    return part && whole.includes(part) ? whole.replace(part, "") : "";
  });
  const usual = commonest(frames);
  return Boolean(usual) && share(frames, (frame) => frame === usual) >= TWIN_AGREEMENT.part;
}
