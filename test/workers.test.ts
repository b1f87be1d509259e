import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { generate } from "../src/commands/generate.ts";
import { run } from "../src/commands/run.ts";
import { connect as connectRedis, HEARTBEAT, QUEUE } from "../src/runtime/redis.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { freePorts, resultsIn, startRedis, startSitefuse, until } from "./support/processes.ts";
import { describeWith } from "./support/programs.ts";
import { makeCertificates } from "./support/tls.ts";

const tuning = vi.hoisted(() => ({ tries: 3 }));

// For the coordinators in this process: a few pages make several jobs, and faults are noticed soon.
vi.mock("../src/runtime/tuning.ts", async (original) => ({
  ...(await original()),
  SAMPLE_PAGES: 6,
  BATCH_PAGES: 2,
  AUDIT_MS: 100,
  POLL_MS: 10,
  get TRIES() {
    return tuning.tries;
  },
}));

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/**
 * A way to Redis for a worker. Once a reply matches, `held` resolves and that connection passes nothing more.
 * If either end of a connection closes, so does the other.
 */
async function relay(port, matches) {
  const server = createServer((client) => {
    const redis = connect(port, "127.0.0.1");
    const ends = [client, redis];
    for (const end of ends) end.on("error", () => {}).on("close", () => ends.map((each) => each.destroy()));
    let isHeld = false;
    client.on("data", (request) => isHeld || redis.write(request));
    redis.on("data", (reply) => {
      if (!isHeld && server.listenerCount("held") > 0 && matches(String(reply), client)) isHeld = server.emit("held");
      if (!isHeld) client.write(reply);
    });
  });
  return { held: once(server, "held"), url: `redis://127.0.0.1:${await listening(server)}` };
}

const isJob = (reply) => reply.includes('"kind":');

