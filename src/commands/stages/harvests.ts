// What is said of the pages and sites that gave nothing.
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { counted } from "../../core/text.ts";
import type { Results } from "../../io/output/model.ts";
import type { Harvest } from "../../learn/harvest.ts";

/** Unreadable pages of one site that get a warning each. The report lists them all. */
const PAGES_NAMED = 10;

const NEEDED = "sitefuse needs at least two pages of one template, with different content";

export function warnOfUnreadable(harvests: Harvest[], { onWarning }: Monitor): void {
  for (const { site, unreadable, failure } of harvests) {
    for (const { page, reason } of unreadable.slice(0, PAGES_NAMED)) {
      onWarning?.(`${site.name}: skipped ${page}: ${reason}`);
    }
    const more = unreadable.length - PAGES_NAMED;
    if (more > 0) onWarning?.(`${site.name}: skipped ${counted(more, "more unreadable page")}`);
    if (failure) onWarning?.(`${site.name}: the site failed: ${failure}`);
  }
  if (!harvests.every(({ failure }) => failure)) return;
  const faulty = harvests.find(({ unreadable }) => unreadable.length === 0);
  if (faulty) throw new Error(`${faulty.site.name}: ${faulty.failure}`);
  const [{ page, reason }] = harvests[0].unreadable;
  throw new InputError(`no page could be read; ${page}: ${reason}`);
}

export function withRecords(harvests: Harvest[], { onWarning }: Monitor): Harvest[] {
  const empty = harvests.filter(({ site }) => site.records.length === 0);
  if (empty.length === harvests.length)
    throw new InputError(`no records in ${empty.map(({ site }) => site.name).join(", ")}: ${NEEDED}`);
  for (const { site, failure } of empty)
    if (!failure) onWarning?.(`${site.name}: no records, so the site is left out: ${NEEDED}`);
  return harvests.filter(({ site }) => site.records.length > 0);
}

/** What the output folder holds of the harvests, besides their records. */
export function leftovers(harvests: Harvest[]): Pick<Results, "strays" | "lists" | "failedSites"> {
  return {
    strays: harvests.flatMap(({ strays }) => strays),
    lists: harvests.flatMap(({ lists }) => lists),
    failedSites: harvests.flatMap(({ site, failure }) => (failure ? site.name : [])),
  };
}
