// The steps: estimate a model from the claims, then choose the cells by it, a batch of entities at a time.
import { sum, tally } from "../../core/collections.ts";
import { placesWhere, spreadPlaces } from "../../core/columns.ts";
import { checkpoint } from "../../core/monitor.ts";
import { runTasks, type StageOptions } from "../../core/tasks.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute, Entity, Fusion } from "../model.ts";
import { claimSource } from "./batch.ts";
import { CellColumn } from "./cells.ts";
import { type AttributeModel, choose, fuseEntities } from "./choose.ts";
import { dataItems, rivalClaimsIn } from "./compare/claims.ts";
import { precisionsOf } from "./compare/rounding.ts";
import { learnWording, variantsOf } from "./compare/variants.ts";
import type { Estimate, FusionModel } from "./estimates.ts";
import { type ClaimColumns, type DataItem, isShared } from "./model.ts";
import { findPerSite } from "./per-site.ts";
import { fittedEntities } from "./sample.ts";
import { storedTrust, storeModel } from "./stored.ts";
import { posteriorsOf } from "./trust/hypotheses.ts";
import { estimateTrust, type Trust } from "./trust/truth.ts";
import { CLAIMS_A_TASK } from "./tuning.ts";

export interface FusionOptions extends StageOptions {
  /** By attribute: whether it rightly differs from site to site, where the user has said so. */
  perSite?: Map<number, boolean>;
  /** What an earlier fusion estimated. With it, a few entities are fused as they would be among all. */
  model?: FusionModel;
}

/** Chooses each entity's value of each attribute, and estimates how accurate each site is. */
export async function fuseValues(
  sites: Site[],
  attributes: Attribute[],
  entities: Entity[],
  options: FusionOptions = {},
): Promise<Fusion> {
  const claimsAbout = claimSource(sites, attributes, entities);
  const sample = fittedEntities(entities, sites.length);
  const sampled = claimsAbout(sample);
  const { models, trust, items } = await estimate(sites, attributes, sampled, options);
  const { dependence } = trust;
  const cells = attributes.map(() => new CellColumn(entities.length));
  if (sample === entities) {
    // Comparing the claims is most of the work, and estimation has done that for all.
    for (const [a, model] of models.entries())
      cells[a].fill(0, choose(sampled[a], items[a], model, dependence), sampled[a]);
  } else {
    const claims = sum(attributes.flatMap(({ members }) => members.map(({ normals }) => normals.length)));
    await runTasks(
      {
        stage: "fusing entities",
        routine: fuseEntities,
        items: entities.length,
        itemsPerTask: Math.ceil((CLAIMS_A_TASK * entities.length) / Math.max(1, claims)),
        input: (start, end) => ({
          models,
          dependence,
          claims: claimsAbout(entities.slice(start, end)),
        }),
        take(chosen, start, { claims }) {
          for (const [a, own] of chosen.entries()) cells[a].fill(start, own, claims[a]);
        },
      },
      options,
    );
  }
  const estimates = models.map(({ wording, perSite }): Estimate => ({ wording, perSite }));
  return {
    cells,
    accuracy: sites.map((_, site) => trust.ofSite[site]),
    perSite: models.map(({ perSite }) => perSite),
    model: storeModel(trust, estimates, attributes, sites),
  };
}

/** Whatever the stored model does not say is estimated from these claims, which are by attribute. */
async function estimate(
  sites: Site[],
  attributes: Attribute[],
  claims: ClaimColumns[],
  options: FusionOptions,
): Promise<{ models: AttributeModel[]; trust: Trust; items: DataItem[][] }> {
  const { model, perSite: declared } = options;
  const stored = attributes.map(({ name }) => model?.attributes.find((own) => own.name === name));
  const columns: Omit<AttributeModel, "perSite" | "reliability">[] = [];
  const items: DataItem[][] = [];
  for (const [a, attribute] of attributes.entries()) {
    await checkpoint(options, { stage: "weighing the sites", done: a, total: attributes.length });
    const claimed = rivalClaimsIn(claims[a]);
    const column = {
      type: attribute.type,
      list: attribute.list,
      precisions: precisionsOf(attribute),
      wording: stored[a]?.wording ?? learnWording(attribute, claimed, claims[a]),
    };
    columns.push(column);
    items.push(dataItems(claimed, variantsOf(column)));
  }
  const perSite = findPerSite(attributes, items).map((found, a) => declared?.get(a) ?? stored[a]?.perSite ?? found);
  const domains = claims.map(domainOf);
  // A claim that no other site checks says nothing about its site.
  const checked = (own: DataItem[], a: number) => posteriorsOf(perSite[a] ? [] : own.filter(isShared));
  const trust = model
    ? storedTrust(model, attributes, sites, domains)
    : estimateTrust(items.map(checked), domains, sites.length);
  const models = columns.map((column, a) => ({ ...column, perSite: perSite[a], reliability: trust.onAttribute[a] }));
  return { models, trust, items };
}

/** How many wrong values there are to choose from: one for yes or no, and no end of them for names. */
function domainOf({ starts, formOf, forms }: ClaimColumns): number {
  const filled = placesWhere(starts.length - 1, (entity) => starts[entity] < starts[entity + 1]);
  const values = spreadPlaces(filled.length, 500).map((at) => forms.values[formOf[starts[filled[at]]]]);
  const counts = [...tally(values).values()];
  // Values seen once stand for others that were not seen.
  const unseen = counts.filter((count) => count === 1).length ** 2;
  return Math.max(1, counts.length - 1 + unseen + (values.length < 10 ? 10 : 0));
}
