// Records were linked by all that their sites share. Where the folder keeps only a schema's columns, that evidence
// is gone, and linking them again would undo right links.
import type { Link, RecordRef } from "../../integrate/model.ts";
import type { Overrides, RecordName } from "../../integrate/overrides/model.ts";
import { recordFinder } from "../../integrate/overrides/names.ts";
import type { Revised, RevisedSite } from "./revise.ts";

/** The entity that each record stays in: its earlier one, unless the overrides say otherwise. */
export function keptEntities(sites: RevisedSite[], overrides?: Overrides): (record: RecordRef) => string | undefined {
  const find = recordFinder(sites);
  const recordAt = ({ site, row }: RecordRef): Revised => sites[site].records[row];
  const named = (entry: RecordName[]): Revised[] =>
    entry.flatMap((name) => find(name, () => undefined) ?? []).map(recordAt);
  const joined = new Map<string, string>();
  const head = (id: string): string => (joined.has(id) ? head(joined.get(id) as string) : id);
  for (const entry of overrides?.link ?? []) {
    const [first, ...others] = new Set(named(entry).flatMap(({ entity }) => (entity ? head(entity) : [])));
    for (const other of others) joined.set(other, first);
  }
  const leaving = new Set(
    (overrides?.unlink ?? [])
      .map(named)
      .flatMap((records) =>
        records.filter(({ entity }, at) => records.slice(0, at).some((other) => other.entity === entity)),
      ),
  );
  return (ref) => {
    const record = recordAt(ref);
    return record.entity && !leaving.has(record) ? head(record.entity) : undefined;
  };
}

/** A link of the earlier folder, with each record as its site, page and number, joined by line ends. */
export interface EarlierLink extends Omit<Link, "a" | "b"> {
  a: string;
  b: string;
}

/** Linkage gives no links between records that stay in their entities, so those that still hold are carried over. */
export function keptLinks(
  earlier: Iterable<EarlierLink>,
  sites: RevisedSite[],
  entityOf: (record: RecordRef) => string | undefined,
): Link[] {
  const refs = new Map<string, RecordRef>(
    sites.flatMap(({ name, records }, site) =>
      records.map(({ page, record }, row) => [`${name}\n${page}\n${record}`, { site, row }] as const),
    ),
  );
  const links: Link[] = [];
  for (const link of earlier) {
    const [a, b] = [refs.get(link.a), refs.get(link.b)];
    if (a && b && entityOf(a) && entityOf(b) && link.accepted === (entityOf(a) === entityOf(b)))
      links.push({ ...link, a, b });
  }
  return links;
}
