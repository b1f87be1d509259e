import { share, sum } from "../collections.ts";
import type { Health } from "../wrapper/model.ts";
import { magnitudeOf, shapeOf } from "./shape.ts";

/** The share of values that should be of the remembered kind, and the share that is. */
export interface Fit {
  expected: number;
  found: number;
}

export function shapeFit({ shapes = {} }: Health, values: string[]): Fit {
  return {
    expected: Math.min(1, sum(Object.values(shapes))),
    found: share(values, (value) => Object.hasOwn(shapes, shapeOf(value))),
  };
}

export function valueFit({ range, common }: Health, values: string[]): Fit {
  if (range)
    return {
      expected: 0.9,
      found: share(values.map(magnitudeOf), (number) => number >= range[0] && number <= range[1]),
    };
  if (!common) return { expected: 0, found: 0 };
  return {
    expected: Math.min(1, sum(Object.values(common))),
    found: share(values, (value) => Object.hasOwn(common, value)),
  };
}

/** From 0 to 1: how much some values look like those that a health remembers. */
export function likeness(health: Health, values: string[]): number {
  const fits = [shapeFit(health, values), valueFit(health, values)].filter(({ expected }) => expected > 0);
  return fits.length === 0 ? 0.5 : Math.min(1, ...fits.map(({ expected, found }) => found / expected));
}
