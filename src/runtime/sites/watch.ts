// Extraction with an eye on health: applies each wrapper, checks the result, and heals it if asked.

import type { FolderSchema } from "../../io/output/schema.ts";
import type { WrappedSite } from "../../io/output/wrappers.ts";
import { draftOf } from "../../learn/drafts.ts";
import type { Harvest } from "../../learn/harvest.ts";
import { checkSite } from "../../maintain/drift/check.ts";
import { besideRule } from "../../maintain/drift/labels.ts";
import type { Drift, EarlierSite } from "../../maintain/drift/model.ts";
import { type Succession, succession } from "../../maintain/drift/recognise.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Runner } from "../model.ts";
import { applyDraft, learnSite } from "./harvest.ts";

export interface Watched extends Harvest {
  /** As given, or healed. */
  wrapper: Wrapper;
  drift: Drift[];
  past?: Succession;
}

export interface WatchOptions {
  heal?: boolean;
  /** The records that the new ones may succeed. */
  earlier?: EarlierSite[];
  /** All the earlier records, where those are only some. Healing alone asks for them. */
  witnesses?: () => EarlierSite[];
  /** Whether a page is known by its path, as in an update. */
  byPath?: boolean;
  schema?: FolderSchema;
  /** By site: the fields that examples have just given a new rule, whose earlier values are no measure. */
  retaught?: Map<string, string[]>;
}

export async function watchSites(sites: WrappedSite[], options: WatchOptions, runner: Runner): Promise<Watched[]> {
  const checked = await Promise.all(
    sites.map(async (site): Promise<Watched> => {
      const watched = await harvest(site, site.wrapper, options, runner);
      const symptoms = checkSite(site.wrapper, watched, watched.past).filter(
        ({ field, cause }) => cause !== "neighbour" || !options.retaught?.get(site.name)?.includes(field),
      );
      return { ...watched, drift: symptoms.map((symptom) => ({ site: site.name, ...symptom, outcome: "drifted" })) };
    }),
  );
  if (!options.heal || checked.every(({ drift }) => drift.length === 0)) return checked.map(withoutForeignValues);
  const [{ healWrapper }, { findWitnesses }, { placeByExamples }] = await Promise.all([
    import("../../maintain/drift/heal.ts"),
    import("../../maintain/drift/witnesses.ts"),
    import("./heal-examples.ts"),
  ]);
  const earlier = options.witnesses?.() ?? options.earlier ?? [];
  return Promise.all(
    checked.map(async (ailing, at) => {
      if (ailing.drift.length === 0) return ailing;
      const fresh = await learnSite(
        sites[at],
        { records: ailing.wrapper.records ? "many" : "one", rivals: true },
        runner,
      );
      const witnesses = findWitnesses(
        ailing.wrapper,
        earlier,
        checked.map(soundPart),
        options.schema?.attributes ?? [],
      );
      const { wrapper, drift } = healWrapper(
        { wrapper: ailing.wrapper, harvest: ailing, symptoms: ailing.drift },
        fresh,
        witnesses,
        await placeByExamples(sites[at], ailing.wrapper.fields, fresh, runner),
      );
      return { ...(await harvest(sites[at], wrapper, options, runner)), drift };
    }),
  );
}

/** The words before a field's values are read in the same pass, as the field's rival. */
async function harvest(
  site: WrappedSite,
  wrapper: Wrapper,
  { earlier, byPath }: WatchOptions,
  runner: Runner,
): Promise<Omit<Watched, "drift">> {
  const draft = draftOf(wrapper);
  for (const [at, { health, rule }] of wrapper.fields.entries()) {
    if (health?.label !== undefined) draft.fields[at].rivals = [{ labels: [], rule: besideRule(rule) }];
  }
  const result = await applyDraft(site, draft, runner);
  const before = earlier?.find(({ name }) => name === site.name);
  return { ...result, wrapper, past: before && succession(result.site, before, byPath) };
}

/** A field that is known to hold another's values is better empty. */
function withoutForeignValues(watched: Watched): Watched {
  const foreign = new Set(watched.drift.flatMap(({ field, cause }) => (cause === "neighbour" ? field : [])));
  const fields = watched.site.fields.map((field) =>
    foreign.has(field.name) ? { ...field, values: field.values.map(() => "") } : field,
  );
  return { ...watched, site: { ...watched.site, fields } };
}

function soundPart({ site, drift }: Watched): Site {
  return { ...site, fields: site.fields.filter(({ name }) => !drift.some(({ field }) => field === name)) };
}
