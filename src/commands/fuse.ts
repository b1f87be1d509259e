import { resolve } from "node:path";
import { byText } from "../core/collections.ts";
import { InputError } from "../core/errors.ts";
import { keepingWarnings } from "../core/monitor.ts";
import type { IntegrationOptions } from "../integrate/integrate.ts";
import { type LocaleOptions, readLocales } from "../integrate/match/locale.ts";
import { checkDatabase } from "../io/database/sync/sync.ts";
import { type OutputFolder, withFolder } from "../io/output/folder.ts";
import type { OutputOptions } from "../io/output/model.ts";
import { writeResults } from "../io/output/results.ts";
import type { Summary } from "../io/output/summary.ts";
import { readTable, type TableOptions, tableName } from "../io/tables/read.ts";
import type { RunnerOptions } from "../runtime/runner.ts";
import { withWorkers } from "../runtime/workers.ts";
import type { Site } from "../wrapper/site.ts";
import { overridesFor } from "./stages/corrections.ts";
import { asSite, fuseTables } from "./stages/fuse-tables.ts";

export interface FuseOptions extends IntegrationOptions, TableOptions, LocaleOptions, RunnerOptions, OutputOptions {
  /** CSV, TSV, xlsx or JSON files, which may be compressed. Each is a site, named by its stem. */
  tables: string[];
  /** A JSON file of decisions that outrank what is found, besides the folder's `overrides.json`: see docs/reference/overrides.md. */
  overrides?: string;
}

/**
 * Matches, links and fuses tables that already exist.
 *
 * @example
 * const { entities } = await fuse({ tables: ["north.csv", "south.xlsx"], out: "out" });
 */
export function fuse(options: FuseOptions): Promise<Summary> {
  return withFolder(options, { job: "fuse", inputs: options.tables }, (folder) => fuseInto(folder, options));
}

async function fuseInto(folder: OutputFolder, given: FuseOptions): Promise<Summary> {
  const { options, warnings } = keepingWarnings(given);
  const { out, onProgress, signal } = options;
  const paths = pathsBySite(options.tables);
  const overrides = overridesFor([out], options.overrides);
  readLocales(options);
  await checkDatabase(options);

  const sites: Site[] = [];
  for (const [done, [name, path]] of paths.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage: "reading tables", done, total: paths.length });
    sites.push(...asSite(name, await readTable(path, options), options));
  }
  const integration = await withWorkers(sites, options, (workers) =>
    fuseTables(sites, { ...options, overrides, workers }),
  );
  return writeResults(folder, { integration, warnings, origin: { command: "fuse", options: given } }, options);
}

/** In order of name, so that the order of the arguments changes nothing. */
function pathsBySite(tables: string[]): [name: string, path: string][] {
  if (tables.length === 0) throw new InputError("no tables were given");
  const paths = new Map<string, string>();
  for (const path of tables) {
    const name = tableName(path);
    const earlier = paths.get(name) ?? path;
    if (resolve(earlier) !== resolve(path)) {
      throw new InputError(`${earlier} and ${path} would both be the site "${name}"; rename one of them`);
    }
    paths.set(name, path);
  }
  return [...paths].sort(([a], [b]) => byText(a, b));
}
