// An output that is one file. A hidden file beside it does the manifest's job.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../../../core/errors.ts";
import { digestOfFile, type ForceOption } from "./ownership.ts";

const markOf = (path: string): string => join(dirname(path), `.${basename(path)}.sha256`);

/** Throws unless the file is absent, empty or as `writeLoneFile` left it. */
export function checkLoneFile(path: string, { force }: ForceOption): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new InputError(`cannot write the file ${path}: it is a folder`);
  if (force || !stats?.size) return;
  if (existsSync(markOf(path)) && readFileSync(markOf(path), "utf8").includes(digestOfFile(path))) return;
  throw new InputError(`${path} exists, and is not as sitefuse wrote it; give -o another name, or add --force`);
}

/** An earlier file of that name stays whole until the new one is. */
export async function writeLoneFile(path: string, content: string, options: ForceOption): Promise<void> {
  checkLoneFile(path, options);
  const draft = `${path}.${process.pid}.part`;
  const digest = createHash("sha256").update(content).digest("hex");
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content);
    // Until the rename, both versions are ours.
    await writeFile(markOf(path), `${digest}\n`, { flag: "a" });
    await rename(draft, path);
    await writeFile(markOf(path), `${digest}\n`);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Error(`could not write ${path}: ${messageOf(error)}`, { cause: error });
  }
}
