// Usage: npm run fit -- [DECISION...] [--reuse] [--without DOMAIN]... [--to FOLDER]
// Fits each decision's weights, and prints how it does on each domain when that is left out of the fit.
// --reuse takes the observations of the last call, in place of reading the sets again.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy, maxBy, range, share, sum } from "../src/core/collections.ts";
import { logOdds, probability, shares, type Weights } from "../src/core/scorer.ts";
import { fitChoices } from "./choices.ts";
import type { Decision, LabelledObservation } from "./decision.ts";
import { fitWeights } from "./regression.ts";

const OBSERVED = "out/fit";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    reuse: { type: "boolean" },
    without: { type: "string", multiple: true, default: [] },
    to: { type: "string", default: "src/core/weights" },
  },
});

async function observations(name: string, decision: Decision): Promise<LabelledObservation[]> {
  const file = join(OBSERVED, `${name}.json`);
  if (flags.reuse) return JSON.parse(readFileSync(file, "utf8"));
  const observed = await decision.observe();
  mkdirSync(OBSERVED, { recursive: true });
  writeFileSync(file, JSON.stringify(observed));
  return observed;
}

function judge(weights: Weights, observed: LabelledObservation[]): string {
  const scored = observed.map(({ features, label, weight = 1 }) => ({
    label,
    weight,
    p: probability(weights, features),
  }));
  const mass = (part: (one: (typeof scored)[number]) => number | boolean): number =>
    sum(scored.map((one) => one.weight * Number(part(one))));
  const f1 = (2 * mass(({ label, p }) => label && p >= 0.5)) / (mass(({ label }) => label) + mass(({ p }) => p >= 0.5));
  const brier = mass(({ label, p }) => (Number(label) - p) ** 2) / mass(() => 1);
  return `${observed.length} observations, F1 ${Number.isNaN(f1) ? "-" : f1.toFixed(3)}, Brier ${brier.toFixed(3)}`;
}

/** The share of the choices in which the likeliest option is right, or none is right and none is likely. */
function judgeChoices(weights: Weights, observed: LabelledObservation[]): string {
  const choices = [...groupBy(observed, ({ choice }) => choice).values()];
  const right = share(choices, (options) => {
    const chances = shares(options.map(({ features, offset = 0 }) => logOdds(weights, features) + offset));
    const best = options[maxBy(range(options.length), (at) => chances[at]) ?? 0];
    return sum(chances) >= 0.5 ? best.label : !options.some(({ label }) => label);
  });
  return `${choices.length} choices, ${right.toFixed(3)} right`;
}

function fit(decision: Decision, observed: LabelledObservation[]): Weights {
  return decision.signs ? fitChoices(observed, decision) : fitWeights(observed, decision.penalty);
}

const all = readdirSync("fit/decisions").map((file) => basename(file, ".ts"));
for (const name of positionals.length > 0 ? positionals : all) {
  const decision: Decision = (await import(`./decisions/${name}.ts`)).default;
  const observed = (await observations(name, decision)).filter(({ domain }) => !flags.without.includes(domain));
  mkdirSync(flags.to, { recursive: true });
  writeFileSync(join(flags.to, `${name}.json`), `${JSON.stringify(fit(decision, observed), null, 2)}\n`);
  if (flags.without.length > 0) continue;
  console.log(name);
  for (const [left, own] of groupBy(observed, ({ domain }) => domain)) {
    const others = observed.filter(({ domain }) => domain !== left);
    console.log(`  ${left}, left out: ${(decision.signs ? judgeChoices : judge)(fit(decision, others), own)}`);
  }
}
