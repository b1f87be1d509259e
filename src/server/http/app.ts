import { createReadStream } from "node:fs";
import { mkdtemp, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type Context as Request } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { stream } from "hono/streaming";
import { messageOf } from "../../core/errors.ts";
import { fileStems } from "../../io/output/file-names.ts";
import { MAX_TABLE_BYTES, TOO_LARGE } from "../../io/tables/tuning.ts";
import { confine, type Places } from "../places.ts";
import { isLast, type Reply } from "../protocol.ts";
import { refusal } from "./guard.ts";
import { Jobs } from "./jobs.ts";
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

  app.post("/:token/:thread{(?:view|work)}/:operation", async (c) => {
    const input = await c.req.json();
    const thread = c.req.param("thread") === "view" ? threads.view : threads.work;
    return answer(c, (onReply) => {
      const cancel = thread.call(c.req.param("operation"), input, onReply);
      return thread === threads.work ? cancel : () => {};
    });
  });

  const jobs = new Jobs(threads.work);
  app.post("/:token/jobs/:id/start/:operation", async (c) => {
    jobs.start(c.req.param("id"), c.req.param("operation"), await c.req.json());
    return answer(c, (onReply) => jobs.follow(c.req.param("id"), onReply));
  });
  app.post("/:token/jobs/:id/follow", (c) => answer(c, (onReply) => jobs.follow(c.req.param("id"), onReply)));
  app.post("/:token/jobs/:id/cancel", (c) => {
    jobs.cancel(c.req.param("id"));
    return c.body(null, 204);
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

/** A JSON line for each reply. What `listen` returns is called if the connection closes first. */
function answer(c: Request, listen: (onReply: (reply: Reply) => void) => () => void): Response {
  c.header("Content-Type", "application/x-ndjson");
  return stream(
    c,
    (body) =>
      new Promise((resolve) => {
        const stop = listen(async (reply) => {
          await body.writeln(JSON.stringify(reply));
          if (isLast(reply)) resolve();
        });
        body.onAbort(stop);
      }),
  );
}
