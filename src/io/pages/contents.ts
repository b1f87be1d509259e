// The pages and WARC files that one input holds, with its archives read as if they were unpacked.
import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { isS3, isSystemError } from "../bytes.ts";
import { ARCHIVE_NAME, listArchive } from "../packed/archive.ts";
import type { StoredFile } from "../packed/model.ts";
import { byproductsOf, extensionOf, type FileKind, HOST_NAME, kindOf } from "./files.ts";
import { listFolder, storedFile } from "./folder.ts";
import type { CountUnread } from "./model.ts";

export const EXPECTED =
  "a folder of saved pages, a folder of such folders, a zip or tar archive of one, or a WARC file";

export interface InputFile extends StoredFile {
  kind: Exclude<FileKind, "archive" | "other">;
}

export interface FolderContents {
  /** What the files' paths start from. */
  folder: string;
  files: InputFile[];
}

export async function readContents(input: string, unread: CountUnread, monitor: Monitor): Promise<FolderContents> {
  const { folder, files } = await listInput(input, monitor);
  const warn = (file: StoredFile, cause: string): void =>
    monitor.onWarning?.(`skipped ${folder}/${file.path}: ${cause}`);
  const found = new Map<string, InputFile>();
  const archives: StoredFile[] = [];
  const sort = async (listed: StoredFile[], inArchive: boolean): Promise<void> => {
    const isByproduct = byproductsOf(listed);
    const faults = new Set<string>();
    for (const file of listed) {
      let kind: FileKind = "other";
      try {
        if (!file.fault && !isByproduct(file.path)) kind = await kindOf(file);
      } catch (error) {
        if (!isSystemError(error)) throw error;
        warn(file, error.message);
      }
      const fault = file.fault ?? (kind === "archive" && inArchive ? "an archive inside another" : undefined);
      if (fault && !faults.has(fault)) warn(file, fault);
      if (fault) faults.add(fault);
      if (fault || kind === "other") unread(fault ?? extensionOf(file.path));
      else if (kind === "archive") archives.push(file);
      else if (found.has(file.path)) unread("both packed and unpacked");
      else found.set(file.path, { ...file, kind });
    }
  };
  await sort(files, false);
  const isAlone = files.length === 1 && !files[0].path.includes("/");
  for (const archive of archives) {
    try {
      const members = await listArchive(archive, monitor.signal);
      const stem = archive.path.replace(ARCHIVE_NAME, "");
      // Alone, an archive is the folder that it holds. Among other files it stands for a folder of its own name.
      const top = sharedFolders(members).slice(0, isAlone ? undefined : 1);
      const placed = (path: string): string =>
        [...(isAlone ? [] : [stem]), ...path.split("/").slice(top.length)].join("/");
      await sort(
        members.map((member) => ({ ...member, path: placed(member.path) })),
        true,
      );
      if (isAlone) return { folder: `${folder}/${top.join("/") || stem}`, files: [...found.values()] };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (isAlone) throw new InputError(`${folder}/${archive.path}: ${error.message}`);
      warn(archive, error.message);
      unread(extensionOf(archive.path));
    }
  }
  return { folder, files: [...found.values()] };
}

/** The folders that hold all the files, from the top. One that is named after a host is a site, and ends them. */
function sharedFolders(files: StoredFile[]): string[] {
  const shared: string[] = [];
  for (const name of files[0]?.path.split("/").slice(0, -1) ?? []) {
    const prefix = [...shared, name, ""].join("/");
    if (HOST_NAME.test(name) || !files.every(({ path }) => path.startsWith(prefix))) break;
    shared.push(name);
  }
  return shared;
}

async function listInput(input: string, monitor: Monitor): Promise<{ folder: string; files: StoredFile[] }> {
  if (isS3(input)) return (await import("../s3.ts")).listObjects(input);
  const path = resolve(input);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${input} does not exist: expected ${EXPECTED}`);
  if (stats.isDirectory()) return { folder: path, files: listFolder(path, monitor.onWarning) };
  return { folder: dirname(path), files: stats.isFile() ? [storedFile(path, basename(path))] : [] };
}
