import { join } from "node:path";
import { groupBy, spread } from "../../core/collections.ts";
import { rowsOf } from "../../io/output/past/rows.ts";
import { inScreenWords } from "../messages.ts";
import type { Context } from "../protocol.ts";
import { MAX_LISTED } from "../tuning.ts";
import { openRun } from "./store.ts";

export interface StrayKind {
  site: string;
  /** Empty for pages that could not be read. */
  kind: string;
  reason: string;
  count: number;
  /** Some or all of them. */
  pages: string[];
}

export function readStrays(out: string): [site: string, page: string, reason: string, kind: string][] {
  const rows = rowsOf(join(out, "strays.csv"), ["_site", "_page", "reason", "kind"]);
  return Array.from(rows, ([site, page, reason, kind]) => [site, page, reason, kind]);
}

/** The pages that were set aside, the largest kind first. */
export async function strayKinds({ out }: { out: string }, { places }: Context): Promise<StrayKind[]> {
  const strays = readStrays((await openRun(places, out)).out);
  const kinds = [...groupBy(strays, ([site, , reason, kind]) => `${site}\n${kind || reason}`).values()];
  return kinds
    .sort((a, b) => b.length - a.length)
    .map((own) => {
      const [[site, , reason, kind]] = own;
      const pages = spread(own, MAX_LISTED).map(([, page]) => page);
      return { site, kind, reason: inScreenWords(reason, places), count: own.length, pages };
    });
}
