// Puts a finished folder in place of the earlier one. Every step is a rename or a removal that can be
// repeated, so the next command completes a swap that was killed half way.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { MANIFEST, ownFiles } from "../manifest.ts";

export interface Swap {
  out: string;
  /** Holds the lock and the folder being written, and then both outputs while they change places. */
  work: string;
}

/** Where the work is done inside a folder that has no room beside it. */
export const WORK_INSIDE = ".sitefuse-work";
/** A finished folder is renamed to one of these, which says how it is to be put in place. */
const WHOLE = "ready";
const FILE_BY_FILE = "ready-files";
const OLD = "old";

export function planSwap(path: string): Swap {
  const out = existsSync(path) ? realpathSync(path) : resolve(path);
  const beside = !existsSync(out) || canMove(out);
  return { out, work: beside ? join(dirname(out), `.${basename(out)}.sitefuse`) : join(out, WORK_INSIDE) };
}

/** A mount point and a folder in a read-only parent cannot be renamed away. */
function canMove(out: string): boolean {
  try {
    accessSync(dirname(out), constants.W_OK);
    return dirname(out) !== out && lstatSync(out).dev === lstatSync(dirname(out)).dev;
  } catch {
    return false;
  }
}

/** From the first rename on, the new output is the one that counts. */
export function swapIn(finished: string, swap: Swap): void {
  const stays = [process.cwd(), swap.work].some((path) => (path + sep).startsWith(swap.out + sep));
  renameSync(finished, join(swap.work, stays ? FILE_BY_FILE : WHOLE));
  finishSwap(swap);
}

export function isHalfSwapped({ work }: Swap): boolean {
  return [WHOLE, FILE_BY_FILE, OLD].some((name) => existsSync(join(work, name)));
}

export function finishSwap({ out, work }: Swap): void {
  const [whole, files, old] = [WHOLE, FILE_BY_FILE, OLD].map((name) => join(work, name));
  if (existsSync(files)) replaceFiles(files, out);
  if (existsSync(whole)) {
    // After a kill between the two renames, somebody may have made the folder again.
    if (existsSync(out)) moveInto(out, old, true);
    renameSync(whole, out);
  }
  if (existsSync(old)) {
    removeFiles(old, ownFiles(old));
    rmSync(join(old, MANIFEST), { force: true });
    moveInto(old, out, false);
  }
}

function replaceFiles(ready: string, out: string): void {
  if (existsSync(join(ready, MANIFEST))) {
    const stale = ownFiles(out).filter((file) => !existsSync(join(ready, file)));
    removeFiles(out, stale);
    renameSync(join(ready, MANIFEST), join(out, MANIFEST));
  }
  moveInto(ready, out, true);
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

/** Where both have a file, `wins` says whether the one that is moved is the one that stays. */
function moveInto(from: string, to: string, wins: boolean): void {
  if (isFolder(from) && isFolder(to)) {
    for (const name of readdirSync(from)) moveInto(join(from, name), join(to, name), wins);
    rmdirSync(from);
    return;
  }
  if (wins || !existsSync(to)) renameSync(from, to);
  // A rename between two links to one file leaves both.
  rmSync(from, { force: true });
}

export function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is gone already, or holds something.
  }
}
