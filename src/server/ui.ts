import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createAdaptorServer } from "@hono/node-server";
import { InputError, messageOf } from "../core/errors.ts";
import { readSchema } from "../io/output/read.ts";
import { createApp } from "./http/app.ts";
import { startThread } from "./http/thread.ts";
import { realPath } from "./places.ts";

export interface UiOptions {
  /** An output folder to open at once. */
  out?: string;
  /** Folders that may be read and written besides the current one and `out`. */
  allow?: string[];
  /** A free one by default. */
  port?: number;
}

export interface Workbench {
  /** Holds the token, so it is a secret. */
  url: string;
  close: () => Promise<void>;
}

const LOOPBACK = "127.0.0.1";

/**
 * Serves the workbench until it is closed.
 *
 * @example
 * const { url, close } = await ui({ out: "out" });
 */
export async function ui({ out, allow = [], port = 0 }: UiOptions = {}): Promise<Workbench> {
  if (out !== undefined) await readSchema(out);
  for (const folder of allow) if (!existsSync(folder)) throw new InputError(`--allow ${folder}: no such folder`);
  const real = (path: string): string => realPath(resolve(path));
  const packaged = (path: string): string => real(fileURLToPath(new URL(path, import.meta.url)));
  const [home, examples] = [real("."), packaged("../examples")];
  const scratch = real(await mkdtemp(join(tmpdir(), "sitefuse-ui-")));
  const places = { home, scratch, examples, roots: [home, scratch, examples, ...[out ?? [], allow].flat().map(real)] };

  const token = randomBytes(16).toString("hex");
  const threads = { view: await startThread(places), work: await startThread(places) };
  const app = createApp({ token, places, threads, assets: packaged("./ui") });
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  const close = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await Promise.all([threads.view.stop(), threads.work.stop()]);
    await rm(scratch, { recursive: true, force: true });
  };
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    await close();
    throw new InputError(`cannot listen on port ${port} (${messageOf(error)}); leave out --port to take a free one`);
  }
  const opening = out === undefined ? "" : `#${encodeURIComponent(resolve(out))}`;
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/${opening}`, close };
}
