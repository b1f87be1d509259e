// An output folder: held by one command at a time, and written whole or not at all.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { chmod, mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { CORRECTIONS, type Job, staysInside, writeManifest } from "./manifest.ts";
import type { Origin } from "./origin.ts";
import { type Lock, lock } from "./replace/lock.ts";
import { digestOfFile, type ForceOption, Ownership, type Purpose } from "./replace/ownership.ts";
import { finishSwap, isHalfSwapped, planSwap, removeIfEmpty, type Swap, swapIn } from "./replace/swap.ts";

/** A file's text or bytes, whole or in parts, or a function that writes it to the path given. */
export type FileContent = string | Uint8Array | Iterable<string | Uint8Array> | ((path: string) => Promise<void>);

/** By path inside the folder, with `/` between names. */
export type Files = Record<string, FileContent>;

export interface FolderOptions extends ForceOption, Monitor {
  out: string;
}

export interface WriteOptions {
  /** Files that hold the user's edits. They stay the user's, whether they are written anew or not. */
  edited?: string[];
  /** Files that go on growing after they are written. */
  logs?: string[];
  origin?: Origin;
  /** The last step, after which the files are put in place. If it fails, the folder stays as it was. */
  beforeSwap?: () => Promise<void>;
}

const CHUNK_CHARS = 1 << 18;
const STAGING = "writing-";

export class OutputFolder extends Ownership {
  /** As the user gave it. */
  readonly name: string;
  /** The job that the folder is marked with when it is written. */
  job: Job;
  readonly #swap: Swap;
  readonly #lock: Lock;
  readonly #options: FolderOptions;

  constructor(swap: Swap, held: Lock, job: Job, options: FolderOptions) {
    super(swap.out);
    this.name = options.out;
    this.job = job;
    this.#swap = swap;
    this.#lock = held;
    this.#options = options;
  }

  /** The path of a file that the user has edited and that goes on applying, as it does unless `--force` is given. */
  correction(name: string): string | undefined {
    return !this.#options.force && this.isEdited(name) ? join(this.name, name) : undefined;
  }

  /** Writes all of the files or none. The cache, and whatever is the user's, are kept. */
  async write(files: Files, { edited = [], logs = [], origin, beforeSwap }: WriteOptions = {}): Promise<void> {
    const { signal, onProgress } = this.#options;
    const staging = await mkdtemp(join(this.#swap.work, STAGING));
    const names = Object.keys(files);
    try {
      await chmod(staging, statSync(existsSync(this.path) ? this.path : this.#swap.work).mode);
      const digests = new Map<string, string>();
      for (const [done, name] of names.entries()) {
        if (!staysInside(name)) throw new Error(`the name "${name}" leads out of the folder`);
        onProgress?.({ stage: "writing files", done, total: names.length });
        await writeContent(join(staging, name), files[name]);
        digests.set(name, digestOfFile(join(staging, name)));
        signal?.throwIfAborted();
      }
      if (!this.#lock.isHeld()) throw new Error("another command took it over while this one stood still");
      await beforeSwap?.();
      this.keepUsersFiles(staging, digests, edited, this.#options);
      const own = new Map<string, string | null>(digests);
      for (const name of [...edited, ...CORRECTIONS]) own.delete(name);
      for (const name of logs) own.set(name, null);
      writeManifest(staging, { job: this.job, origin, files: own });
    } catch (error) {
      rmSync(staging, { recursive: true, force: true });
      signal?.throwIfAborted();
      throw new Error(`could not write ${this.name}, so it was left as it was: ${messageOf(error)}`, { cause: error });
    }
    swapIn(staging, this.#swap);
  }
}

/** Lends `work` the folder, once no other command has it. Throws at once if it may not be written for this purpose. */
export async function withFolder<T>(
  options: FolderOptions,
  purpose: Purpose,
  work: (folder: OutputFolder) => Promise<T>,
): Promise<T> {
  const { out } = options;
  if (typeof out !== "string" || out === "") throw new InputError('"out" must name the folder for the results');
  let nearest = resolve(out);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new InputError(`cannot write the folder ${out}: ${nearest} is a file`);
  return holding(out, options, (swap, held) => {
    const folder = new OutputFolder(swap, held, purpose.job, options);
    if (!options.force) folder.check(out, purpose);
    return work(folder);
  });
}

export function writeFolder(options: FolderOptions, job: Job, files: Files): Promise<void> {
  return withFolder(options, { job }, (folder) => folder.write(files));
}

/** Before a folder is read: completes it, if the command that wrote it was killed while it changed places. */
export async function recoverFolder(path: string, monitor: Monitor): Promise<void> {
  if (isHalfSwapped(planSwap(path))) await holding(path, monitor, async () => {});
}

async function holding<T>(path: string, monitor: Monitor, work: (swap: Swap, held: Lock) => Promise<T>): Promise<T> {
  const swap = planSwap(path);
  const held = await lock(swap.work, path, monitor);
  try {
    for (const name of readdirSync(swap.work))
      if (name.startsWith(STAGING)) rmSync(join(swap.work, name), { recursive: true, force: true });
    finishSwap(swap);
    return await work(swap, held);
  } finally {
    held.release();
    removeIfEmpty(swap.work);
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

async function writeContent(path: string, content: FileContent): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if (typeof content === "function") await content(path);
  else await writeFile(path, typeof content === "string" || content instanceof Uint8Array ? content : chunks(content));
}

/** Lines are gathered, since each write costs far more than a line. */
function* chunks(parts: Iterable<string | Uint8Array>): Generator<string | Uint8Array> {
  let text = "";
  for (const part of parts) {
    const isText = typeof part === "string";
    if (isText) text += part;
    if (isText && text.length < CHUNK_CHARS) continue;
    yield text;
    if (!isText) yield part;
    text = "";
  }
  yield text;
}
