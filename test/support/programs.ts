import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe } from "vitest";

/** Debian keeps PostgreSQL's server programs off the PATH. */
const POSTGRES = "/usr/lib/postgresql";

export function findProgram(name: string): string | undefined {
  const postgres = existsSync(POSTGRES) ? readdirSync(POSTGRES).map((version) => join(POSTGRES, version, "bin")) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...postgres];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** A suite that needs a real program: skipped by name without it, except under CI, where that is a failure. */
export function describeWith(program: string, name: string, suite: (path: string) => void): void {
  const path = findProgram(program);
  if (!path && process.env.CI) throw new Error(`"${name}" needs ${program}, which is not installed`);
  if (!path) console.warn(`skipped "${name}": ${program} is not installed`);
  describe.skipIf(!path)(`${name} (needs ${program})`, () => suite(path ?? program));
}
