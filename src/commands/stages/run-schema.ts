// `run --schema`: the user's own columns in place of those that matching found.
import { count } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Doubt } from "../../core/records.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { stageOptions } from "../../core/tasks.ts";
import { chooseWanted, fieldOf } from "../../integrate/columns/asked.ts";
import { doubtAbout } from "../../integrate/columns/doubts.ts";
import type { TaughtChoice } from "../../integrate/columns/taught.ts";
import { type IntegrateOptions, integrate } from "../../integrate/integrate.ts";
import { withUnaskedEvidence } from "../../integrate/link/unasked.ts";
import { chosenAttribute, type FixedAttribute } from "../../integrate/match/given.ts";
import type { Integration } from "../../integrate/model.ts";
import { type Files, jsonText } from "../../io/output/folder.ts";
import { loadWanted, type Wanted } from "../../learn/choice/wanted.ts";
import type { FieldRepair } from "../../maintain/repair/model.ts";
import { repairGlued, unrepaired } from "../../maintain/repair/sites.ts";
import { onThreads, type ThreadOptions } from "../../runtime/repair-threads.ts";
import type { Site } from "../../wrapper/site.ts";

interface AskedSite {
  /** With the schema's fields that it has, in the schema's order. */
  site: Site;
  repairs: FieldRepair[];
  doubts: Doubt[];
}

/** The records stay linked as they were, by all that the sites share, which is more than the schema asks for. */
export async function withSchema(
  found: Integration,
  schema: Schema,
  options: ThreadOptions & Pick<IntegrateOptions, "overrides" | "workers">,
  taught?: TaughtChoice[][],
): Promise<{ integration: Integration; files: Files }> {
  const wanted = await loadWanted(schema);
  const asked: AskedSite[] = [];
  for (const [at, choices] of (taught ?? chooseWanted(found, wanted)).entries())
    asked.push(await fill(found.sites[at], wanted, choices, options));
  const sites = asked.map(({ site }) => site);
  if (sites.every(({ fields }) => fields.length === 0)) {
    const names = [...new Set(found.sites.flatMap(({ fields }) => fields.slice(0, 8).map(({ name }) => name)))];
    throw new InputError(`the pages have none of the schema's fields; they have ${names.slice(0, 20).join(", ")}`);
  }
  const fixed = schema.fields.map((field) => attributeFor(field, sites));
  const integration = await integrate(sites, {
    ...stageOptions(options),
    overrides: options.overrides,
    fixed,
    linkage: found,
  });
  integration.doubts.push(...asked.flatMap(({ doubts }) => doubts));
  for (const [nth, site] of sites.entries()) {
    const lacking = schema.fields.filter(
      ({ name }, at) => !taught?.[nth][at].isSettled && !site.fields.some((field) => field.name === name),
    );
    if (lacking.length > 0)
      integration.warnings.push(`${site.name}: nothing looks like ${lacking.map(({ name }) => name).join(", ")}`);
  }
  const report = { version: 1, sites: asked.map(({ site, repairs }) => ({ site: site.name, fields: repairs })) };
  return { integration: withUnaskedEvidence(integration, found), files: { "repairs.json": jsonText(report) } };
}

async function fill(site: Site, wanted: Wanted[], first: TaughtChoice[], options: ThreadOptions): Promise<AskedSite> {
  const { choices, repairs } = await repairGlued(site, wanted, first, { runBatches: onThreads(options) });
  const asked: AskedSite = { site: { ...site, fields: [], spares: undefined }, repairs: [], doubts: [] };
  for (const [at, one] of wanted.entries()) {
    const taught = first[at].isSettled ? first[at] : undefined;
    const choice = taught ?? choices[at];
    // A field without a setting is from a wrapper that the user edited.
    const edited = site.fields.find(({ name, setting }) => name === one.name && !setting);
    const field = taught?.field ?? (edited ? { ...edited, type: one.type } : fieldOf(one, choice));
    const doubt = taught || edited ? taught?.doubt : doubtAbout(site, one.name, choice);
    if (doubt) asked.doubts.push(doubt);
    if (!field) continue;
    asked.site.fields.push(field);
    if (choice.chosen)
      asked.repairs.push(repairs.get(choice.chosen.candidate) ?? unrepaired(one, choice, count(field.values, Boolean)));
  }
  return asked;
}

function attributeFor({ name, multiple = false }: SchemaField, sites: Site[]): FixedAttribute {
  const refs = sites.flatMap(({ fields }, site) =>
    fields.flatMap((other, field) => (other.name === name ? [{ site, field }] : [])),
  );
  const typed = refs.length > 0 ? chosenAttribute(sites, name, refs, 1) : undefined;
  return {
    name,
    labels: [{ text: name, score: 1 }],
    type: typed?.type ?? "text",
    unit: typed?.unit,
    list: typed?.list ?? multiple,
    cohesion: 1,
    members: refs.map(({ site }) => ({ site: sites[site].name, field: name })),
  };
}
