// The file that marks a folder as ours, and says which of the files in it are.
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { InputError } from "../../core/errors.ts";

export const MANIFEST = ".sitefuse";
export const CACHE = ".cache";
const HEADING = "sitefuse output folder, version 1";

export function printManifest(files: string[]): string {
  return `${[HEADING, ...files].join("\n")}\n`;
}

export function staysInside(path: string): boolean {
  return path !== "" && !isAbsolute(path) && !path.split(/[\\/]/).includes("..");
}

/** The files that the last command wrote into a folder; undefined if it is not ours. */
export function ownFiles(folder: string): string[] | undefined {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) return undefined;
  const [heading, ...files] = readFileSync(path, "utf8").split(/\r?\n/);
  if (heading !== HEADING) throw new InputError(`${path}: not a format that this version of sitefuse knows`);
  return files.filter(staysInside);
}
