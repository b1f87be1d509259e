// Usage: npm run fit -- [DECISION...] [--reuse] [--without DOMAIN]... [--to FOLDER]
// Fits each decision's weights, and prints how it does on each domain when that is left out of the fit.
// --reuse takes the observations of the last call, in place of reading the sets again.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy, sum } from "../src/core/collections.ts";
import { probability, type Weights } from "../src/core/scorer.ts";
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

const all = readdirSync("fit/decisions").map((file) => basename(file, ".ts"));
for (const name of positionals.length > 0 ? positionals : all) {
  const decision: Decision = (await import(`./decisions/${name}.ts`)).default;
  const observed = (await observations(name, decision)).filter(({ domain }) => !flags.without.includes(domain));
  mkdirSync(flags.to, { recursive: true });
  writeFileSync(join(flags.to, `${name}.json`), `${JSON.stringify(fitWeights(observed, decision.penalty), null, 2)}\n`);
  if (flags.without.length > 0) continue;
  console.log(name);
  for (const [left, own] of groupBy(observed, ({ domain }) => domain)) {
    const others = observed.filter(({ domain }) => domain !== left);
    console.log(`  ${left}, left out: ${judge(fitWeights(others, decision.penalty), own)}`);
  }
}
