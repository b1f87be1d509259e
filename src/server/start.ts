// What the first screen needs.
import { existsSync, readdirSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../commands/run.ts";
import { addressesIn } from "./addresses.ts";
import { claimFolder } from "./new-folder.ts";
import { absolutePath, confine, confineInput, isFolder, shortPath } from "./places.ts";
import type { Context } from "./protocol.ts";
import type { Source } from "./repair/session.ts";
import { MAX_LISTED } from "./tuning.ts";

export interface Surroundings {
  home: string;
  /** Output folders in the home folder, or one below it. */
  outputs: string[];
  /** Names for a new output folder that are not taken. */
  freeNames: { run: string; repair: string };
  /** The bundled table to repair. */
  example: Omit<Source, "opened">;
}

/** The names in a folder; none if it cannot or may not be read. */
function namesIn(folder: string, { places }: Context): string[] {
  try {
    const names = readdirSync(confine(places, folder)).filter(
      (name) => !name.startsWith(".") && name !== "node_modules",
    );
    return names.sort();
  } catch {
    return [];
  }
}

export function surroundings(_: object, context: Context): Surroundings {
  const { home } = context.places;
  const below = (folder: string): string[] =>
    namesIn(folder, context)
      .slice(0, MAX_LISTED)
      .map((name) => join(folder, name));
  const near = below(home).flatMap((folder) => [folder, ...below(folder)]);
  const outputs = near.filter((folder) => existsSync(join(folder, "provenance.csv")));
  const free = (stem: string): string => {
    let name = stem;
    for (let n = 2; existsSync(join(home, name)); n++) name = `${stem}-${n}`;
    return name;
  };
  const freeNames = { run: free("out"), repair: free("repaired") };
  const inExample = (name: string): string => join(context.places.examples, "repair", name);
  const example = { wrapper: inExample("wrapper.json"), pages: inExample("pages"), schema: inExample("schema.json") };
  return { home, example, outputs: outputs.map((folder) => shortPath(context.places, folder)), freeNames };
}

export function completePath({ typed }: { typed: string }, context: Context): string[] {
  const folder = typed.slice(0, Math.max(typed.lastIndexOf("/"), typed.lastIndexOf("\\")) + 1);
  const paths = namesIn(folder, context).map((name) => folder + name);
  const matching = paths.filter((path) => path.startsWith(typed)).slice(0, MAX_LISTED);
  return matching.map((path) => (isFolder(absolutePath(context.places, path)) ? `${path}/` : path));
}

/** Pages as a form gives them. */
export interface TypedPages {
  /** A folder or an archive. */
  pages?: string;
  /** As they were pasted. */
  urls?: string;
  maxPages?: number;
}

export function inputsOf({ pages, urls = "" }: TypedPages, { places }: Context): string[] {
  return [...(pages ? [confineInput(places, pages)] : []), ...addressesIn(urls)];
}

export interface NewRun extends TypedPages {
  out: string;
  /** As `--columns` takes them. */
  columns?: string;
  replace?: boolean;
}

export async function startRun(given: NewRun, context: Context): Promise<{ opens: string }> {
  const folder = claimFolder(context.places, given, "run");
  const options = { inputs: inputsOf(given, context), maxPages: given.maxPages, columns: given.columns || undefined };
  await run({ ...options, ...folder, ...context.monitor });
  return { opens: folder.out };
}

export async function startExampleRun(_: object, context: Context): Promise<{ opens: string }> {
  const out = join(await mkdtemp(join(context.places.scratch, "example-")), "shops");
  return startRun({ pages: join(context.places.examples, "shops"), out }, context);
}
