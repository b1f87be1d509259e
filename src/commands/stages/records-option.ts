// The option `records`, which may be given for all the sites or for some of them.
import { InputError } from "../../core/errors.ts";
import type { LearnOptions } from "../../learn/draft.ts";

type PerPage = NonNullable<LearnOptions["records"]>;

/** One choice for all the sites, or one for each site that is named. The name "*" stands for the others. */
export type RecordsOption = PerPage | Readonly<Record<string, PerPage>>;

export function recordsFor(site: string, option: RecordsOption | undefined): PerPage | undefined {
  const given = bySite(option);
  return given.get(site) ?? given.get("*");
}

export function checkRecords(option: RecordsOption | undefined, sites: string[]): void {
  for (const [site, choice] of bySite(option)) {
    if (choice !== "one" && choice !== "many") throw new InputError(`--records must be one or many, not ${choice}`);
    if (site !== "*" && !sites.includes(site))
      throw new InputError(`--records names the site ${site}, but the sites are ${sites.slice(0, 20).join(", ")}`);
  }
}

function bySite(option: RecordsOption = {}): Map<string, PerPage> {
  return new Map(typeof option === "string" ? [["*", option]] : Object.entries(option));
}
