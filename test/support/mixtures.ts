import { KIND_OF, type MixedPage } from "../../fit/mixtures/mixture.ts";
import { DOMAINS, type Domain } from "../../fit/mixtures/subjects.ts";
import { tally } from "../../src/core/collections.ts";
import type { Schema } from "../../src/core/schema.ts";
import { snakeCase } from "../../src/core/text.ts";
import { inlineRunner } from "../../src/runtime/local.ts";
import { learnSites } from "../../src/runtime/sites/harvest.ts";

export function schemaOf(domain: Domain, subject: 0 | 1): Schema {
  const fields = DOMAINS[domain][subject].facts.map(([[label], type]) => ({ name: snakeCase(label), type }));
  return { fields: [{ name: "name", type: "text" }, ...fields] };
}

/** Learns the sites together. A page's name is its place in its site. */
export async function harvestMixtures(
  sites: MixedPage[][],
  given: { schema?: Schema; wanted?: Map<string, boolean> } = {},
) {
  const toLearn = sites.map((pages, nth) => ({
    name: `site${nth}`,
    pages: pages.map(({ html, url }, at) => ({ page: `${at}`, url, html, file: "", stamp: "" })),
    setAside: [],
    options: { rivals: false },
    wanted: given.wanted,
  }));
  const harvests = await learnSites(toLearn, await inlineRunner(), given.schema);
  return harvests.map((harvest, nth) => {
    const rows = tally(harvest.site.records.map(({ page }) => Number(page)));
    /** By kind: how many of its pages gave records. */
    const kept = Object.fromEntries(tally([...rows.keys()].map((at) => KIND_OF[sites[nth][at].sort])));
    return { ...harvest, rows, kept };
  });
}
