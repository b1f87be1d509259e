// What is done with a repair that the user is content with.
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { repairedTable, repairFiles } from "../../commands/repair/output.ts";
import { InputError } from "../../core/errors.ts";
import { checkNewTable, commitTable } from "../../io/database/database.ts";
import { writeFolder } from "../../io/output/folder.ts";
import { confineTree, shortPath } from "../places.ts";
import type { Context } from "../protocol.ts";
import { shellWords } from "../run/origin.ts";
import { confineAddress, repairOf, type Settings, type Source, tableOf } from "./session.ts";

export interface Saved {
  folder: string;
  files: string[];
  /** Gives the same repaired table. */
  command: string;
}

/** Writes what `sitefuse repair` would. Without `out`, it is only for downloading. */
export async function saveRepair({ out, ...settings }: Settings & { out?: string }, context: Context): Promise<Saved> {
  const { places, monitor } = context;
  const folder = out ? confineTree(places, out) : await mkdtemp(join(places.scratch, "repair-"));
  const files = repairFiles(
    await tableOf(settings.source, context),
    settings.schema,
    await repairOf(settings, context),
    settings,
  );
  await writeFolder({ ...monitor, out: folder }, "repair", files);
  const at = (file: string): string => shortPath(places, join(folder, file));
  const columns = settings.columns?.flatMap((column) => ["--column", column]) ?? [];
  const flags = ["--schema", at("schema.json"), "--expressions", at("repairs.json"), ...columns, "-o", at(".")];
  return {
    folder,
    files: Object.keys(files),
    command: shellWords(["sitefuse", "repair", at("original.csv"), ...flags]),
  };
}

export async function commitRepair(
  { table, ...settings }: Settings & { table: string },
  context: Context,
): Promise<void> {
  const address = confineAddress(context.places, settings.source.input ?? "");
  await checkNewTable(address, table);
  const input = await tableOf(settings.source, context);
  await commitTable(address, table, repairedTable(input, await repairOf(settings, context), settings));
}

/** The same pages and schema, with the repaired wrapper. */
export async function repairedSource(settings: Settings, context: Context): Promise<Source> {
  const { folder, files } = await saveRepair(settings, context);
  const wrapper = files.find((file) => file.startsWith("wrapper."));
  if (!wrapper) throw new InputError("This table has no wrapper.");
  const { pages, maxPages } = settings.source;
  return { pages, maxPages, wrapper: join(folder, wrapper), schema: settings.schema, opened: Date.now() };
}
