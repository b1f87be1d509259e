// Brings a folder in line with its corrections.
import { extract } from "../../commands/extract.ts";
import { fuse } from "../../commands/fuse.ts";
import { run as runPages } from "../../commands/run.ts";
import { update } from "../../commands/update.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { CsvOptions } from "../../io/output/csv.ts";
import { driftFile } from "../../io/output/drift.ts";
import { readManifest, writeManifest } from "../../io/output/manifest.ts";
import { changeTable, csvOf } from "../../io/output/results.ts";
import { readChanges } from "../run/changes.ts";
import { readDrift } from "../run/drift.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Run } from "../run/store.ts";
import { amend } from "./amend.ts";
import { rewrite } from "./history.ts";

/**
 * By the folder's own command, so that the command line gives the same files. Where that would bring in more than the
 * correction, as its pages have changed or gone, from the folder's records. `restore` puts the folder back.
 */
export async function applyOverrides(
  run: Run,
  recipe: Recipe,
  monitor: Monitor,
  restore: () => Promise<void>,
): Promise<void> {
  if (recipe.isRepeatable) {
    const records = recordDigests(run.out);
    const warnings: string[] = [];
    await rerun(run, recipe, { ...monitor, onWarning: (warning) => warnings.push(warning) });
    // The first release kept no digests.
    if (records === undefined || records === recordDigests(run.out)) {
      for (const warning of warnings) monitor.onWarning?.(warning);
      return;
    }
    await restore();
  }
  if (recipe.command === "fuse")
    throw new InputError("The tables have changed or gone since they were fused. Fuse them again, and then correct.");
  await amend(run.out, recipe.options, monitor);
  keepOrigin(run, { amended: true });
}

function recordDigests(out: string): string | undefined {
  const own = [...(readManifest(out)?.files ?? [])].filter(([name]) => name.startsWith("sites/"));
  return own.every(([, digest]) => digest) ? own.sort().join() : undefined;
}

/** Reads the pages again. `changes` are options that hold from now on. */
export async function rerun(
  run: Run,
  recipe: Recipe,
  monitor: Monitor,
  changes: Recipe["options"] = {},
): Promise<void> {
  if (recipe.unreachable) throw new InputError(`This needs the pages. ${recipe.unreachable}`);
  const options = { ...recipe.options, ...changes, ...monitor, out: run.out };
  const restoreNews = recipe.isSelfMade ? await keepNews(run.out, options) : undefined;
  if (recipe.command === "fuse") await fuse({ tables: [], ...options });
  else if (recipe.command === "run") await runPages(options);
  else if (recipe.command === "update") await update({ ...options, recrawl: false });
  else await extract({ ...options, from: options.from ?? run.out });
  await restoreNews?.();
  keepOrigin(run, { ...changes, amended: undefined });
}

/**
 * A command that builds on the folder finds, the second time, that nothing has changed and nothing needs healing.
 * The function returned puts back what it found the first time.
 */
async function keepNews(out: string, options: CsvOptions): Promise<() => Promise<void>> {
  const [changes = [], drift = []] = [readChanges(out), await readDrift(out)];
  return async () => {
    const now = (await readDrift(out)) ?? [];
    const healed = drift.filter(
      ({ site, field, outcome }) =>
        outcome === "healed" && !now.some((own) => own.site === site && own.field === field),
    );
    const feed = changeTable([...changes, ...(readChanges(out) ?? [])]);
    await rewrite(out, out, { "changes.csv": csvOf(feed, options), ...driftFile([...healed, ...now]) });
  };
}

/** The command was given absolute paths, and archives for URLs. The folder has to remember what the user gave. */
function keepOrigin({ out, origin }: Run, changes: Recipe["options"]): void {
  const manifest = readManifest(out);
  if (!manifest || !origin) return;
  const ofCrawl = origin.urls ? origin.warnings.filter((warning) => warning.includes("://")) : [];
  const warnings = [...new Set([...ofCrawl, ...(manifest.origin?.warnings ?? [])])];
  const options = { ...origin.options, ...changes };
  writeManifest(out, { ...manifest, origin: { ...origin, options, warnings } });
}
