import { sum } from "../../core/collections.ts";
import { isDrawn } from "../../core/columns.ts";
import type { Entity } from "../model.ts";
import { FITTED_RECORDS, LEAST_FITTED_A_SITE } from "./tuning.ts";

/**
 * The entities that fusion estimates its model from: all of them, or in a large table a sample. It is stratified, so
 * that a small site is as well known as a large one, and the few entities that some sites share are not missed.
 */
export function fittedEntities(entities: Entity[], sites: number): Entity[] {
  if (sum(entities.map(({ records }) => records.length)) <= FITTED_RECORDS) return entities;
  // A site has two strata: the entities that it has alone, and those that it shares.
  const offsets = entities.map(({ records }) => (records.some(({ site }) => site !== records[0].site) ? sites : 0));
  const sizes = new Uint32Array(2 * sites);
  entities.forEach(({ records }, at) => {
    for (const { site } of records) sizes[offsets[at] + site]++;
  });
  const quota = Math.max(LEAST_FITTED_A_SITE, FITTED_RECORDS / sizes.length);
  return entities.filter(({ records }, at) =>
    records.some(({ site }) => isDrawn(at, quota / sizes[offsets[at] + site])),
  );
}
