import { join } from "node:path";
import { rowsOf } from "../../io/output/past/rows.ts";
import { DRIFT_FILE, type Drift, type DriftFile } from "../../maintain/drift/model.ts";
import type { RecordId } from "./record-id.ts";
import { type Run, readIfThere } from "./store.ts";
import { readStrays } from "./strays.ts";

export interface DriftedField extends Drift {
  /** Where the field can be pointed at afresh, if it is in the table. */
  fix?: { attribute: string; record: RecordId };
}

/** Undefined unless wrappers were applied to newer pages. */
export async function readDrift(out: string): Promise<Drift[] | undefined> {
  const text = await readIfThere(join(out, DRIFT_FILE));
  return text === undefined ? undefined : (JSON.parse(text) as DriftFile).fields;
}

/** Those that still need a person first. */
export async function driftedFields({ out, schema }: Run): Promise<DriftedField[] | undefined> {
  const drift = await readDrift(out);
  if (!drift?.length) return drift;
  const strays = readStrays(out);
  /** After a redesign a site has no records, or only older ones, and its new pages are among those set aside. */
  const recordOf = (site: string, isRedesigned: boolean): RecordId | undefined => {
    const file = schema.sites.find(({ name }) => name === site)?.file;
    const [[first, record] = []] = rowsOf(join(out, `sites/${file}.csv`), ["_page", "_record"]);
    const stray = strays.find(([own, , , kind]) => own === site && kind)?.[1];
    if (stray && (isRedesigned || !first)) return { site, page: stray, record: 1 };
    return first ? { site, page: first, record: Number(record) } : undefined;
  };
  const described = drift.map((one): DriftedField => {
    const attribute = schema.attributes.find(({ members }) =>
      members.some(({ site, field }) => site === one.site && field === one.field),
    );
    const record = attribute && recordOf(one.site, one.cause === "template" && one.outcome !== "healed");
    return { ...one, fix: attribute && record && { attribute: attribute.name, record } };
  });
  return described.sort((a, b) => Number(a.outcome === "healed") - Number(b.outcome === "healed"));
}
