import { existsSync, lstatSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { chmod, mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { claimName } from "../../core/text.ts";
import { CACHE, MANIFEST, ownFiles, printManifest, staysInside } from "./manifest.ts";
import { finishSwap, isFolder, planSwap, removeIfEmpty, type Swap } from "./swap.ts";

/** A file's text, bytes or lines, or a function that writes it to the path given. */
export type Content = string | Uint8Array | Iterable<string> | ((path: string) => Promise<void>);

/** By path inside the folder, with `/` between names. */
export type Files = Record<string, Content>;

const CHUNK_CHARS = 1 << 18;
/** What may lie in a folder that has never been written, without making it somebody else's. */
const HARMLESS = new Set([CACHE, ".DS_Store", "Thumbs.db", "lost+found"]);

/** Throws unless `out` is free, empty or an earlier output of ours. Call it before long work starts. */
export async function checkFolder(out: string): Promise<void> {
  if (typeof out !== "string" || out === "") throw new InputError('"out" must name the folder for the results');
  claimFolder(out);
}

/** Writes all of the files or none. The cache, and files that a user put into the folder, are kept. */
export async function writeFolder(out: string, files: Files, monitor: Monitor = {}): Promise<void> {
  const swap = claimFolder(out);
  const names = Object.keys(files);
  let staging: string | undefined;
  try {
    await mkdir(swap.work, { recursive: true });
    staging = await mkdtemp(join(swap.work, `writing-${process.pid}-`));
    await chmod(staging, statSync(existsSync(swap.out) ? swap.out : swap.work).mode);
    for (const [done, name] of names.entries()) {
      if (!staysInside(name)) throw new Error(`the name "${name}" leads out of the folder`);
      monitor.onProgress?.({ stage: "writing files", done, total: names.length });
      await writeContent(join(staging, name), files[name]);
      monitor.signal?.throwIfAborted();
    }
    await writeFile(join(staging, MANIFEST), printManifest(names));
  } catch (error) {
    if (staging) rmSync(staging, { recursive: true, force: true });
    removeIfEmpty(swap.work);
    monitor.signal?.throwIfAborted();
    throw new Error(`could not write ${out}, so it was left as it was: ${messageOf(error)}`, { cause: error });
  }
  setAsideNamesakes(swap.out, names, monitor);
  renameSync(staging, swap.ready);
  finishSwap(swap);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function claimFolder(out: string): Swap {
  if (out === "") throw new InputError("the name of the output folder is empty");
  let nearest = resolve(out);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new InputError(`cannot write the folder ${out}: ${nearest} is a file`);

  const swap = planSwap(existsSync(out) ? realpathSync(out) : resolve(out));
  removeAbandoned(swap.work);
  const isOurs = !existsSync(out) || ownFiles(out) || readdirSync(out).every((name) => HARMLESS.has(name));
  if (!isOurs) throw new InputError(`${out} holds files that sitefuse did not write; give -o a new or empty folder`);
  finishSwap(swap);
  return swap;
}

/** Removes what killed processes had begun to write. */
function removeAbandoned(work: string): void {
  for (const name of isFolder(work) ? readdirSync(work) : []) {
    const pid = /^writing-(\d+)-/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(work, name), { recursive: true, force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Renames a user's file that has the name of a file or folder that is about to be written. */
function setAsideNamesakes(out: string, names: string[], { onWarning }: Monitor): void {
  const ours = new Set(ownFiles(out));
  const exists = (name: string): boolean => lstatSync(join(out, name), { throwIfNoEntry: false }) !== undefined;
  const setAside = (name: string): void => {
    const taken = new Set<string>();
    let backup = claimName(`${name}.bak`, taken);
    while (exists(backup)) backup = claimName(`${name}.bak`, taken);
    renameSync(join(out, name), join(out, backup));
    onWarning?.(`${name} in the output folder was not written by sitefuse, and is kept as ${backup}`);
  };
  for (const name of names) {
    const parts = name.split("/");
    const parents = parts.slice(1).map((_, depth) => parts.slice(0, depth + 1).join("/"));
    for (const parent of parents) if (exists(parent) && !isFolder(join(out, parent))) setAside(parent);
    if (exists(name) && (!ours.has(name) || isFolder(join(out, name)))) setAside(name);
  }
}

async function writeContent(path: string, content: Content): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (typeof content === "function") await content(path);
  else await writeFile(path, typeof content === "string" || content instanceof Uint8Array ? content : chunks(content));
}

function* chunks(lines: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const line of lines) {
    chunk += line;
    if (chunk.length < CHUNK_CHARS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
