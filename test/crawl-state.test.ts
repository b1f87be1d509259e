import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tally } from "../src/core/collections.ts";
import { ReplyStore } from "../src/io/crawl/archive/store.ts";
import { entry, folderWith, root } from "./support/command.ts";
import { archived, crawled, nursery, site } from "./support/web.ts";

test("a crawl that is killed, and then interrupted, resumes with nothing lost and nothing stored twice", async () => {
  const pages = nursery(40);
  let stop = (_asked: number) => {};
  const { origin, log, paths } = await site((path) => {
    stop(log.length);
    return pages[path];
  });
  const cwd = folderWith();
  const start = () =>
    spawn(process.execPath, [entry, "crawl", `${origin}/tree/0`, "-o", "a.warc.gz", "--concurrency", "1"], { cwd });
  for (const [signal, after] of [
    ["SIGKILL", 12],
    ["SIGINT", 24],
  ] as const) {
    const child = start();
    stop = (asked) => void (asked === after && child.kill(signal));
    expect((await once(child, "exit"))[0]).not.toBe(0);
    expect(existsSync(join(cwd, "a.warc.gz"))).toBe(false);
  }
  const last = start();
  const [output, errors] = await Promise.all([last.stdout.toArray(), last.stderr.toArray()]);
  expect(output).toEqual([]);
  expect(errors.join("")).toMatch(/^127.0.0.1_\d+: 40 pages\n40 pages written to a.warc.gz, after \d+ requests\n$/);
  expect(readdirSync(cwd).sort()).toEqual(["a.warc.gz", "a.warc.gz.state"]);
  const kept = await archived(join(cwd, "a.warc.gz"));
  expect(kept.map(({ path, html }) => [path, html]).sort()).toEqual(Object.entries(pages).slice(1).sort());
  // Only what was in flight at each stop is asked for again.
  expect([...tally(paths())].filter(([path, times]) => times > 1 && path !== "/robots.txt").length).toBeLessThanOrEqual(
    4,
  );
});

test("a recrawl asks only for what has changed, drops what is gone, and keeps what fails", async () => {
  const pages = nursery(5);
  const modified = "Tue, 01 Sep 2020 00:00:00 GMT";
  const sent: string[] = [];
  let broken = "";
  const { origin } = await site((path, response, { headers }) => {
    if (!pages[path]) return undefined;
    if (path === broken) return response.writeHead(503, { "retry-after": "9999" }).end();
    const etag = `"${pages[path].length}"`;
    if (headers["if-none-match"] === etag || headers["if-modified-since"] === modified)
      return response.writeHead(304).end();
    sent.push(path);
    response.setHeader(...((path === "/tree/1" ? ["last-modified", modified] : ["etag", etag]) as [string, string]));
    return pages[path];
  });
  const options = { urls: [`${origin}/tree/0`], concurrency: 1 };
  const { out } = await crawled(options);
  pages["/tree/2"] += "<p>Sold out</p>";
  delete pages["/tree/3"];
  broken = "/tree/4";
  sent.length = 0;
  const again = await crawled({ ...options, out });
  expect(sent).toEqual(["/tree/2"]);
  expect(again.pages.map(({ html }) => html)).toEqual([0, 1, 2, 4].map((id) => pages[`/tree/${id}`]));
  expect(again.warnings).toEqual([expect.stringContaining("earlier copies"), expect.stringContaining("404")]);
});

test("when time runs out the archive holds what was gathered, and the same call goes on", async () => {
  const pages = nursery(10);
  let stalls = true;
  const { origin, paths } = await site((path, response) => (stalls && path === "/tree/5" ? response : pages[path]));
  const first = await crawled({ urls: [`${origin}/tree/0`], maxTimeSecs: 2 });
  expect(first.finished).toBe(false);
  expect(first.paths).toContain("/tree/1");
  stalls = false;
  const second = await crawled({ urls: [`${origin}/tree/0`], out: first.out });
  expect([second.finished, second.pages.length]).toEqual([true, 10]);
  expect(paths().filter((path) => path === "/tree/1")).toHaveLength(1);
});

test("a signal cancels the crawl", async () => {
  const controller = new AbortController();
  const { origin } = await site((_, response) => controller.abort(new Error("enough")) ?? response);
  await expect(crawled({ urls: [origin], signal: controller.signal })).rejects.toThrow("enough");
});

test("state of version 1 opens", () => {
  const fixture = join(root, "test/fixtures/formats/crawl-state-1");
  const files = readdirSync(fixture, { recursive: true, encoding: "utf8" }).filter((name) => name.includes("."));
  const store = new ReplyStore(
    folderWith(Object.fromEntries(files.map((name) => [name, readFileSync(join(fixture, name))]))),
  );
  const reply = store.get("https://shop.example/lamp");
  expect(reply).toMatchObject({ status: 200, current: true, zone: "public", headers: { etag: '"7"' } });
  expect(String(reply?.body)).toBe("<h1>Lamp</h1>");
});

test.each([
  ["an archive of another tool", { "a.warc.gz": "WARC/1.0" }, {}, "sitefuse did not write it"],
  ["state of a later version", { "a.warc.gz.state/state.json": '{"version":2}' }, {}, "not crawl state of version 1"],
  ["an address without a scheme", {}, { urls: ["shop/lamp"] }, "starts with http://"],
  ["a header with a line break", {}, { headers: ["X: a\r\nY: b"] }, "on one line"],
])("%s is refused before any request", async (_, files, options, message) => {
  const { origin, log } = await site({});
  const crawling = crawled({ urls: [origin], out: join(folderWith(files), "a.warc.gz"), ...options });
  await expect(crawling).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
  expect(log).toEqual([]);
});
