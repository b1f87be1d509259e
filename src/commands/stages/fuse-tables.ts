import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Table } from "../../core/table.ts";
import { type IntegrateOptions, integrate } from "../../integrate/integrate.ts";
import { type LocaleOptions, readLocales } from "../../integrate/match/locale.ts";
import type { Integration } from "../../integrate/model.ts";
import { tableSite } from "../../io/tables/site.ts";
import type { Site } from "../../wrapper/site.ts";

/** A table as a site, unless it has no rows. */
export function asSite(name: string, table: Table, { onWarning }: Monitor): Site[] {
  if (table.rows.length > 0) return [tableSite(name, table)];
  onWarning?.(`${name}: skipped, as it has no rows below its header`);
  return [];
}

/** Matches, links and fuses the sites of tables. `fuse` and `fuseRows` share it. */
export async function fuseTables(sites: Site[], options: IntegrateOptions & LocaleOptions): Promise<Integration> {
  if (sites.length === 0) throw new InputError("no table has any rows");
  const integration = await integrate(readLocales(options)(sites), { allFields: true, ...options });
  for (const warning of integration.warnings) options.onWarning?.(warning);
  return integration;
}
