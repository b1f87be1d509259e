// What is done with a repair that the user is content with.
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { repairedTable, repairFiles } from "../../commands/repair/output.ts";
import { InputError } from "../../core/errors.ts";
import { checkNewTable, commitTable } from "../../io/database/database.ts";
import { withFolder } from "../../io/output/folder.ts";
import { shellWords } from "../command-line.ts";
import { claimFolder } from "../new-folder.ts";
import { shortPath } from "../places.ts";
import type { Context } from "../protocol.ts";
import { confineAddress, type RepairSettings, repairOf, type Source, tableOf } from "./session.ts";

export interface Saved {
  folder: string;
  files: string[];
  /** Gives the same files. */
  command: string;
}

/** Writes what `sitefuse repair` would. Without `out`, it is only for downloading. */
export async function saveRepair(
  { out, replace, ...settings }: RepairSettings & { out?: string; replace?: boolean },
  context: Context,
): Promise<Saved> {
  const { places, monitor } = context;
  const target = claimFolder(
    places,
    { out: out ?? (await mkdtemp(join(places.scratch, "repair-"))), replace },
    "repair",
  );
  const input = await tableOf(settings.source, context);
  const files = repairFiles(input, settings.schema, await repairOf(settings, context), settings);
  // The command needs the wrapper as it was, which may have been learned or uploaded. As the user's file, it stays.
  const original = Object.keys(files).flatMap((name) => (name.startsWith("wrapper.") ? `original-${name}` : []));
  for (const name of original) files[name] = input.wrapper?.text ?? "";
  await withFolder({ ...monitor, ...target }, { job: "repair" }, (folder) => folder.write(files, { edited: original }));
  const at = (file: string): string => shortPath(places, join(target.out, file));
  const flags = [
    ...original.flatMap((name) => ["--wrapper", at(name)]),
    ...["--schema", at("schema.json"), "--expressions", at("repairs.json")],
    ...(settings.columns?.flatMap((column) => ["--column", column]) ?? []),
  ];
  return {
    folder: target.out,
    files: Object.keys(files),
    command: shellWords(["sitefuse", "repair", at("original.csv"), ...flags, "-o", at(".")]),
  };
}

export async function commitRepair(
  { table, ...settings }: RepairSettings & { table: string },
  context: Context,
): Promise<void> {
  const address = confineAddress(context.places, settings.source.input ?? "");
  await checkNewTable(address, table);
  const input = await tableOf(settings.source, context);
  await commitTable(address, table, repairedTable(input, await repairOf(settings, context), settings));
}

/** The same pages and schema, with the repaired wrapper. It is run here, so that a failure leaves the screen as it is. */
export async function repairedSource(settings: RepairSettings, context: Context): Promise<Source> {
  const { folder, files } = await saveRepair(settings, context);
  const wrapper = files.find((file) => file.startsWith("wrapper."));
  if (!wrapper) throw new InputError("This table has no wrapper.");
  const { pages, maxPages } = settings.source;
  const source = { pages, maxPages, wrapper: join(folder, wrapper), schema: settings.schema, opened: Date.now() };
  await tableOf(source, context);
  return source;
}
