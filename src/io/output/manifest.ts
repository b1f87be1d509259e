// The file that marks a folder as ours. It says which job wrote it, and what each file was when it was written.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { checkJson, parseJson } from "../../core/json.ts";
import { type Origin, originShape } from "./origin.ts";

export const MANIFEST = ".sitefuse";
export const CACHE = ".cache";
export const EXAMPLES_FILE = "examples.csv";
export const OVERRIDES_FILE = "overrides.json";
/** The user's files that apply to every command into the folder. No command replaces or removes them. */
export const CORRECTIONS = [OVERRIDES_FILE, EXAMPLES_FILE];

const JOBS = ["run", "extract", "update", "fuse", "repair", "oxpath", "generate"] as const;
export type Job = (typeof JOBS)[number];

export interface Manifest {
  version: 1 | 2;
  job: Job;
  /** By path: the SHA-256 of what was written. It is null in version 1, and for a log that goes on growing. */
  files: Map<string, string | null>;
  origin?: Origin;
}

const heading = (version: number): string => `sitefuse output folder, version ${version}`;

const body = z.strictObject({
  job: z.enum(JOBS),
  origin: originShape.optional(),
  files: z.record(z.string(), z.string().nullable()),
});

/** Version 1 does not name its job. The first of these that one of its files fits does. */
const SIGNS: [Job, RegExp][] = [
  ["generate", /^truth\//],
  ["repair", /^repaired\.csv$/],
  ["extract", /^drift\.json$/],
  ["run", /^wrappers\//],
  ["fuse", /^entities\.csv$/],
];

export function staysInside(path: string): boolean {
  return path !== "" && !isAbsolute(path) && !path.split(/[\\/]/).includes("..");
}

/** Undefined if the folder is not ours. */
export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) return undefined;
  const [first, ...lines] = readFileSync(path, "utf8").split(/\r?\n/);
  if (first === heading(1)) return firstVersion(folder, lines.filter(staysInside));
  if (first !== heading(2)) throw new InputError(`${path}: not a format that this version of sitefuse knows`);
  const { job, origin, files } = checkJson(body, parseJson(lines.join("\n"), path), path);
  return { version: 2, job, origin, files: new Map(Object.entries(files).filter(([name]) => staysInside(name))) };
}

function firstVersion(folder: string, names: string[]): Manifest {
  const [job = "oxpath"] = SIGNS.find(([, sign]) => names.some((name) => sign.test(name))) ?? [];
  const manifest: Manifest = { version: 1, job, files: new Map(names.map((name) => [name, null])) };
  try {
    const origin = originShape.parse(JSON.parse(readFileSync(join(folder, CACHE, "origin"), "utf8")));
    return { ...manifest, origin };
  } catch {
    return manifest;
  }
}

/** By a rename, so that it is whole at every moment, and a hard link to the earlier one keeps its text. */
export function writeManifest(folder: string, { job, origin, files }: Omit<Manifest, "version">): void {
  const path = join(folder, MANIFEST);
  const json = JSON.stringify({ job, origin, files: Object.fromEntries(files) }, null, 2);
  writeFileSync(`${path}.part`, `${heading(2)}\n${json}\n`);
  renameSync(`${path}.part`, path);
}

/** The files that the last command wrote into a folder. */
export function ownFiles(folder: string): string[] {
  return [...(readManifest(folder)?.files.keys() ?? [])];
}
