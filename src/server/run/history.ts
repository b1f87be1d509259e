// Undo and redo. A step is a whole earlier output, kept in the cache; files are replaced, never changed, so links do.
import { randomUUID } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, link, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { writeFolder } from "../../io/output/folder.ts";
import { CACHE, MANIFEST, ownFiles } from "../../io/output/manifest.ts";
import { UNDO_STEPS } from "../tuning.ts";
import { stampOf } from "./store.ts";

export interface Step {
  label: string;
  /** The folder that holds the output to go back to. */
  copy: string;
  /** The overrides file's text at that time, if there was one. */
  overrides?: string;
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

export function copyPath(out: string, copy: string): string {
  if (!/^[\da-f-]+$/.test(copy)) throw new InputError("The history in the cache is damaged.");
  return join(out, FOLDER, copy);
}

/** Keeps an output as it is in the cache of `out`, and returns the copy's name. */
export async function keepCopy(out: string, folder = out): Promise<string> {
  const copy = randomUUID();
  for (const file of [MANIFEST, ...(ownFiles(folder) ?? [])]) {
    if (existsSync(join(folder, file))) await share(join(folder, file), join(copyPath(out, copy), file));
  }
  return copy;
}

export async function restoreCopy(out: string, copy: string): Promise<void> {
  const folder = copyPath(out, copy);
  const files = ownFiles(folder)?.filter((file) => existsSync(join(folder, file)));
  if (!files) throw new InputError("The earlier output is no longer in the cache.");
  await writeFolder(
    out,
    Object.fromEntries(files.map((file) => [file, (path: string) => share(join(folder, file), path)])),
  );
}

async function share(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await link(from, to).catch(() => copyFile(from, to, constants.COPYFILE_FICLONE));
}
