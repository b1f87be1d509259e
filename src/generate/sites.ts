// Who publishes what: each site's entities, and what it says about them.
import { memoised, range } from "../core/collections.ts";
import { type Design, designSite } from "./design.ts";
import { entityAt, falseValue, noisyValue, trueValues } from "./facts.ts";
import { formatsOf } from "./formats.ts";
import { Random } from "./random.ts";
import type { Spec } from "./spec.ts";
import { COPIED, SHARED_SPELLINGS } from "./tuning.ts";

export interface SyntheticRecord {
  entity: number;
  /** Names the record in its site, and says nothing about the entity. */
  key: string;
  /** The file that holds it. */
  page: string;
  /** Counts from 1 within the page. */
  record: number;
  /** By attribute, in normal form; "" for a null or an attribute that the site lacks. */
  stated: string[];
  /** The same, as the site spells it. */
  printed: string[];
}

export interface SyntheticSite {
  name: string;
  design: Design;
  listing: boolean;
  /** The chance that a value of its own is right, where the spec gives a range of accuracies. */
  accuracy?: number;
  /** The site that it copies from. */
  copies?: string;
  records: SyntheticRecord[];
}

/** A prime: an affine map modulo it gives every entity of a site a different key. */
const KEYS = 2 ** 31 - 1;

function siteName(spec: Spec, index: number): string {
  return `site${String(index + 1).padStart(String(spec.sites).length, "0")}`;
}

/** Copiers come last and copy the first sites, the least accurate. Listing sites come first. */
export function generateSite(spec: Spec, index: number): SyntheticSite {
  const name = siteName(spec, index);
  const originals = spec.sites - spec.copiers;
  const source = index < originals ? undefined : (index - originals) % Math.ceil(Math.min(spec.copiers / 3, originals));
  const design = designSite(spec, name);
  const listing = index < spec.listings;
  const keys = new Random(spec.seed, name, "keys");
  const [scale, shift] = [2 ** 19 + keys.below(2 ** 19), keys.below(KEYS)];
  const rows = [design.heading, ...design.rows];
  const formats = new Map(
    rows.map(({ attribute, format }) => [
      attribute,
      memoised(formatsOf(spec.attributes[attribute])[format], SHARED_SPELLINGS),
    ]),
  );

  const records = entitiesOf(spec, source ?? index).map((entity, i): SyntheticRecord => {
    const own = statedValues(spec, index, entity);
    const copied = source === undefined ? own : statedValues(spec, source, entity);
    const copying = new Random(spec.seed, name, entity, "copying");
    const stated = own.map((value, a) => (!formats.has(a) ? "" : copying.chance(COPIED) ? copied[a] : value));
    const key = ((BigInt(entity) * BigInt(scale) + BigInt(shift)) % BigInt(KEYS)).toString(36).padStart(6, "0");
    return {
      entity,
      key,
      page: listing ? `list-${Math.floor(i / spec.perPage) + 1}.html` : `${key}.html`,
      record: listing ? (i % spec.perPage) + 1 : 1,
      stated,
      printed: stated.map((value, a) => (value && formats.get(a)?.(value)) ?? ""),
    };
  });
  const copies = source === undefined ? undefined : siteName(spec, source);
  return { name, design, listing, accuracy: accuracyOf(spec, index), copies, records };
}

/** Sites draw from one pool, sized so that any two share `overlap` of their entities on average. */
function entitiesOf(spec: Spec, site: number): number[] {
  const { seed, sites, pages, overlap } = spec;
  if (overlap === 0) return range(pages).map((i) => entityAt(spec, site * pages + i, sites * pages));
  const pool = Math.round(Math.min(pages / overlap, KEYS / 128));
  return new Random(seed, site, "entities").sample(pages, pool).map((place) => entityAt(spec, place, pool));
}

function accuracyOf({ accuracy, sites, copiers }: Spec, site: number): number | undefined {
  const originals = sites - copiers;
  return accuracy && accuracy[0] + ((accuracy[1] - accuracy[0]) * (site % originals)) / Math.max(originals - 1, 1);
}

const known = new WeakMap<Spec, Map<number, string[]>>();

/** An entity's true values are drawn once, and all the sites that state them share those texts. */
function knownValues(spec: Spec, entity: number): string[] {
  const byEntity = known.get(spec) ?? new Map<number, string[]>();
  const values = byEntity.get(entity) ?? trueValues(spec, entity);
  known.set(spec, byEntity.set(entity, values));
  return values;
}

/** The first attribute heads the page, so it has nulls and errors only if it asks for them itself. */
function statedValues(spec: Spec, site: number, entity: number): string[] {
  const accuracy = accuracyOf(spec, site);
  const usual = { nulls: spec.nulls, error: accuracy === undefined ? spec.error : 1 - accuracy };
  return knownValues(spec, entity).map((value, a) => {
    const attribute = spec.attributes[a];
    const random = new Random(spec.seed, site, entity, a);
    if (random.chance(attribute.nulls ?? (a === 0 ? 0 : usual.nulls))) return "";
    if (random.chance(attribute.error ?? (a === 0 ? 0 : usual.error))) return falseValue(attribute, value, random);
    return noisyValue(attribute, value, attribute.noise ?? spec.noise, random);
  });
}
