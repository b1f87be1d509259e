// How a folder was made. It names paths of this machine, so it lives in the cache and not among the results.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CACHE } from "./manifest.ts";
import type { Origin } from "./model.ts";

export const ORIGIN_FILE = `${CACHE}/origin`;

export interface SavedOrigin extends Origin {
  version: 1;
  /** What the options' paths are relative to. */
  cwd: string;
  warnings: string[];
}

/** Options that cannot be saved, or may hold a password. */
const UNSAVED = new Set(["signal", "redis"]);

export function printOrigin({ command, options }: Origin, warnings: string[]): string {
  const kept = Object.fromEntries(Object.entries(options).filter(([name]) => !UNSAVED.has(name)));
  return JSON.stringify({ version: 1, cwd: process.cwd(), command, options: kept, warnings } satisfies SavedOrigin);
}

/** Undefined once the cache has been deleted. */
export async function readOrigin(out: string): Promise<SavedOrigin | undefined> {
  const saved = await readFile(join(out, ORIGIN_FILE), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return saved?.version === 1 ? saved : undefined;
}
