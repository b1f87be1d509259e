import { parse, resolve } from "node:path";
import { byText } from "../collections.ts";
import { InputError } from "../errors.ts";
import { type IntegrationOptions, integrate } from "../integrate.ts";
import { type LocaleOptions, readLocales } from "../match/locale.ts";
import type { Site } from "../model.ts";
import { keepingWarnings } from "../monitor.ts";
import { checkFolder } from "../output/folder.ts";
import type { OutputOptions } from "../output/model.ts";
import { writeResults } from "../output/results.ts";
import type { Summary } from "../output/summary.ts";
import { readOverrides } from "../overrides/file.ts";
import { readTable, type TableOptions } from "../tables/read.ts";
import { tableSite } from "../tables/site.ts";

export interface FuseOptions extends IntegrationOptions, TableOptions, LocaleOptions, OutputOptions {
  /** CSV, TSV, xlsx or JSON Lines files. Each is a site, named by its stem. */
  tables: string[];
  out: string;
  /** A JSON file of decisions that outrank what is found: see docs/overrides.md. */
  overrides?: string;
}

/**
 * Matches, links and fuses tables that already exist.
 *
 * @example
 * const { entities } = await fuse({ tables: ["north.csv", "south.xlsx"], out: "out" });
 */
export async function fuse(given: FuseOptions): Promise<Summary> {
  const { options, warnings } = keepingWarnings(given);
  const { out, onProgress, onWarning, signal } = options;
  const paths = pathsBySite(options.tables);
  await checkFolder(out);
  const overrides = readOverrides(options.overrides);
  const withLocales = readLocales(options);

  const sites: Site[] = [];
  for (const [done, [name, path]] of paths.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage: "reading tables", done, total: paths.length });
    const table = await readTable(path, options);
    if (table.rows.length > 0) sites.push(tableSite(name, table));
    else onWarning?.(`${path}: skipped, as it has no rows below its header`);
  }
  if (sites.length === 0) throw new InputError("no table has any rows");

  onProgress?.({ stage: "matching and linking", done: 0 });
  const integration = integrate(withLocales(sites), { ...options, overrides });
  for (const warning of integration.warnings) onWarning?.(warning);
  return writeResults(out, { integration, warnings, origin: { command: "fuse", options: given } }, options);
}

/** In order of name, so that the order of the arguments changes nothing. */
function pathsBySite(tables: string[]): [name: string, path: string][] {
  if (tables.length === 0) throw new InputError("no tables were given");
  const paths = new Map<string, string>();
  for (const path of tables) {
    const { name } = parse(path);
    const earlier = paths.get(name) ?? path;
    if (resolve(earlier) !== resolve(path)) {
      throw new InputError(`${earlier} and ${path} would both be the site "${name}"; rename one of them`);
    }
    paths.set(name, path);
  }
  return [...paths].sort(([a], [b]) => byText(a, b));
}
