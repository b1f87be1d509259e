// What the first screen needs.
import { existsSync, readdirSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { run } from "../commands/run.ts";
import { confine, confineInput, confineTree, isFolder, shortPath } from "./places.ts";
import type { Context } from "./protocol.ts";
import type { Source } from "./repair/session.ts";
import { MAX_LISTED } from "./tuning.ts";

export interface Surroundings {
  home: string;
  /** Output folders in the home folder, or one below it. */
  outputs: string[];
  /** A name for a new output folder that is not taken. */
  freeName: string;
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
  let freeName = "out";
  for (let n = 2; existsSync(join(home, freeName)); n++) freeName = `out-${n}`;
  const inExample = (name: string): string => join(context.places.examples, "repair", name);
  const example = { wrapper: inExample("wrapper.json"), pages: inExample("pages"), schema: inExample("schema.json") };
  return { home, example, outputs: outputs.map((folder) => shortPath(context.places, folder)), freeName };
}

export function completePath({ typed }: { typed: string }, context: Context): string[] {
  const folder = typed.slice(0, Math.max(typed.lastIndexOf("/"), typed.lastIndexOf("\\")) + 1);
  const paths = namesIn(folder, context).map((name) => folder + name);
  const matching = paths.filter((path) => path.startsWith(typed)).slice(0, MAX_LISTED);
  return matching.map((path) => (isFolder(resolve(context.places.home, path)) ? `${path}/` : path));
}

/** Returns the output folder. */
export async function startRun(
  { inputs, out, maxPages }: { inputs: string[]; out: string; maxPages?: number },
  { places, monitor }: Context,
): Promise<string> {
  const folder = confineTree(places, out);
  await run({ inputs: inputs.map((input) => confineInput(places, input)), out: folder, maxPages, ...monitor });
  return folder;
}

export async function startExampleRun(_: object, context: Context): Promise<string> {
  const out = join(await mkdtemp(join(context.places.scratch, "example-")), "shops");
  return startRun({ inputs: [join(context.places.examples, "shops")], out }, context);
}
