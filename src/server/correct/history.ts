// Undo and redo. A step is a whole earlier output, kept in the cache; files are replaced, never changed, so links do.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { type FileContent, type Files, withFolder } from "../../io/output/folder.ts";
import { CACHE, MANIFEST, ownFiles } from "../../io/output/manifest.ts";
import { Ownership, shareFile } from "../../io/output/replace/ownership.ts";
import { confine, type Places } from "../places.ts";
import { readIfThere, stampOf } from "../run/store.ts";
import { UNDO_STEPS } from "../tuning.ts";

/** By path, the text of files that hold corrections; null for one that does not exist. */
export type Texts = Record<string, string | null>;

export interface UndoStep {
  label: string;
  /** What it did to the table. */
  outcome?: string;
  /** The folder that holds the output to go back to. */
  copy: string;
  texts: Texts;
}

export interface History {
  undo: UndoStep[];
  redo: UndoStep[];
  /** The texts to put back if the step that is under way never ends. */
  pending?: Texts;
}

const FOLDER = join(CACHE, "history");
const INDEX = "index";

/** Empty if a command has written the folder since. */
export async function readHistory(out: string): Promise<History> {
  const saved = await readFile(join(out, FOLDER, INDEX), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return saved?.stamp === stampOf(out) ? saved : { undo: [], redo: [] };
}

export async function saveHistory(out: string, { undo, redo, pending }: History): Promise<void> {
  const history = { stamp: stampOf(out), undo: undo.slice(-UNDO_STEPS), redo, pending };
  await mkdir(join(out, FOLDER), { recursive: true });
  await put(join(out, FOLDER, INDEX), JSON.stringify(history));
  if (pending) return;
  const kept = new Set([INDEX, ...[...history.undo, ...redo].map(({ copy }) => copy)]);
  for (const name of await readdir(join(out, FOLDER))) {
    if (!kept.has(name)) await rm(join(out, FOLDER, name), { recursive: true, force: true });
  }
}

/** The folder and these files as they are now, to come back to. */
export async function keepStep(out: string, label: string, paths: string[]): Promise<UndoStep> {
  const copy = randomUUID();
  for (const file of [MANIFEST, ...ownFiles(out)]) {
    if (existsSync(join(out, file))) shareFile(join(out, file), join(copyPath(out, copy), file));
  }
  const texts = await Promise.all(paths.map(async (path) => [path, (await readIfThere(path)) ?? null]));
  return { label, copy, texts: Object.fromEntries(texts) };
}

export async function putTexts(texts: Texts, places: Places): Promise<void> {
  for (const [path, text] of Object.entries(texts)) await put(confine(places, path), text);
}

/** By a rename, as the copies in the history are links to these files. */
async function put(path: string, text: string | null): Promise<void> {
  if (text === null) return rm(path, { force: true });
  await writeFile(`${path}.part`, text);
  await rename(`${path}.part`, path);
}

function copyPath(out: string, copy: string): string {
  if (!/^[\da-f-]+$/.test(copy)) throw new InputError("The history in the cache is damaged.");
  return join(out, FOLDER, copy);
}

export async function restoreStep(out: string, { copy, texts }: UndoStep, places: Places): Promise<void> {
  await rewrite(out, copyPath(out, copy), {}, () => putTexts(texts, places));
}

/** Writes `out` with the files of the output at `source`, which may be itself, and `changed` in place of some. */
export async function rewrite(out: string, source: string, changed: Files, first?: () => Promise<void>): Promise<void> {
  const kept = new Ownership(source);
  if (!kept.manifest) throw new InputError("The earlier output is no longer in the cache.");
  const { job, origin, files } = kept.manifest;
  const names = [...files.keys()].filter((file) => existsSync(join(source, file)));
  const content = (name: string): [string, FileContent] => [name, async (path) => shareFile(join(source, name), path)];
  await withFolder({ out }, { job, continues: ["run", "extract", "update"] }, async (folder) => {
    await first?.();
    const edited = names.filter((name) => kept.isEdited(name));
    await folder.write({ ...Object.fromEntries(names.map(content)), ...changed }, { origin, edited });
  });
}
