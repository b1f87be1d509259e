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
import { type Posteriors, posteriorsOf } from "./trust/hypotheses.ts";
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
  const posteriors = posteriorsOf(items.filter(isChecked));
  shareVotes(posteriors, dependence);
  weigh(posteriors, model.reliability);
  for (let at = 0; at < posteriors.items.length; at++) add(posteriors.items[at], likeliest(posteriors, at));
  for (let at = 0; at < items.length; at++) if (!isChecked(items[at])) add(items[at], uncontested(model, items[at]));
  return cells;
}

function likeliest({ items, firstHypothesis, truths, windows, beliefs }: Posteriors, item: number): Verdict {
  const { values } = items[item];
  const totals = values.map(() => 0);
  let highest = 0;
  for (let at = firstHypothesis[item]; at < firstHypothesis[item + 1]; at++) {
    totals[truths[at]] += beliefs[at];
    highest = Math.max(highest, totals[truths[at]]);
  }
  // Between values that are as good as tied, the last digit of an accuracy must not decide.
  let best = -1;
  for (let at = 0; at < values.length; at++)
    if (totals[at] >= highest * TIED_BELIEFS && (best < 0 || standing(values[at]) > standing(values[best]))) best = at;
  let changed = 0;
  for (let at = firstHypothesis[item]; at < firstHypothesis[item + 1]; at++)
    if (truths[at] === best && windows[at] > 0) changed += beliefs[at];
  return { truth: values[best], confidence: totals[best], basis: changed > totals[best] / 2 ? "latest" : "accuracy" };
}

function standing({ stating }: ClaimedValue): number {
  return sum(stating.map(precedence));
}

/** Where the attribute is each site's own, or only one site speaks. Of a site that differs from itself, the latest counts. */
function uncontested(model: AttributeModel, item: DataItem): Verdict {
  const { accuracy } = model.reliability;
  const { claims, values } = item;
  const latest = values.length > 1 && !isShared(item) ? maxBy(claims, ({ time }) => time) : undefined;
  const current = latest && values.find(({ supporting }) => supporting.includes(latest));
  const truth = current ?? (values.length > 1 ? typicalOf(model, item) : values[0]);
  const backing = current || isShared(item) ? 1 : (truth.supporting.length + truth.partial.length) / claims.length;
  let best = 0;
  for (let at = 0; at < truth.stating.length; at++) best = Math.max(best, accuracy[truth.stating[at].site]);
  return { truth, confidence: best * backing, basis: current ? "latest" : "typical" };
}
