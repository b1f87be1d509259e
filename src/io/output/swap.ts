// Puts a finished folder in place of the earlier one. Every step is a rename or a removal that can be
// repeated, so the next command completes a swap that was killed half way.
import { accessSync, constants, existsSync, lstatSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { CACHE, MANIFEST, ownFiles } from "./manifest.ts";

export interface Swap {
  out: string;
  /** Holds the folder being written, then `ready`, and `old` while they change places. */
  work: string;
  ready: string;
  /** Whether the folder itself has to stay, so that its files are replaced one by one. */
  inPlace: boolean;
}

export function planSwap(out: string): Swap {
  const inPlace = existsSync(out) && !canMove(out);
  const work = inPlace ? join(out, CACHE, "swap") : join(dirname(out), `.${basename(out)}.sitefuse`);
  return { out, work, ready: join(work, "ready"), inPlace };
}

/** The current folder, a mount point and a folder in a read-only parent cannot be renamed away. */
function canMove(out: string): boolean {
  if ((process.cwd() + sep).startsWith(out + sep)) return false;
  try {
    accessSync(dirname(out), constants.W_OK);
    return lstatSync(out).dev === lstatSync(dirname(out)).dev;
  } catch {
    return false;
  }
}

export function finishSwap({ out, work, ready, inPlace }: Swap): void {
  const old = join(work, "old");
  if (existsSync(ready) && inPlace) replaceFiles(ready, out);
  else if (existsSync(ready)) {
    if (existsSync(out)) renameSync(out, old);
    renameSync(ready, out);
  }
  if (existsSync(old)) {
    removeFiles(old, ownFiles(old) ?? []);
    rmSync(join(old, MANIFEST), { force: true });
    moveInto(old, out);
  }
  removeIfEmpty(work);
}

function replaceFiles(ready: string, out: string): void {
  const fresh = ownFiles(ready);
  if (fresh) {
    const kept = new Set(fresh);
    const stale = (ownFiles(out) ?? []).filter((file) => !kept.has(file));
    removeFiles(out, stale);
    renameSync(join(ready, MANIFEST), join(out, MANIFEST));
  }
  moveInto(ready, out);
}

function removeFiles(folder: string, files: string[]): void {
  // A link that a user put in place of one of our folders leads to files that are not ours.
  const inside = (file: string): boolean =>
    dirname(file) === "." || (isFolder(join(folder, dirname(file))) && inside(dirname(file)));
  const folders = new Set<string>();
  for (const file of files.filter(inside)) {
    if (!isFolder(join(folder, file))) rmSync(join(folder, file), { force: true });
    for (let parent = dirname(file); parent !== "."; parent = dirname(parent)) folders.add(parent);
  }
  for (const parent of [...folders].sort().reverse()) removeIfEmpty(join(folder, parent));
}

function moveInto(from: string, to: string): void {
  if (isFolder(from) && isFolder(to)) {
    for (const name of readdirSync(from)) moveInto(join(from, name), join(to, name));
    rmdirSync(from);
  } else renameSync(from, to);
}

export function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function removeIfEmpty(folder: string): void {
  if (isFolder(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}
