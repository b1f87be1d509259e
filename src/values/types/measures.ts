import { compareNumbers } from "../distance.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";
import { unitOf } from "../units.ts";
import { AMOUNT } from "./number.ts";

function measure(type: "length" | "weight"): Find {
  return matching(String.raw`${AMOUNT}[ -]?(\p{L}{1,12})`, ([, unit]) => {
    if (unitOf(unit)?.type !== type) return 0;
    return unit === "in" ? 0.5 : 0.9;
  });
}

const findLength: Find = anyOf(
  measure("length"),
  matching(String.raw`\d{1,2} ?(?:['’′]|ft\.?|feet) ?\d{1,2}(?:\.\d+)? ?(?:["”″]|''|in(?:ches)?)`, 0.95),
  matching(String.raw`\d{1,2}['’′] ?\d{1,2}`, 0.7),
  matching(`${AMOUNT}["”″'’′]`, 0.6),
  matching(String.raw`[4-7]-(?:1[01]|\d)`, 0.3),
);

const findWeight: Find = anyOf(
  measure("weight"),
  matching(String.raw`\d+ ?(?:lbs?|st)\.? ?\d{1,2} ?(?:oz|lbs?)`, 0.95),
);

export const length: ValueType = {
  name: "length",
  writtenAs: "length",
  labels: "length height width depth",
  find: findLength,
  compare: compareNumbers,
};

export const weight: ValueType = {
  name: "weight",
  writtenAs: "weight",
  labels: "weight gewicht poids peso",
  find: findWeight,
  compare: compareNumbers,
};

export const percent: ValueType = { name: "percent", writtenAs: "percent", compare: compareNumbers };
