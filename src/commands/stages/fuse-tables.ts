import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Table } from "../../core/table.ts";
import { type IntegrateOptions, integrate } from "../../integrate/integrate.ts";
import { type LocaleOptions, readLocales } from "../../integrate/match/locale.ts";
import type { Integration } from "../../integrate/model.ts";
import { tableSite } from "../../io/tables/site.ts";

/** Matches, links and fuses tables, each a site. `fuse` and `fuseRows` share it. */
export function fuseTables(
  tables: Map<string, Table>,
  options: IntegrateOptions & LocaleOptions & Monitor,
): Integration {
  const { onProgress, onWarning } = options;
  const sites = [...tables].flatMap(([name, table]) => {
    if (table.rows.length > 0) return tableSite(name, table);
    onWarning?.(`${name}: skipped, as it has no rows below its header`);
    return [];
  });
  if (sites.length === 0) throw new InputError("no table has any rows");
  onProgress?.({ stage: "matching and linking", done: 0 });
  const integration = integrate(readLocales(options)(sites), { allFields: true, ...options });
  for (const warning of integration.warnings) onWarning?.(warning);
  return integration;
}
