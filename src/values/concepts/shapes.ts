import type { Concept } from "./vocabulary.ts";

const CODE = /^(?=\D*\d)[\p{L}\d][\p{L}\d./_-]{2,39}$/u;

/** What whole values look like, for the concepts whose type says too little. */
const SHAPES: Record<string, RegExp | undefined> = {
  sku: CODE,
  mpn: CODE,
  gtin: /^\d{8,14}$/,
  vin: /^[A-Z\d]{17}$/,
  ticker: /^[A-Z]{1,5}(?:[.-][A-Z]{1,2})?$/,
  currency: /^[A-Z]{3}$/,
  doi: /^10\.\d{4,9}\/\S+$/,
  rating: /^(?:\d|10)[.,]\d{1,3}$/,
  change: /^[+−-]\d[\d.,]*$/,
  change_percent: /^[+−-]\d[\d.,]* ?%$/,
  scientific_name: /^\p{Lu}\p{Ll}+ \p{Ll}{3,}(?: \p{Ll}{3,}\.?){0,2}$/u,
};

export function shapeOf({ name }: Concept): RegExp | undefined {
  return SHAPES[name];
}
