// Applies the overrides to the records that a folder holds. It needs neither the pages nor the cache.
import { existsSync, readFileSync } from "node:fs";
import { overridesFor } from "../../commands/stages/corrections.ts";
import { merge } from "../../commands/update/merge.ts";
import { settingsOf } from "../../commands/update/settings.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { type Files, withFolder } from "../../io/output/folder.ts";
import { readManifest } from "../../io/output/manifest.ts";
import { EarlierFolder } from "../../io/output/past/earlier.ts";
import { readSchema } from "../../io/output/read.ts";
import { writeResults } from "../../io/output/results.ts";
import { fixedIn } from "../../io/output/schema.ts";
import { readLearned } from "../../io/output/wrappers.ts";
import { countChanges } from "../../maintain/update/feed.ts";
import { readChanges } from "../run/changes.ts";
import { readDrift } from "../run/drift.ts";
import type { Recipe } from "../run/recipe.ts";

const NO_PAGES = { known: [], revisions: new Map(), newcomers: [], given: new Map(), unread: {}, examples: [] };

/** What the last command said of its pages stays: their drift, their changes and their doubts. */
export async function amend(
  out: string,
  { ids, overrides: given }: Recipe["options"],
  monitor: Monitor,
): Promise<void> {
  const job = readManifest(out)?.job ?? "run";
  await withFolder({ ...monitor, out }, { job }, async (folder) => {
    const { wrappers } = await readLearned(out);
    const earlier = new EarlierFolder(out, await readSchema(out), wrappers, { withDrifted: true });
    const unsound = earlier.missing ?? earlier.recordFiles.find((file) => folder.isEdited(file));
    if (unsound) throw new InputError(`${earlier.at(unsound)} was edited or removed, and a correction builds on it.`);
    const settings = { ...settingsOf(folder, { ids, overrides: given }), ...monitor, schema: undefined };
    const batch = { ...NO_PAGES, wrappers, attributes: fixedIn(earlier.schema) };
    const overrides = overridesFor([out], given);
    const { comparison, integration, ...results } = await merge(earlier, wrappers, batch, {
      ...settings,
      overrides,
    });
    for (const warning of integration.warnings) monitor.onWarning?.(warning);

    const feed = readChanges(out);
    const changes = [...(feed ?? []), ...(comparison?.changes ?? [])];
    const files: Files = {};
    if (existsSync(earlier.at("repairs.json"))) files["repairs.json"] = readFileSync(earlier.at("repairs.json"));
    const edited = earlier.schema.sites.flatMap(({ name, file }) =>
      wrappers.filter(({ site }) => site === name && folder.isEdited(`wrappers/${file}.json`)),
    );
    await writeResults(
      folder,
      {
        ...results,
        integration,
        comparison: feed && comparison && { ...comparison, changes, counts: countChanges(changes) },
        drift: await readDrift(out),
        edited: new Map(edited.map((wrapper) => [wrapper.site, wrapper])),
        warnings: folder.manifest?.origin?.warnings.filter((warning) => !warning.startsWith("overrides,")),
        origin: folder.manifest?.origin,
        overrides,
        files,
      },
      { ...settings, out },
    );
  });
}
