// Linkage and fusion give the same bytes however their work is cut, and wherever it runs.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { fuse } from "../src/commands/fuse.ts";
import { generate } from "../src/commands/generate.ts";
import { QUEUE } from "../src/runtime/redis.ts";
import { csvRows, folderWith, root } from "./support/command.ts";
import { freePorts, resultsIn, startRedis, startSitefuse, until } from "./support/processes.ts";
import { describeWith } from "./support/programs.ts";

const seen = vi.hoisted(() => ({ isCut: false, least: 100, onThreads: new Set<string>() }));

vi.mock("../src/integrate/link/tuning.ts", async (original) => ({
  ...(await original()),
  FITTED_PAIRS: 200,
  LEAST_FITTED_A_MEETING: 30,
  get PAIRS_A_TASK() {
    return seen.isCut ? 70 : 1e9;
  },
  get SEARCHES_A_TASK() {
    return seen.isCut ? 30 : 1e9;
  },
}));
vi.mock("../src/integrate/fuse/tuning.ts", async (original) => ({
  ...(await original()),
  FITTED_RECORDS: 200,
  get CLAIMS_A_TASK() {
    return seen.isCut ? 300 : 1e9;
  },
}));
vi.mock("../src/runtime/tuning.ts", async (original) => ({
  ...(await original()),
  POLL_MS: 10,
  get LEAST_RECORDS_FOR_WORKERS() {
    return seen.least;
  },
}));
// A thread cannot run the source, so it takes the built entry point.
vi.mock("piscina", async (original) => {
  const { Piscina } = await original();
  return {
    Piscina: class extends Piscina {
      constructor(options) {
        super({ ...options, filename: join(root, "dist", basename(options.filename)) });
      }
      run(task, options) {
        seen.onThreads.add(task.name);
        return super.run(task, options);
      }
    },
  };
});

let home: string;
let tables: string[];
let whole: Record<string, string>;

async function fused(options) {
  const out = join(folderWith(), "out");
  await fuse({ tables, out, ...options });
  return resultsIn(out);
}

beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), "sitefuse-test-"));
  await generate({ out: join(home, "made"), tables: true, sites: 4, pages: 80, error: 0.1, copiers: 1 });
  tables = readdirSync(join(home, "made", "tables")).map((file) => join(home, "made", "tables", file));
  // Names with a model number in them are compared on their codes too.
  for (const table of tables) {
    const numbered = (name: string) => `${name} X${name.charCodeAt(1) * 7 + name.length}`;
    writeFileSync(table, readFileSync(table, "utf8").replace(/(?<=\n)[^,"\n]+/g, numbered));
  }
  await fuse({ tables, out: join(home, "whole"), jobs: 1 });
  whole = resultsIn(join(home, "whole"));
  expect(csvRows(home, "whole", "links.csv").length).toBeGreaterThan(100);
  expect(whole["linkage.json"]).toContain("model codes");
  seen.isCut = true;
});
afterAll(() => rmSync(home, { recursive: true }));

it("in many tasks in one thread, each reported as progress", async () => {
  const reports = new Map<string, number>();
  const onProgress = ({ stage }) => reports.set(stage, (reports.get(stage) ?? 0) + 1);
  expect(await fused({ jobs: 1, onProgress })).toEqual(whole);
  expect(reports.get("comparing candidates")).toBeGreaterThan(5);
  expect(reports.get("fusing entities")).toBeGreaterThan(5);
});

it("on threads, which a small job does not start", async () => {
  seen.least = 1000;
  await fused({ jobs: 2 });
  expect(seen.onThreads.size).toBe(0);
  seen.least = 100;
  expect(await fused({ jobs: 2 })).toEqual(whole);
  expect([...seen.onThreads]).toEqual([
    "find candidates",
    "glance at candidates",
    "compare candidates",
    "weigh candidates",
    "fuse entities",
  ]);
});

it.each([
  "reading values",
  "aligning records",
  "matching fields",
  "typing columns",
  "indexing records",
  "finding candidates",
  "comparing candidates",
  "estimating match weights",
  "scoring candidates",
  "linking records",
  "naming entities",
  "describing links",
  "weighing the sites",
  "fusing entities",
])("an abort while %s ends the work there, and writes nothing", async (last) => {
  const [stop, folder, later] = [new AbortController(), folderWith(), [] as string[]];
  const onProgress = ({ stage }) => {
    if (stop.signal.aborted) later.push(stage);
    else if (stage === last) setImmediate(() => stop.abort(new Error("called off")));
  };
  const options = { tables, out: join(folder, "out"), jobs: 1, signal: stop.signal, onProgress };
  await expect(fuse(options)).rejects.toThrow("called off");
  expect([later, readdirSync(folder)]).toEqual([[], []]);
});

describeWith("redis-server", "through Redis", (program) => {
  async function queue() {
    const [port] = await freePorts(1);
    await startRedis(program, port, folderWith(), false);
    const redis = `redis://127.0.0.1:${port}`;
    const client = new Redis(redis).on("error", () => {});
    onTestFinished(() => client.disconnect());
    return { redis, waiting: () => client.llen(`bull:${QUEUE}:wait`) };
  }

  it("the tasks wait for a worker", async () => {
    const { redis, waiting } = await queue();
    const running = fused({ redis });
    await until(waiting);
    startSitefuse(["worker", "--redis", redis, "--jobs", "1"]);
    expect(await running).toEqual(whole);
  });

  it("an abort takes back the tasks that wait", async () => {
    const [{ redis, waiting }, stop] = [await queue(), new AbortController()];
    const running = fused({ redis, signal: stop.signal }).catch(String);
    await until(waiting);
    stop.abort(new Error("called off"));
    expect(await running).toContain("called off");
    await until(async () => (await waiting()) === 0);
  });
});
