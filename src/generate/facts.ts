// What is true of each entity, and what a careless site says instead. Values are in their normal form.
import { Random } from "./random.ts";
import { type AttributeSpec, isNumeric, type Spec } from "./spec.ts";
import { CHANGED, FALSE_OFFSET, FALSE_VALUES, TURNOVER } from "./tuning.ts";
import { capitalised, numberedWord, word } from "./words.ts";

const DAY_MS = 86_400_000;

/** The entity that holds a place in the pool of `size` places: each edition replaces some. */
export function entityAt(spec: Spec, place: number, size: number): number {
  return place + size * lastChange(spec, TURNOVER, `place ${place}`);
}

function lastChange({ seed, edition }: Spec, probability: number, what: string): number {
  let last = edition;
  while (last > 0 && !new Random(seed, "change", what, last).chance(probability)) last--;
  return last;
}

/** One value for each attribute. */
export function trueValues(spec: Spec, entity: number): string[] {
  const values = new Map<string, string>();
  for (const attribute of spec.attributes) {
    const { name, near } = attribute;
    const version = isNumeric(attribute) ? lastChange(spec, CHANGED, `${entity} ${name}`) : 0;
    const random = new Random(spec.seed, spec.topic, entity, name, version);
    const tied = near && rounded(attribute, Number(values.get(near.attribute)) * random.between(...near.factor));
    values.set(name, tied ?? draw(spec, attribute, entity, random));
  }
  return [...values.values()];
}

function draw(spec: Spec, attribute: AttributeSpec, entity: number, random: Random): string {
  const { type, name, vocabulary = 100 } = attribute;
  const unique = (): string => numberedWord(entity, new Random(spec.seed, spec.topic, name).below(1e6));
  if (type === "name") return `${capitalised(word(random))} ${capitalised(unique())}`;
  if (type === "code") return `${unique().toUpperCase()}-${10 + random.below(90)}`;
  if (type === "text") {
    if (Array.isArray(vocabulary)) return random.pick(vocabulary);
    return capitalised(word(new Random(spec.seed, spec.topic, name, "word", random.below(vocabulary)), 3));
  }
  if (type !== "date") return rounded(attribute, random.between(...(attribute.range ?? [1, 1000])));
  const [first, last] = attribute.range ?? [1980, 2020];
  return isoDay(random.between(Date.UTC(first, 0), Date.UTC(last + 1, 0)));
}

function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function decimalsOf({ type }: AttributeSpec): number {
  return type === "decimal" || type === "money" || type === "percent" ? 2 : 0;
}

function rounded(attribute: AttributeSpec, number: number): string {
  return String(Number(number.toFixed(decimalsOf(attribute))));
}

/** A number as a site measures it: off by up to `noise`, a share of it. */
export function noisyValue(attribute: AttributeSpec, value: string, noise: number, random: Random): string {
  if (noise === 0 || !isNumeric(attribute)) return value;
  return rounded(attribute, Number(value) * (1 + random.between(-noise, noise)));
}

/** One of the few wrong values that circulate for a true one. Text gets a stray letter, as in the Flint paper. */
export function falseValue(attribute: AttributeSpec, value: string, site: Random): string {
  const random = new Random("false", attribute.name, value, site.below(FALSE_VALUES));
  const sign = random.pick([-1, 1]);
  if (attribute.type === "date") return isoDay(Date.parse(value) + sign * (1 + random.below(400)) * DAY_MS);
  if (isNumeric(attribute)) {
    const offset = Math.max(Math.abs(Number(value)) * random.between(...FALSE_OFFSET), 10 ** -decimalsOf(attribute));
    return rounded(attribute, Number(value) + sign * offset);
  }
  const letters = [...value];
  return letters.toSpliced(1 + random.below(letters.length), 0, random.pick([..."cjqwxy"])).join("");
}
