// The temporary folder of unpacked files, which a process shares with its threads.
import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";

const SHARED = "sitefuse-unpacked";

export const SCRATCH = String(getEnvironmentData(SHARED) ?? join(tmpdir(), `sitefuse-${randomUUID()}`));
if (isMainThread) setEnvironmentData(SHARED, SCRATCH);

export function makeScratch(): void {
  mkdirSync(SCRATCH, { recursive: true, mode: 0o700 });
  if (isMainThread) process.off("exit", dropUnpacked).on("exit", dropUnpacked);
}

export function dropUnpacked(): void {
  rmSync(SCRATCH, { recursive: true, force: true });
}
