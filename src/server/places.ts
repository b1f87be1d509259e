// The folders that the workbench may touch.
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isUrl } from "../commands/stages/url-inputs.ts";
import { InputError } from "../core/errors.ts";

/** All real paths. */
export interface Places {
  /** What a relative path is relative to. */
  home: string;
  roots: string[];
  /** Uploads and downloads; one of the roots, and removed when the workbench stops. */
  scratch: string;
  /** The bundled examples; one of the roots. */
  examples: string;
}

function isUnder(path: string, root: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** With links followed, as far as the path exists. */
export function realPath(path: string): string {
  const parent = dirname(path);
  if (existsSync(parent) && !isFolder(parent))
    throw new InputError(`${parent} is a file, so nothing can be inside it.`);
  if (existsSync(path) || (existsSync(parent) && lstatSync(path, { throwIfNoEntry: false }))) return realpathSync(path);
  return parent === path ? path : join(realPath(parent), basename(path));
}

/** `~` is the user's home, as in a shell. */
export function absolutePath({ home }: Places, path: string): string {
  return resolve(
    home,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

/** The absolute path, if it leads to somewhere under a root. */
export function confine(places: Places, path: string): string {
  const absolute = absolutePath(places, path);
  const real = realPath(absolute);
  if (places.roots.some((root) => isUnder(real, root))) return absolute;
  throw new InputError(
    `${path} is outside the folders that the workbench was started with. Start it again with --allow and that folder.`,
  );
}

/** The same for something that will be read whole: no link inside it may lead out either. */
export function confineTree(places: Places, path: string): string {
  const top = confine(places, path);
  const folders = new Set(isFolder(top) ? [realpathSync(top)] : []);
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const inner = join(folder, entry.name);
      if (entry.isDirectory()) folders.add(inner);
      else if (entry.isSymbolicLink() && existsSync(inner) && isFolder(confine(places, inner)))
        folders.add(realpathSync(inner));
    }
  }
  return top;
}

/** A command's INPUT, which may be an address. */
export function confineInput(places: Places, input: string): string {
  return isUrl(input) ? input : confineTree(places, input);
}

/** A path as the user would type it. */
export function shortPath({ home }: Places, path: string): string {
  return isAbsolute(path) && isUnder(path, home) ? relative(home, path) || "." : path;
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
