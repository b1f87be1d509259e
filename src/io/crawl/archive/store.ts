// The state of a crawl: every reply, a file each. A crawl resumes by running again over what is here.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import type { HttpReply } from "../net/model.ts";

const STATE = "state.json";
const stateSchema = z.object({ version: z.literal(1), crawl: z.number().int(), finished: z.boolean() });

export interface Stored extends HttpReply {
  /** Fetched or confirmed in this crawl, and not in an earlier one. */
  current: boolean;
}

export class ReplyStore {
  readonly folder: string;
  readonly #crawl: number;

  /** Continues an unfinished crawl, and begins another after a finished one. */
  constructor(folder: string) {
    this.folder = folder;
    const { crawl, finished } = readState(folder);
    this.#crawl = finished ? crawl + 1 : crawl;
    rmSync(join(folder, "partial"), { recursive: true, force: true });
    for (const part of ["partial", "replies"]) mkdirSync(join(folder, part), { recursive: true });
    this.#setFinished(false);
  }

  /** A damaged file counts as none, so the page is fetched again. */
  get(url: string, rendered = false): Stored | undefined {
    try {
      const bytes = gunzipSync(readFileSync(this.#pathOf(url, rendered)));
      const end = bytes.indexOf("\n");
      const { crawl, ...head } = JSON.parse(bytes.toString("utf8", 0, end));
      return { ...head, body: bytes.subarray(end + 1), current: crawl === this.#crawl };
    } catch {
      return undefined;
    }
  }

  put({ url, status, headers, fetched, zone, rendered, body }: HttpReply): void {
    const head = JSON.stringify({ url, status, headers, fetched, zone, rendered, crawl: this.#crawl });
    this.#write(this.#pathOf(url, rendered), gzipSync(Buffer.concat([Buffer.from(`${head}\n`), body]), { level: 1 }));
  }

  forget(url: string): void {
    for (const rendered of [false, true]) rmSync(this.#pathOf(url, rendered), { force: true });
  }

  finish(): void {
    this.#setFinished(true);
  }

  /** A place to write a file before it gets its name. What a killed crawl leaves there is cleared. */
  scratchFile(): string {
    return join(this.folder, "partial", randomUUID());
  }

  #setFinished(finished: boolean): void {
    this.#write(join(this.folder, STATE), `${JSON.stringify({ version: 1, crawl: this.#crawl, finished })}\n`);
  }

  #pathOf(url: string, rendered = false): string {
    const name = createHash("sha256").update(url).digest("hex").slice(0, 32);
    return join(this.folder, "replies", `${name}${rendered ? ".rendered" : ""}.gz`);
  }

  #write(path: string, content: string | Buffer): void {
    const scratch = this.scratchFile();
    writeFileSync(scratch, content);
    renameSync(scratch, path);
  }
}

function readState(folder: string): z.output<typeof stateSchema> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  if (names.every((name) => name === "partial" || name === "replies")) return { version: 1, crawl: 0, finished: true };
  try {
    return stateSchema.parse(JSON.parse(readFileSync(join(folder, STATE), "utf8")));
  } catch {
    throw new InputError(
      `${folder} is not crawl state of version 1; move it away, or upgrade sitefuse if that is newer`,
    );
  }
}
