import { expect, test } from "vitest";
import { probability } from "../src/core/scorer.ts";
import { fitWeights } from "./regression.ts";

test("recovers the weights that made the data", () => {
  const truth = { bias: -1, features: { helps: 2.5, hurts: -1.5, idle: 0 } };
  const cases = [0, 0.5, 1].flatMap((helps) =>
    [true, false].flatMap((hurts) => [0, 1].map((idle) => ({ helps, hurts, idle }))),
  );
  const observations = cases.flatMap((features) => [
    { features, label: true, weight: 1000 * probability(truth, features) },
    { features, label: false, weight: 1000 * (1 - probability(truth, features)) },
  ]);
  const { bias, features } = fitWeights(observations);
  expect(bias).toBeCloseTo(-1, 1);
  for (const [name, weight] of Object.entries(truth.features)) expect(features[name]).toBeCloseTo(weight, 1);
});

test("a feature that separates a few observations is not taken for certainty", () => {
  const weights = fitWeights([true, false].map((label) => ({ features: { lucky: label }, label })));
  expect(probability(weights, { lucky: true })).toBeGreaterThan(0.5);
  expect(probability(weights, { lucky: true })).toBeLessThan(0.7);
});
