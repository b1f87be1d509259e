// How well some values fit what a health remembers.
import { share, sum, tally } from "../../core/collections.ts";
import type { Health } from "../../wrapper/model.ts";
import { sampleOf } from "./health.ts";
import { magnitudeOf, shapeOf } from "./shape.ts";

/** A sample of the cells of a column that say something, ready to hold against many healths. */
export interface Specimen {
  values: string[];
  /** By shape: how many values have it. */
  shapes: Map<string, number>;
  magnitudes: number[];
}

/** The share of values that should be of the remembered kind, and the share that is. */
export interface Fit {
  expected: number;
  found: number;
}

export function specimenOf(cells: string[]): Specimen {
  const values = sampleOf(cells);
  return {
    values,
    shapes: tally(values.map((value) => unspaced(shapeOf(value)))),
    magnitudes: values.map(magnitudeOf),
  };
}

export function shapeFit({ shapes = {} }: Health, specimen: Specimen): Fit {
  const known = sum([...new Set(Object.keys(shapes).map(unspaced))].map((shape) => specimen.shapes.get(shape) ?? 0));
  return { expected: total(shapes), found: known / (specimen.values.length || 1) };
}

/** "$ 9" is another spelling of "$9", not another kind of value. */
function unspaced(shape: string): string {
  return shape.replaceAll(" ", "");
}

export function valueFit({ range, common = {} }: Health, { values, magnitudes }: Specimen): Fit {
  if (range) return { expected: 0.9, found: share(magnitudes, (number) => number >= range[0] && number <= range[1]) };
  const expected = total(common);
  return { expected, found: expected > 0 ? share(values, (value) => Object.hasOwn(common, value)) : 0 };
}

/** From 0 to 1. */
export function likeness(health: Health, specimen: Specimen): number {
  const fits = [shapeFit(health, specimen), valueFit(health, specimen)].filter(({ expected }) => expected > 0);
  return fits.length === 0 ? 0.5 : Math.min(1, ...fits.map(({ expected, found }) => found / expected));
}

function total(shares: Record<string, number>): number {
  return Math.min(1, sum(Object.values(shares)));
}
