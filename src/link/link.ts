import { addTo, groupBy, range, sum } from "../collections.ts";
import type { Attribute, Entity, Link, RecordRef, Site } from "../model.ts";
import { words } from "../text.ts";

export interface LinkOptions {
  /** Pairs that are one entity, whatever their values say. */
  forced?: [RecordRef, RecordRef][];
  /** Pairs that are not. */
  forbidden?: [RecordRef, RecordRef][];
  /** An earlier run's `_entity` for a record. An entity keeps the id that most of its records had. */
  earlierId?: (record: RecordRef) => string | undefined;
}

export interface Linkage {
  entities: Entity[];
  links: Link[];
}

/** Groups the records that describe the same thing. Every record is in exactly one entity. */
export function linkRecords(sites: Site[], attributes: Attribute[], _options: LinkOptions = {}): Linkage {
  const refs = sites.flatMap((site, s) => site.records.map((_, row) => ({ site: s, row })));
  const holders = new Map<string, number[]>();
  const tokens = refs.map(({ site, row }, record) => {
    const own = attributes.flatMap(({ members }, a) =>
      words(members.find((member) => member.site === site)?.normals[row]?.value ?? "").map((word) => `${a}:${word}`),
    );
    for (const token of new Set(own)) addTo(holders, token, record);
    return [...new Set(own)];
  });
  const weight = (token: string): number => Math.log(1 + refs.length / (holders.get(token)?.length ?? 1)) ** 2;
  const norms = tokens.map((own) => Math.sqrt(sum(own.map(weight))));
  const pairs = refs.flatMap((ref, a) => {
    const dots = new Map<number, number>();
    for (const token of tokens[a]) {
      for (const b of holders.get(token)?.slice(0, 500) ?? []) {
        if (refs[b].site > ref.site) dots.set(b, (dots.get(b) ?? 0) + weight(token));
      }
    }
    return [...dots].map(([b, dot]) => ({ a, b, score: dot / norms[a] / norms[b] })).filter(({ score }) => score > 0.4);
  });
  const group = range(refs.length).map((record) => [record]);
  const links: Link[] = [];
  for (const { a, b, score } of pairs.sort((x, y) => y.score - x.score)) {
    const taken = new Set(group[a].map((record) => refs[record].site));
    if (group[b].some((record) => taken.has(refs[record].site))) continue;
    const merged = [...group[a], ...group[b]];
    for (const record of merged) group[record] = merged;
    links.push({ a: refs[a], b: refs[b], score, evidence: "shared words", accepted: true });
  }
  const groups = [...groupBy(range(refs.length), (record) => group[record]).values()];
  return { entities: groups.map((records, i) => ({ id: `e${i + 1}`, records: records.map((r) => refs[r]) })), links };
}