describeWith("redis-server", "workers", (program) => {
  let home: string;
  let pages: string;
  let local: Record<string, string>;

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "sitefuse-test-"));
    pages = join(home, "made", "pages");
    await generate({ out: join(home, "made"), sites: 2, pages: 10 });
    await run({ inputs: [pages], out: join(home, "local") });
    local = resultsIn(join(home, "local"));
    expect(csvRows(home, "local", "records.csv")).toHaveLength(20);
  });
  afterAll(() => rmSync(home, { recursive: true }));

  async function cluster(persistent = false) {
    const [port] = await freePorts(1);
    const folder = folderWith();
    const url = `redis://127.0.0.1:${port}`;
    const redis = await startRedis(program, port, folder, persistent);
    const client = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
    const stop = new AbortController();
    onTestFinished(() => {
      stop.abort();
      client.disconnect();
    });
    const out = (name = "out") => join(folder, name);
    const warnings: string[] = [];
    const monitor = { signal: stop.signal, onWarning: (message) => warnings.push(message) };
    return {
      ...{ port, url, redis, client, out, warnings },
      restartRedis: () => startRedis(program, port, folder, persistent),
      worker: (address = url, env?) =>
        startSitefuse(["worker", "--redis", address, "--jobs", "1", "--lease", "1"], env),
      /** Gives the results, or else the error. */
      start: ({ name = "out", ...options } = {}) =>
        run({ inputs: [pages], redis: url, out: out(name), ...monitor, ...options }).then(
          () => resultsIn(out(name)),
          String,
        ),
      waiting: () => client.llen(`bull:${QUEUE}:wait`),
    };
  }

  it("gives the bytes of a local run to two runs at once and to extract, and leaves no job behind", async () => {
    const { url, client, out, worker, start } = await cluster();
    const workers = [worker(), worker()];
    await until(() => workers.every(({ output }) => output()));
    expect(await Promise.all([start({ name: "a" }), start({ name: "b" })])).toEqual([local, local]);
    await extract({ from: out("a"), inputs: [pages], redis: url, out: out("x") });
    await extract({ from: out("a"), inputs: [pages], out: out("y") });
    expect(resultsIn(out("x"))).toEqual(resultsIn(out("y")));
    expect((await client.keys("*")).filter((key) => /[\da-f]{64}/.test(key))).toEqual([]);
    for (const { child } of workers) child.kill("SIGTERM");
    expect(await Promise.all(workers.map(({ exited }) => exited))).toEqual([0, 0]);
  });

  it("serves a user without @dangerous on another database, from pages in a compressed archive", async () => {
    const { url, client, out, worker, start } = await cluster();
    await client.acl("SETUSER", "jo", "on", ">pw", "~bull:*", "+@all", "-@dangerous");
    const redis = `${url.replace("//", "//jo:pw@")}/3`;
    worker(redis);
    execFileSync("tar", ["-czf", out("pages.tgz"), "."], { cwd: pages });
    expect(await start({ redis, inputs: [out("pages.tgz")] })).toEqual(local);
    expect(await start({ name: "elsewhere", redisWait: 0.1 })).toContain("no worker is listening");
  });

  it("survives a worker that is killed in the middle of a job", async () => {
    const { port, worker, start } = await cluster();
    const { url, held } = await relay(port, isJob);
    const [first, running] = [worker(url), start()];
    await held;
    await first.kill();
    worker();
    expect(await running).toEqual(local);
  });

  it.each([
    ["with persistence, in the middle of a job", true, () => isJob],
    ["without persistence, in the middle of a job", false, () => isJob],
    ["while a worker opens its second connection", false, (seen) => (_, socket) => seen.add(socket).size === 2],
  ])("survives a restart of Redis %s", async (_, persistent, moment) => {
    const { port, redis, restartRedis, worker, start, waiting, warnings } = await cluster(persistent);
    const { url, held } = await relay(port, moment(new Set()));
    const running = start();
    await until(waiting);
    worker(url);
    await held;
    await redis.kill();
    await until(() => warnings.join().includes("lost the connection to Redis"));
    await restartRedis();
    expect(await running).toEqual(local);
  });

  it("resumes after the coordinator is killed", async () => {
    const { port, url, out, worker } = await cluster();
    // The worker finishes the first site, and is held at the second.
    let jobs = 0;
    const slow = await relay(port, (reply) => isJob(reply) && ++jobs === 2);
    const [held, command] = [worker(slow.url), ["run", pages, "--redis", url, "-o", out()]];
    const first = startSitefuse(command);
    const cache = join(out(), ".cache", "pages");
    await until(() => existsSync(cache) && readdirSync(cache).length > 0);
    await Promise.all([first.kill(), held.kill()]);
    expect(existsSync(join(out(), "records.csv"))).toBe(false);
    worker();
    const [second] = await Promise.all([sitefuse(...command), sitefuse("run", pages, "-o", out("local"))]);
    expect(second.status, second.stderr).toBe(0);
    expect(resultsIn(out())).toEqual(resultsIn(out("local")));
  });

  it("sets aside a page that always fails, and no other", async () => {
    const { url, out, worker, start, warnings } = await cluster();
    cpSync(pages, out("pages"), { recursive: true });
    const [site] = readdirSync(pages);
    // Each try costs a thread.
    tuning.tries = 1;
    onTestFinished(() => {
      tuning.tries = 3;
    });
    // The first name puts it in the sample. It needs far more memory than the worker is given.
    writeFileSync(join(out("pages"), site, "!heavy.html"), "<p>x".repeat(1_400_000));
    worker(url, { ...process.env, NODE_OPTIONS: "--max-old-space-size=80" });
    expect(await start({ inputs: [out("pages")] })).toBeTypeOf("object");
    expect(warnings.join()).toContain("skipped !heavy.html: needs more memory");
    const origins = (folder) => csvRows(folder, "records.csv").map(({ _site, _page }) => `${_site} ${_page}`);
    expect(origins(out())).toEqual(origins(join(home, "local")));
  });

  it("fails, rather than lose records, where workers cannot reach the pages", async () => {
    const { out, worker, start, waiting } = await cluster();
    cpSync(pages, out("pages"), { recursive: true });
    const running = start({ inputs: [out("pages")] });
    await until(waiting);
    renameSync(out("pages"), out("unmounted"));
    worker();
    expect(await running).toMatch(/^Error: .*workers need the pages at the same path/);
    expect(existsSync(join(out(), "records.csv"))).toBe(false);
  });

  it("says that no worker is listening, and in the end gives up and takes its jobs back", async () => {
    const { start, waiting } = await cluster();
    expect(await start({ redisWait: 0.2 })).toMatch(/^Error: no worker is listening.*sitefuse worker --redis/);
    expect(await waiting()).toBe(0);
  });

  it("gives up on a Redis that does not come back, and on one that is not there, without showing a password", async () => {
    const { url, redis, client, start, waiting } = await cluster();
    await client.set(HEARTBEAT, "a worker that takes nothing");
    const running = start({ redisWait: 0.2 });
    await until(waiting);
    await redis.kill();
    expect(await running).toContain("Error: Redis did not come back");
    const { status, stderr } = await sitefuse("worker", "--redis", url.replace("//", "//:hunter2@"));
    expect(status).toBe(1);
    expect(stderr).toContain("cannot reach Redis at 127.0.0.1");
    expect(stderr).not.toContain("hunter2");
  });
});

it("names the server to rediss://, and checks its certificate", async () => {
  const { cert, key } = makeCertificates(folderWith());
  const SNICallback = vi.fn((_name, done) => done(null));
  const port = await listening(createTlsServer({ cert, key, SNICallback }));
  await expect(connectRedis(`rediss://localhost:${port}`, {})).rejects.toThrow(/cannot reach Redis.*certificate/);
  expect(SNICallback.mock.calls[0][0]).toBe("localhost");
});
