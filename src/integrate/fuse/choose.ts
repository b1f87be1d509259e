// Chooses cells by a model. Nothing is learned here, so a batch of entities is fused as it would be among all.
import { maxBy, sum } from "../../core/collections.ts";
import type { Routine } from "../../core/tasks.ts";
import type { ClaimColumns } from "./batch.ts";
import type { Cell } from "./cells.ts";
import { claimsIn, dataItems } from "./compare/claims.ts";
import { type ComparedColumn, variantsOf } from "./compare/variants.ts";
import type { Estimate, Reliability } from "./estimates.ts";
import { type ClaimedValue, type DataItem, isShared } from "./model.ts";
import { typicalOf } from "./per-site.ts";
import { precedence, shownClaim } from "./spelling.ts";
import { type Dependence, shareVotes } from "./trust/copying.ts";
import { type Posterior, posteriorOf } from "./trust/hypotheses.ts";
import { weigh } from "./trust/truth.ts";
import { TIED_BELIEFS } from "./tuning.ts";

/** All that is known of an attribute beyond one batch's claims. */
export interface AttributeModel extends ComparedColumn, Estimate {
  reliability: Reliability;
}

/** The lists are by attribute. */
interface Batch {
  models: AttributeModel[];
  dependence: Dependence;
  claims: ClaimColumns[];
}

/** An attribute's filled cells, in columns. Entities and claims go by their places in the batch. */
export interface ChosenCells {
  entities: number[];
  claims: number[];
  /** The column's spelling, where the claim has another. */
  respelled: (string | undefined)[];
  confidence: number[];
  agree: number[];
  disagree: number[];
  bases: Cell["basis"][];
}

/** The true value of a cell, before it is spelled. */
interface Verdict {
  truth: ClaimedValue;
  confidence: number;
  basis: Cell["basis"];
}

export const fuseEntities: Routine<Batch, ChosenCells[]> = {
  name: "fuse entities",
  perform: ({ models, dependence, claims }) =>
    models.map((model, a) => choose(dataItems(claimsIn(claims[a]), variantsOf(model)), model, dependence)),
};

export function choose(items: DataItem[], model: AttributeModel, dependence: Dependence): ChosenCells {
  const variants = variantsOf(model);
  const isChecked = (item: DataItem): boolean => !model.perSite && isShared(item);
  const cells: ChosenCells = {
    entities: [],
    claims: [],
    respelled: [],
    confidence: [],
    agree: [],
    disagree: [],
    bases: [],
  };
  const add = ({ entity, claims }: DataItem, { truth, confidence, basis }: Verdict): void => {
    const { place, normal } = shownClaim(truth, variants.fullness);
    const shown = variants.shown?.(normal.value);
    const agree = truth.supporting.length + truth.partial.length;
    cells.entities.push(entity);
    cells.claims.push(place);
    cells.respelled.push(shown === normal.value ? undefined : shown);
    cells.confidence.push(confidence);
    cells.agree.push(agree);
    cells.disagree.push(claims.length - agree);
    cells.bases.push(claims.length === 1 ? "only" : agree === claims.length ? "unanimous" : basis);
  };
  const posteriors = items.filter(isChecked).map(posteriorOf);
  for (const one of posteriors) shareVotes(one, dependence);
  weigh(posteriors, model.reliability);
  for (const one of posteriors) add(one, likeliest(one));
  for (const item of items) if (!isChecked(item)) add(item, uncontested(model, item));
  return cells;
}

function likeliest({ hypotheses, beliefs }: Posterior): Verdict {
  const totals = new Map<ClaimedValue, number>();
  for (const [at, { truth }] of hypotheses.entries()) totals.set(truth, (totals.get(truth) ?? 0) + beliefs[at]);
  // Between values that are as good as tied, the last digit of an accuracy must not decide.
  const least = Math.max(...totals.values()) * TIED_BELIEFS;
  const tied = [...totals].filter(([, belief]) => belief >= least);
  const [truth, confidence] = maxBy(tied, ([{ stating }]) => sum(stating.map(precedence))) ?? tied[0];
  const changed = sum(beliefs.filter((_, at) => hypotheses[at].truth === truth && hypotheses[at].window));
  return { truth, confidence, basis: changed > confidence / 2 ? "latest" : "accuracy" };
}

/** Where the attribute is each site's own, or only one site speaks. Of a site that differs from itself, the latest counts. */
function uncontested(model: AttributeModel, item: DataItem): Verdict {
  const { accuracy } = model.reliability;
  const { claims, values } = item;
  const latest = values.length > 1 && !isShared(item) ? maxBy(claims, ({ time }) => time) : undefined;
  const current = latest && values.find(({ supporting }) => supporting.includes(latest));
  const truth = current ?? (values.length > 1 ? typicalOf(model, item) : values[0]);
  const backing = current || isShared(item) ? 1 : (truth.supporting.length + truth.partial.length) / claims.length;
  const best = truth.stating.reduce((most, { site }) => Math.max(most, accuracy[site]), 0);
  return { truth, confidence: best * backing, basis: current ? "latest" : "typical" };
}
