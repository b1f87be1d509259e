// What is said of the pages that a crawl did not get.
import { groupBy } from "../../core/collections.ts";
import type { Monitor } from "../../core/monitor.ts";
import { counted } from "../../core/text.ts";
import type { Reconciled } from "./archive/recrawl.ts";
import type { CrawledSite } from "./model.ts";

export function reportSite(
  site: string,
  { pages, missed, limited }: CrawledSite,
  listed: boolean,
  settings: Monitor & { render?: boolean },
): void {
  const warn = (message: string): void => settings.onWarning?.(`${site}: ${message}`);
  const lost = missed.filter(({ refusal }) => refusal.reason !== "time");
  for (const [cause, alike] of groupBy(lost, ({ refusal }) => refusal.message)) {
    warn(`could not get ${some(alike)}: ${cause}`);
  }
  if (limited) warn(`stopped at ${counted(pages.length, "page")}; --max-pages allows more`);
  else if (pages.length === 1 && !listed && missed.length === 0) {
    const advice = settings.render ? "" : "; if JavaScript builds the site's links, try --render";
    warn(`found no other page like ${pages[0].url}${advice}`);
  }
}

export function reportStanding({ standing, missed }: Reconciled, { onWarning }: Monitor): void {
  for (const alike of groupBy(standing, ({ copy, cause }) => `${copy.site} ${cause}`).values()) {
    const [{ copy, cause }] = alike;
    onWarning?.(`${copy.site}: kept the earlier copy of ${some(alike.map((each) => each.copy))}: ${cause}`);
  }
  for (const alike of groupBy(missed, ({ site, cause }) => `${site} ${cause}`).values())
    onWarning?.(`${alike[0].site}: could not renew ${some(alike)}: ${alike[0].cause}`);
}

function some(pages: { url: string }[]): string {
  return `${pages.length > 1 ? `${counted(pages.length, "page")}, such as ` : ""}${pages[0].url}`;
}
