import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { QUEUE } from "../src/runtime/redis.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { freePorts, resultsIn, startRedis, startSitefuse, until } from "./support/processes.ts";
import { describeWith } from "./support/programs.ts";

describeWith("redis-server", "workers", (program) => {
  let home: string;
  let pages: string;
  let local: Record<string, string>;

  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "sitefuse-test-"));
    pages = join(home, "made", "pages");
    await sitefuse("generate", "-o", join(home, "made"), "--sites", "2", "--pages", "130");
    await sitefuse("run", pages, "-o", join(home, "local"), "--jobs", "1");
    local = resultsIn(join(home, "local"));
    expect(csvRows(home, "local", "records.csv")).toHaveLength(260);
  });
  afterAll(() => rmSync(home, { recursive: true }));

  async function cluster(persistent = false) {
    const [port] = await freePorts(1);
    const folder = folderWith();
    const url = `redis://127.0.0.1:${port}`;
    const redis = await startRedis(program, port, folder, persistent);
    const client = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
    onTestFinished(() => client.disconnect());
    const out = (name = "out") => join(folder, name);
    return {
      url,
      redis,
      client,
      out,
      restartRedis: () => startRedis(program, port, folder, persistent),
      worker: (env?) => startSitefuse(["worker", "--redis", url, "--jobs", "1", "--lease", "2"], env),
      run: (name = "out", input = pages) => startSitefuse(["run", input, "--redis", url, "-o", out(name)]),
      jobs: (list) => client.llen(`bull:${QUEUE}:${list}`),
    };
  }

  /** Freezes a worker at a moment when it holds a job. */
  async function freezeMidJob({ child }, jobs) {
    await until(async () => {
      child.kill("SIGSTOP");
      if ((await jobs("active")) > 0) return true;
      child.kill("SIGCONT");
    });
  }

  async function expectLocalResults(run, out) {
    expect(await run.exited, run.output()).toBe(0);
    expect(resultsIn(out)).toEqual(local);
  }

  it("gives the bytes of a local run to two runs at once and to extract, and leaves no job behind", async () => {
    const { url, client, out, worker, run } = await cluster();
    const workers = [worker(), worker()];
    const runs = [run("a"), run("b")];
    await expectLocalResults(runs[0], out("a"));
    await expectLocalResults(runs[1], out("b"));
    expect((await sitefuse("extract", out("a"), pages, "--redis", url, "-o", out("x"))).status).toBe(0);
    await sitefuse("extract", out("a"), pages, "-o", out("y"));
    expect(resultsIn(out("x"))).toEqual(resultsIn(out("y")));
    expect((await client.keys("*")).filter((key) => /[\da-f]{64}/.test(key))).toEqual([]);
    for (const { child } of workers) child.kill("SIGTERM");
    expect(await Promise.all(workers.map(({ exited }) => exited))).toEqual([0, 0]);
  });

  it("survives a worker that is killed in the middle of a job", async () => {
    const { out, worker, run, jobs } = await cluster();
    const [first, running] = [worker(), run()];
    await freezeMidJob(first, jobs);
    await first.kill();
    worker();
    await expectLocalResults(running, out());
  });

  it.each([
    ["with", true],
    ["without", false],
  ])("survives a restart of Redis %s persistence", async (_, persistent) => {
    const { redis, restartRedis, out, worker, run, jobs } = await cluster(persistent);
    const [working, running] = [worker(), run()];
    await freezeMidJob(working, jobs);
    await redis.kill();
    working.child.kill("SIGCONT");
    await until(() => running.output().includes("lost the connection to Redis"));
    await restartRedis();
    await expectLocalResults(running, out());
  });

  it("resumes after the coordinator is killed", async () => {
    const { out, worker, run } = await cluster();
    worker();
    const first = run();
    const cache = join(out(), ".cache", "pages");
    await until(() => existsSync(cache) && readdirSync(cache).length > 0);
    await first.kill();
    expect(existsSync(join(out(), "records.csv"))).toBe(false);
    await expectLocalResults(run(), out());
  });

  it("sets aside a page that always fails, and no other", async () => {
    const { out, worker, run } = await cluster();
    const input = join(folderWith(), "pages");
    cpSync(pages, input, { recursive: true });
    const [site] = readdirSync(input);
    // The first name puts it in the sample. It needs far more memory than the worker is given.
    writeFileSync(join(input, site, "!heavy.html"), "<p>x".repeat(1_400_000));
    worker({ ...process.env, NODE_OPTIONS: "--max-old-space-size=80" });
    const running = run("out", input);
    expect(await running.exited, running.output()).toBe(0);
    expect(running.output()).toContain("skipped !heavy.html: needs more memory");
    const origins = (folder) => csvRows(folder, "records.csv").map(({ _site, _page }) => `${_site} ${_page}`);
    expect(origins(out())).toEqual(origins(join(home, "local")));
  });

  it("fails, rather than lose records, where workers cannot reach the pages", async () => {
    const { out, worker, run, jobs } = await cluster();
    const input = join(folderWith(), "pages");
    cpSync(pages, input, { recursive: true });
    const running = run("out", input);
    await until(() => jobs("wait"));
    renameSync(input, `${input}-unmounted`);
    worker();
    expect(await running.exited).toBe(1);
    expect(running.output()).toContain("workers need the pages at the same path");
    expect(existsSync(join(out(), "records.csv"))).toBe(false);
  });

  it("says that no worker is listening, and in the end gives up and takes its jobs back", async () => {
    const { url, out, jobs } = await cluster();
    const { status, stderr } = await sitefuse("run", pages, "--redis", url, "--redis-wait", "2", "-o", out());
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: no worker is listening.*sitefuse worker --redis/);
    expect(await jobs("wait")).toBe(0);
  });

  it("gives up on a Redis that does not come back, and on one that is not there, without showing a password", async () => {
    const { url, redis, out, jobs } = await cluster();
    const running = startSitefuse(["run", pages, "--redis", url, "--redis-wait", "3", "-o", out()]);
    await until(() => jobs("wait"));
    await redis.kill();
    expect(await running.exited).toBe(1);
    expect(running.output()).toContain("Redis did not come back");
    const { status, stderr } = await sitefuse("worker", "--redis", url.replace("//", "//:hunter2@"));
    expect(status).toBe(1);
    expect(stderr).toContain("cannot reach Redis at 127.0.0.1");
    expect(stderr).not.toContain("hunter2");
  });
});
