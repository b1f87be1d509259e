// The result of each task, kept under a digest of everything that it depends on.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../core/errors.ts";
import type { Monitor } from "../core/monitor.ts";
import type { Task, TaskResult } from "./model.ts";

/** Two builds of one version may differ, so the time of the build counts too. */
const PROGRAM = `${manifest.version}:${statSync(new URL(import.meta.url)).mtimeMs}`;

export function digestOf(task: Task, salt = ""): string {
  return createHash("sha256").update(salt).update(JSON.stringify(task)).digest("hex");
}

/** A failure may be gone by the next run. */
function isLasting({ outcomes, sketches }: TaskResult): boolean {
  if (outcomes.length === 0) return sketches?.includes(null) === false;
  return outcomes.some((page) => "records" in page) && !outcomes.some((page) => "passing" in page);
}

export class TaskCache {
  readonly #folder: string;
  readonly #monitor: Monitor;
  readonly #used = new Set<string>();
  #writable = true;

  constructor(folder: string, monitor: Monitor) {
    this.#folder = folder;
    this.#monitor = monitor;
  }

  /** The kept result of a task, or else that of `run`, which is then kept. */
  async through(task: Task, run: () => Promise<TaskResult>): Promise<TaskResult> {
    const name = `${digestOf(task, PROGRAM)}.json`;
    this.#used.add(name);
    const kept = this.#read(name);
    if (kept) return kept;
    const result = await run();
    if (isLasting(result)) this.#write(name, result);
    return result;
  }

  /** Deletes what this run had no use for, so that the cache never outgrows one run's values. */
  prune(): void {
    if (!statSync(this.#folder, { throwIfNoEntry: false })?.isDirectory()) return;
    for (const name of readdirSync(this.#folder)) {
      if (!this.#used.has(name)) rmSync(join(this.#folder, name), { force: true, recursive: true });
    }
  }

  /** A file that a kill cut short is not JSON, and so counts as absent. */
  #read(name: string): TaskResult | undefined {
    try {
      return JSON.parse(readFileSync(join(this.#folder, name), "utf8"));
    } catch {
      return undefined;
    }
  }

  #write(name: string, result: TaskResult): void {
    if (!this.#writable) return;
    try {
      mkdirSync(this.#folder, { recursive: true });
      writeFileSync(join(this.#folder, name), JSON.stringify(result));
    } catch (error) {
      this.#writable = false;
      this.#monitor.onWarning?.(`going on without a cache: ${messageOf(error)}`);
    }
  }
}
