// Chooses cells by a model. Nothing is learned here, so a batch of entities is fused as it would be among all.
import { maxBy, sum } from "../../core/collections.ts";
import type { Routine } from "../../core/tasks.ts";
import { BASES, type Cell, type ChosenCells, noCells } from "./cells.ts";
import { dataItems, rivalClaimsIn } from "./compare/claims.ts";
import { type ComparedColumn, variantsOf } from "./compare/variants.ts";
import type { Estimate, Reliability } from "./estimates.ts";
import { type ClaimColumns, type ClaimedValue, type DataItem, isShared } from "./model.ts";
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

/** The true value of a cell, before it is spelled. */
interface Verdict {
  truth: ClaimedValue;
  confidence: number;
  basis: Cell["basis"];
}

export const fuseEntities: Routine<Batch, ChosenCells[]> = {
  name: "fuse entities",
  perform: ({ models, dependence, claims }) =>
    models.map((model, a) =>
      choose(claims[a], dataItems(rivalClaimsIn(claims[a]), variantsOf(model)), model, dependence),
    ),
};

/** `items` are made from the rivals among the `claims`. */
export function choose(
  claims: ClaimColumns,
  items: DataItem[],
  model: AttributeModel,
  dependence: Dependence,
): ChosenCells {
  const { fullness, shown } = variantsOf(model);
  const cells = loneCells(claims, model.reliability);
  const isChecked = (item: DataItem): boolean => !model.perSite && isShared(item);
  const add = ({ entity, claims: { length } }: DataItem, { truth, confidence, basis }: Verdict): void => {
    const agree = truth.supporting.length + truth.partial.length;
    cells.claims[entity] = shownClaim(truth, fullness).place;
    cells.confidence[entity] = confidence;
    cells.agree[entity] = agree;
    cells.disagree[entity] = length - agree;
    cells.bases[entity] = BASES.indexOf(length === 1 ? "only" : agree === length ? "unanimous" : basis);
  };
  const posteriors = posteriorsOf(items.filter(isChecked));
  shareVotes(posteriors, dependence);
  weigh(posteriors, model.reliability);
  for (let at = 0; at < posteriors.items.length; at++) add(posteriors.items[at], likeliest(posteriors, at));
  for (let at = 0; at < items.length; at++) if (!isChecked(items[at])) add(items[at], uncontested(model, items[at]));
  if (shown) respell(cells, claims, shown);
  return cells;
}

/** A lone claim is its cell, and is as likely as its site is accurate. */
function loneCells({ starts, sites }: ClaimColumns, { accuracy }: Reliability): ChosenCells {
  const cells = noCells(starts.length - 1);
  cells.bases.fill(BASES.indexOf("only"));
  for (let entity = 0; entity + 1 < starts.length; entity++) {
    if (starts[entity + 1] - starts[entity] !== 1) continue;
    cells.claims[entity] = starts[entity];
    cells.confidence[entity] = accuracy[sites[starts[entity]]];
    cells.agree[entity] = 1;
  }
  return cells;
}

function respell(
  { claims, respelled }: ChosenCells,
  { formOf, forms }: ClaimColumns,
  shown: (value: string) => string,
): void {
  for (let entity = 0; entity < claims.length; entity++) {
    if (claims[entity] < 0) continue;
    const value = forms.values[formOf[claims[entity]]];
    const spelling = shown(value);
    if (spelling !== value) respelled.set(entity, spelling);
  }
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
