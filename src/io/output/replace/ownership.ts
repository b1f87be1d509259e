// The one place that decides what may be replaced: a file that is as sitefuse wrote it, by the same job.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  renameSync,
  type Stats,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../../../core/errors.ts";
import type { Monitor } from "../../../core/monitor.ts";
import { CACHE, CORRECTIONS, type Job, MANIFEST, type Manifest, readManifest } from "../manifest.ts";
import { isFolder, WORK_INSIDE } from "./swap.ts";

export interface ForceOption {
  /** Replaces files that you edited, and the results of another command. */
  force?: boolean;
}

/** What a command wants a folder for. */
export interface Purpose {
  job: Job;
  /** Other jobs whose results it builds on. */
  continues?: Job[];
  /** The files that it reads and would not write again as they are. */
  inputs?: (string | undefined)[];
}

/** What may lie in a folder that has never been written, without making it somebody else's. */
const HARMLESS = new Set([CACHE, WORK_INSIDE, ...CORRECTIONS, ".DS_Store", "Thumbs.db", "lost+found"]);
/** Where the files of a folder of version 1 go, as nothing shows whether they were edited. */
const UPGRADE_BACKUP = "before-upgrade";
/** Files that were written or copied together differ in age by less than this. */
const SAME_MOMENT_MS = 5;
const BUFFER = Buffer.allocUnsafe(1 << 16);

export function digestOfFile(path: string): string {
  const [hash, file] = [createHash("sha256"), openSync(path, "r")];
  try {
    for (let size = readSync(file, BUFFER); size > 0; size = readSync(file, BUFFER))
      hash.update(BUFFER.subarray(0, size));
    return hash.digest("hex");
  } finally {
    closeSync(file);
  }
}

/** A second name for a file that is never changed, or a copy where the file system has no hard links. */
export function shareFile(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
  }
}

/** Which of a folder's files are sitefuse's, and which the user's. */
export class Ownership {
  readonly path: string;
  readonly manifest: Manifest | undefined;
  readonly #digests = new Map<string, string>();
  #writtenAt: number | undefined;

  constructor(path: string) {
    this.path = path;
    this.manifest = readManifest(path);
  }

  /** Throws unless the folder may be written for this purpose. `shown` is its name as the user gave it. */
  check(shown: string, { job, continues = [], inputs = [] }: Purpose): void {
    const { path, manifest } = this;
    if (job === "update" && !(manifest && [job, ...continues].includes(manifest.job)))
      throw new InputError(`${shown} is not the output of run, extract or update; make it with sitefuse run`);
    if (!manifest) {
      if (!existsSync(path) || readdirSync(path).every((name) => HARMLESS.has(name))) return;
      throw new InputError(`${shown} holds files that sitefuse did not write; give -o a new or empty folder`);
    }
    if (manifest.job !== job && !continues.includes(manifest.job)) {
      const adds = (job === "run" || job === "extract") && ["run", "extract", "update"].includes(manifest.job);
      throw new InputError(
        `${shown} holds the results of ${manifest.job}, which ${job} would replace; ` +
          `${adds ? "add to them with sitefuse update, " : ""}give -o another folder, or add --force`,
      );
    }
    const isOwn = (name: string): boolean => manifest.files.has(name) || name.startsWith("wrappers/");
    const own = inputs.find(
      (input) => input && existsSync(input) && isOwn(relative(path, realpathSync(input)).replaceAll(sep, "/")),
    );
    if (own) throw new InputError(`${own} is an input, and would be replaced; give -o another folder, or add --force`);
  }

  /** Whether there is a file of this name that the user has changed, or put there. */
  isEdited(name: string): boolean {
    const [stats, written] = [this.#stats(name), this.manifest?.files.get(name)];
    if (!stats) return false;
    if (written === undefined || !stats.isFile()) return true;
    if (written !== null) return this.#digest(name, stats) !== written;
    return this.manifest?.version === 1 && stats.mtimeMs > this.#lastWritten() + SAME_MOMENT_MS;
  }

  /**
   * Sees to it that nothing of the user's is lost when `staging` takes the folder's place.
   * `fresh` has the digest of each new file, and `staying` names files that are to remain as they are.
   */
  keepUsersFiles(staging: string, fresh: Map<string, string>, staying: string[], options: ForceOption & Monitor): void {
    const { path, manifest } = this;
    const backups = this.#freeName(UPGRADE_BACKUP);
    const keep = (name: string, as: string): void => shareFile(join(path, name), join(staging, as));
    for (const name of new Set([...fresh.keys(), ...(manifest?.files.keys() ?? [])])) {
      if (fresh.has(name)) this.#clearWayFor(name, options);
      const stats = this.#stats(name);
      if (!stats || stats.isDirectory() || name.startsWith(`${CACHE}/`)) continue;
      const edited = this.isEdited(name);
      if (!fresh.has(name) && (edited || staying.includes(name))) keep(name, name);
      else if (options.force || !(edited || manifest?.version === 1)) continue;
      else if (this.#digest(name, stats) === fresh.get(name)) continue;
      else keep(name, edited ? this.#backupName(name, options) : `${backups}/${name}`);
    }
    if (existsSync(join(staging, backups)))
      options.onWarning?.(`the folder's format did not record edits, so the files replaced are kept in ${backups}/`);
  }

  /** Renames what is of the wrong kind for a new file: a folder or a link in its place, or a file in its folder's. */
  #clearWayFor(name: string, monitor: Monitor): void {
    const parts = name.split("/");
    for (let depth = 1; depth <= parts.length; depth++) {
      const part = parts.slice(0, depth).join("/");
      const stats = this.#stats(part);
      if (!stats) return;
      if (part === name ? !stats.isFile() : !isFolder(join(this.path, part)))
        renameSync(join(this.path, part), join(this.path, this.#backupName(part, monitor)));
    }
  }

  #backupName(name: string, { onWarning }: Monitor): string {
    const backup = this.#freeName(`${name}.bak`);
    onWarning?.(`${name} in the output folder is not as sitefuse wrote it, and is kept as ${backup}`);
    return backup;
  }

  #freeName(name: string): string {
    let free = name;
    for (let n = 2; this.#stats(free); n++) free = `${name}_${n}`;
    return free;
  }

  #stats(name: string): Stats | undefined {
    const path = join(this.path, name);
    return existsSync(dirname(path) + sep) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  }

  #digest(name: string, { ino, size, ctimeMs }: Stats): string {
    const key = `${name} ${ino} ${size} ${ctimeMs}`;
    const digest = this.#digests.get(key) ?? digestOfFile(join(this.path, name));
    this.#digests.set(key, digest);
    return digest;
  }

  /** By files that nobody edits. The manifest alone would not do, as a copy of the folder may get it first. */
  #lastWritten(): number {
    this.#writtenAt ??= Math.max(...[MANIFEST, "report.html"].map((name) => this.#stats(name)?.mtimeMs ?? 0));
    return this.#writtenAt;
  }
}
