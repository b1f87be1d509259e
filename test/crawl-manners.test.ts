import { readdirSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { folderWith } from "./support/command.ts";
import { describeWith } from "./support/programs.ts";
import { crawled, listFile, nursery, site, TREES, treePage } from "./support/web.ts";

const gaps = (log: { at: number }[]) => log.slice(1).map(({ at }, i) => at - log[i].at);

test("robots.txt is obeyed for our own name, on redirects too, and the user agent is honest", async () => {
  const pages = {
    ...nursery(6),
    "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: SiteFuse\nDisallow: /tree/3\nDisallow: /secret",
  };
  const { origin, log, paths } = await site((path, response) =>
    path === "/tree/4" ? response.writeHead(302, { location: "/secret" }).end() : pages[path],
  );
  const result = await crawled({ urls: [`${origin}/tree/0`] });
  expect(result.paths).toEqual(["/tree/0", "/tree/1", "/tree/2", "/tree/5"]);
  expect(paths().filter((path) => path === "/tree/3" || path === "/secret")).toEqual([]);
  expect(result.warnings).toEqual([expect.stringMatching(/2 pages.*robots.txt forbids/)]);
  for (const { headers } of log) expect(headers["user-agent"]).toMatch(/^sitefuse\/[\d.]+$/);
});

test("a site whose robots.txt cannot be read is left alone", async () => {
  const { origin, paths } = await site((_, response) => response.writeHead(503, { "retry-after": "86400" }).end());
  await expect(crawled({ urls: [`${origin}/tree/0`] })).rejects.toThrow("no page was gathered");
  expect(paths()).toEqual(["/robots.txt"]);
});

test.each([
  ["Crawl-delay", "User-agent: *\nCrawl-delay: 0.03", undefined],
  ["--delay", "", 0.03],
])("%s spaces the requests", async (_, robots, delaySecs) => {
  const { origin, log } = await site({ ...nursery(5), "/robots.txt": robots });
  await crawled({ urls: [`${origin}/tree/0`], delaySecs, concurrency: 1 });
  expect(Math.min(...gaps(log))).toBeGreaterThanOrEqual(29);
});

test("no more requests are in flight than --concurrency allows", async () => {
  let most = 0;
  const [pages, open] = [nursery(7), []];
  const { origin } = await site((path, response) => {
    if (!pages[path]) return undefined;
    most = Math.max(most, open.push(response));
    // The last two never have a third beside them.
    const isDue = open.length === 3 || path === "/tree/6";
    return isDue ? setTimeout(() => open.splice(0).map((each) => each.end("<p>")), 20) : response;
  });
  await crawled({ urlList: listFile(Object.keys(pages).map((path) => origin + path)), concurrency: 3 });
  expect(most).toBe(3);
});

test("errors, stalls and cut-off bodies are tried again", async () => {
  const pages = nursery(4);
  const failed = new Set<string>();
  const { origin } = await site((path, response) => {
    if (!pages[path] || failed.has(path)) return pages[path];
    failed.add(path);
    if (path === "/tree/0") return response.writeHead(429, { "retry-after": "0" }).end();
    if (path === "/tree/1") return response.writeHead(500).end();
    if (path === "/tree/2")
      return response.writeHead(200, { "content-length": 999 }).write("<p>", () => response.destroy()) || true;
    return path === "/tree/3" ? response : pages[path];
  });
  const result = await crawled({ urls: [`${origin}/tree/0`], timeoutSecs: 0.4 });
  expect(result.pages.map(({ html }) => html)).toEqual(TREES.slice(0, 4).map((tree) => treePage(tree)));
});

test("--urls fetches exactly the list, and says what it left out and why", async () => {
  const { origin, paths } = await site((path, response) => {
    if (path.startsWith("/loop")) return response.writeHead(302, { location: `${path}o` }).end();
    if (path === "/bomb")
      return response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2e6)));
    if (path === "/file") return response.writeHead(302, { location: "file:///notes.html" }).end();
    return path === "/pdf"
      ? response.writeHead(200, { "content-type": "application/pdf" }).end("%PDF")
      : nursery(3)[path];
  });
  const urlList = listFile(
    ["/", "/tree/1", "/tree/1#top", "/gone", "/loop", "/bomb", "/file", "/pdf"].map((path) => origin + path),
  );
  const result = await crawled({ urlList, maxRedirects: 2, maxPageBytes: 5000 });
  expect(result.paths).toEqual(["/", "/tree/1"]);
  expect(paths()).toHaveLength(10);
  expect(result.warnings.map((warning) => warning.split(`${origin}/`)[1])).toEqual([
    "gone: HTTP status 404",
    "loop: more than 2 redirects",
    "bomb: larger than 5000 bytes",
    "file: redirected to something that is not a web address",
    "pdf: not HTML, but application/pdf",
  ]);
});

