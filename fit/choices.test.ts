import { expect, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { logOdds, shares } from "../src/core/scorer.ts";
import { Random } from "../src/generate/random.ts";
import { fitChoices } from "./choices.ts";

const TRUE = { bias: -2, features: { good: 3, bad: -1.5 } };

function observations() {
  const random = new Random(1, "choices");
  const uniform = () => random.below(10_000) / 10_000;
  return range(2000).flatMap((choice) => {
    const options = range(3).map(() => ({ good: uniform(), bad: uniform() }));
    let left = uniform();
    const chosen = shares(options.map((features) => logOdds(TRUE, features))).findIndex((chance) => {
      left -= chance;
      return left < 0;
    });
    return options.map((features, at) => ({ features, label: at === chosen, choice: String(choice) }));
  });
}

test("recovers the weights by which options were chosen, or none was", () => {
  const { bias, features } = fitChoices(observations(), { penalty: 0.01 });
  expect(Math.abs(bias - TRUE.bias)).toBeLessThan(0.3);
  expect(Math.abs(features.good - 3)).toBeLessThan(0.3);
  expect(Math.abs(features.bad + 1.5)).toBeLessThan(0.3);
});

test("a weight never takes the sign that it is denied", () => {
  expect(fitChoices(observations(), { signs: { bad: 1 } }).features.bad).toBe(0);
});
