import { createReadStream } from "node:fs";
import { mkdtemp, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { stream } from "hono/streaming";
import { messageOf } from "../core/errors.ts";
import { fileStems } from "../io/output/file-names.ts";
import { MAX_TABLE_BYTES, TOO_LARGE } from "../io/tables/tuning.ts";
import { refusal } from "./guard.ts";
import { confine, type Places } from "./places.ts";
import { isLast } from "./protocol.ts";
import type { Thread } from "./thread.ts";

export interface AppOptions {
  token: string;
  places: Places;
  /** The built React application. */
  assets: string;
  /** Looking at a run has its own thread, so that it never waits for long work. */
  threads: { view: Thread; work: Thread };
}

/** Saved pages are shown in `srcdoc` frames, which inherit this policy: hence inline styles and `data:` images. */
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  connectSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["data:"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

export function createApp({ token, places, assets, threads }: AppOptions): Hono {
  const app = new Hono();
  app.use(secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false }));
  app.use(async (c, next) => {
    const reason = refusal({ host: c.req.header("host"), origin: c.req.header("origin"), path: c.req.path }, token);
    return reason ? c.text(reason, 403) : next();
  });
  app.use(bodyLimit({ maxSize: MAX_TABLE_BYTES, onError: (c) => c.text(`The file is ${TOO_LARGE}.`, 413) }));
  app.onError((error, c) => c.text(messageOf(error), 400));

  // The answer is a JSON line for each reply. Closing the connection cancels the call.
  app.post("/:token/:thread{(?:view|work)}/:operation", async (c) => {
    const input = await c.req.json();
    const thread = c.req.param("thread") === "view" ? threads.view : threads.work;
    c.header("Content-Type", "application/x-ndjson");
    return stream(
      c,
      (body) =>
        new Promise((resolve) => {
          const cancel = thread.call(c.req.param("operation"), input, async (reply) => {
            await body.writeln(JSON.stringify(reply));
            if (isLast(reply)) resolve();
          });
          if (thread === threads.work) body.onAbort(cancel);
        }),
    );
  });

  app.post("/:token/upload", async (c) => {
    const [name] = fileStems([c.req.query("name") ?? ""]).values();
    const path = join(await mkdtemp(join(places.scratch, "upload-")), name);
    await writeFile(path, new Uint8Array(await c.req.arrayBuffer()));
    return c.json({ path });
  });

  app.get("/:token/download", async (c) => {
    const path = confine(places, c.req.query("path") ?? "");
    if (!(await stat(path)).isFile()) return c.notFound();
    const name = encodeURIComponent(basename(path)).replace(/['()*]/g, "_");
    return c.body(Readable.toWeb(createReadStream(path)) as ReadableStream, 200, {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename*=UTF-8''${name}`,
    });
  });

  app.get("/:token", (c) => c.redirect(`/${token}/`));
  app.get("/:token/*", serveStatic({ root: assets, rewriteRequestPath: (path) => path.slice(token.length + 1) }));
  return app;
}