test("credentials go only to their host, and into no file", async () => {
  const pages = nursery(3);
  const other = await site(pages);
  const own = await site((path, response) => {
    response.setHeader("set-cookie", "later=SECRET4; Path=/").setHeader("x-echo", "SECRET1");
    return path === "/tree/2"
      ? response.writeHead(302, { location: `http://localhost:${other.port}/tree/2` }).end()
      : pages[path];
  });
  const cookies = join(
    folderWith({ "c.txt": "# Netscape HTTP Cookie File\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tlogin\tSECRET2\n" }),
    "c.txt",
  );
  const urls = [`http://jo:SECRET3@127.0.0.1:${own.port}/tree/0`];
  const { out } = await crawled({ urls, cookies, headers: ["X-Key: SECRET1", "Accept-Language: de"] });

  const basic = `Basic ${btoa("jo:SECRET3")}`;
  expect(own.log.at(-1)?.headers).toMatchObject({
    "x-key": "SECRET1",
    cookie: "login=SECRET2; later=SECRET4",
    authorization: basic,
  });
  expect(other.log.at(-1)?.headers["accept-language"]).toBe("de");
  expect(JSON.stringify(other.log)).not.toMatch(/SECRET|Basic/);
  const files = [out, ...readdirSync(`${out}.state/replies`).map((name) => `${out}.state/replies/${name}`)];
  for (const file of files) expect(String(gunzipSync(readFileSync(file)))).not.toMatch(/SECRET|Basic/);
});

test("a site that sets a cookie and redirects to the same URL is entered", async () => {
  const { origin } = await site((path, response, { headers }) =>
    headers.cookie || path === "/robots.txt"
      ? nursery(3)[path]
      : response.writeHead(302, { "set-cookie": "a=1; Path=/", location: path }).end(),
  );
  expect((await crawled({ urls: [`${origin}/tree/0`] })).pages).toHaveLength(3);
});

test("with --proxy, every request goes through it", async () => {
  const target = await site({});
  const proxy = await site((url) => nursery(3)[url.slice(target.origin.length)]);
  const result = await crawled({ urls: [`${target.origin}/tree/0`], proxy: `http://jo:pw@127.0.0.1:${proxy.port}` });
  expect(result.pages).toHaveLength(3);
  expect(target.log).toEqual([]);
  expect(proxy.log[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("jo:pw")}`);
});

function scripted(path: string, response: ServerResponse) {
  const script = `fetch("/private/beacon").catch(() => {});
    fetch("/api" + location.pathname).then((r) => r.text()).then((html) => { app.innerHTML = html; })`;
  if (path === "/robots.txt") return "User-agent: *\nDisallow: /private/";
  if (path === "/app.js") return response.writeHead(200, { "content-type": "text/javascript" }).end(script);
  if (path.startsWith("/api/")) return nursery(3)[path.slice(4)];
  return (
    nursery(3)[path] && `<title>Trees</title><div id="app"></div><img src="/logo.png"><script src="/app.js"></script>`
  );
}

test("a site that JavaScript builds gets a message that says so", async () => {
  const { origin } = await site(scripted);
  expect((await crawled({ urls: [`${origin}/tree/0`] })).warnings[0]).toMatch(/built by JavaScript.*--render/);
});

describeWith("chromium", "--render", () => {
  test("archives the pages as built, and holds their scripts to robots.txt", async () => {
    const { origin, log, paths } = await site(scripted);
    const result = await crawled({ urls: [`${origin}/tree/0`], render: true });
    expect(result.pages.map(({ anchor }) => anchor)).toEqual(["Alder Common", "Birch Common", "Cedar Common"]);
    expect(result.pages[1].html).toContain("<h1>Birch Common</h1>");
    expect(paths().filter((path) => /private|logo|app/.test(path))).toEqual(["/app.js"]);
    for (const { headers } of log) expect(headers["user-agent"]).toMatch(/^sitefuse/);
  });
});
