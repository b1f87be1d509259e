// Undo and redo. A step is a whole earlier output, kept in the cache; files are replaced, never changed, so links do.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type Content, withFolder } from "../../io/output/folder.ts";
import { CACHE, MANIFEST, ownFiles } from "../../io/output/manifest.ts";
import { Ownership, shareFile } from "../../io/output/replace/ownership.ts";
import { UNDO_STEPS } from "../tuning.ts";
import { stampOf } from "./store.ts";

export interface Step {
  label: string;
  /** The folder that holds the output to go back to. */
  copy: string;
  /** The overrides file's text at that time, if there was one. */
  overrides?: string;
  /** The same for the wrapper that the step changes. */
  wrapper?: { site: string; text?: string };
}

export interface History {
  undo: Step[];
  redo: Step[];
}

const FOLDER = join(CACHE, "history");
const INDEX = "steps";

/** Empty if a command has written the folder since. */
export async function readHistory(out: string): Promise<History> {
  const saved = await readFile(join(out, FOLDER, INDEX), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return saved?.stamp === stampOf(out) ? saved : { undo: [], redo: [] };
}

export async function saveHistory(out: string, { undo, redo }: History): Promise<void> {
  const history = { stamp: stampOf(out), undo: undo.slice(-UNDO_STEPS), redo };
  await writeFile(join(out, FOLDER, INDEX), JSON.stringify(history));
  const kept = new Set([INDEX, ...[...history.undo, ...redo].map(({ copy }) => copy)]);
  for (const name of await readdir(join(out, FOLDER))) {
    if (!kept.has(name)) await rm(join(out, FOLDER, name), { recursive: true, force: true });
  }
}

function copyPath(out: string, copy: string): string {
  if (!/^[\da-f-]+$/.test(copy)) throw new InputError("The history in the cache is damaged.");
  return join(out, FOLDER, copy);
}

/** Keeps the output as it is in its cache, and returns the copy's name. */
export function keepCopy(out: string): string {
  const copy = randomUUID();
  for (const file of [MANIFEST, ...ownFiles(out)]) {
    if (existsSync(join(out, file))) shareFile(join(out, file), join(copyPath(out, copy), file));
  }
  return copy;
}

/** `corrections` puts back the user's own files, once the folder is known to be free for it. */
export async function restoreCopy(out: string, copy: string, corrections: () => Promise<void>): Promise<void> {
  const kept = new Ownership(copyPath(out, copy));
  if (!kept.manifest) throw new InputError("The earlier output is no longer in the cache.");
  const { job, origin, files } = kept.manifest;
  const names = [...files.keys()].filter((file) => existsSync(join(kept.path, file)));
  const content = (name: string): [string, Content] => [name, async (path) => shareFile(join(kept.path, name), path)];
  await withFolder({ out }, { job }, async (folder) => {
    await corrections();
    const edited = names.filter((name) => kept.isEdited(name));
    await folder.write(Object.fromEntries(names.map(content)), { origin, edited });
  });
}
