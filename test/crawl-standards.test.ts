import { once } from "node:events";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { crawl } from "../src/commands/crawl.ts";
import { range } from "../src/core/collections.ts";
import { proxyFromEnvironment } from "../src/io/crawl/net/proxy.ts";
import { parseRobots } from "../src/io/crawl/net/robots.ts";
import { readSitemap } from "../src/io/crawl/sitemap.ts";
import { folderWith } from "./support/command.ts";
import { freePorts, startSitefuse } from "./support/processes.ts";
import { makeCertificates } from "./support/tls.ts";
import { archived, crawled, layout, listFile, nursery, site } from "./support/web.ts";

async function warningsOf(options) {
  const warnings = [];
  const out = join(folderWith(), "a.warc.gz");
  await expect(crawl({ ...options, out, onWarning: (message) => warnings.push(message) })).rejects.toThrow("no page");
  return warnings.join("\n");
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test.each([
  ["/*?f[a]=", "/s?f[a]=1", false],
  ["/*?f%5ba%5d=", "/s?f[a]=1", false],
  ["/%7Ejoe/", "/~joe/a", false],
  ["/~joe/", "/%7ejoe/a", false],
  ["/ツ", "/%E3%83%84", false],
  ["/s?q=o'x", "/s?q=o'x", false],
  ["/go?to=https://a", "/go?to=https%3A%2F%2Fa", false],
  ["/file-%2A.html", "/file-*.html", false],
  ["/a$b", "/a$b", false],
  ["/a$ # the end", "/ab", true],
  ["/a/b", "/a%2Fb", true],
])("under Disallow: %s, whether %s is allowed is %s", (rule, path, allowed) => {
  const robots = parseRobots("http://a.example/robots.txt", `User-agent: *\nDisallow: ${rule}`);
  expect(robots.allows(`http://a.example${path}`)).toBe(allowed);
});

test("a redirected robots.txt holds where pages may not redirect", async () => {
  const pages = { ...nursery(3), "/rules": "User-agent: *\nDisallow: /tree/1" };
  const { origin } = await site((path, response) =>
    path === "/robots.txt" ? response.writeHead(301, { location: "/rules" }).end() : pages[path],
  );
  expect((await crawled({ urls: [`${origin}/tree/0`], maxRedirects: 0 })).paths).toEqual(["/tree/0", "/tree/2"]);
});

test.each([
  '<sm:urlset xmlns:sm="x"><sm:url><sm:loc>/p?a&amp;b</sm:loc></sm:url></sm:urlset>',
  "<urlset><url><loc><![CDATA[/p?a&b]]></loc><image:loc>/logo</image:loc></url></urlset>",
  '<rss version="2.0"><channel><item><link>/p?a&amp;b</link></item></channel></rss>',
  `<feed><link rel="self" href="/feed"/><entry><link href='/p?a&amp;b'/></entry></feed>`,
])("the sitemap %s names its page", (text) => {
  const sitemap = readSitemap({ body: Buffer.from(text), url: "http://a.example/map", zone: "public" });
  expect(sitemap).toMatchObject({ nested: false, urls: ["http://a.example/p?a&b"] });
});

test("a sitemap index is read to its end", async () => {
  const listing = (root, paths) => `<${root}>${paths.map((path) => `<loc>${path}</loc>`).join("")}</${root}>`;
  const files = range(30).map((n) => `/map-${n}.xml`);
  const pages = { ...nursery(4), "/": layout("Nursery", ""), "/sitemap.xml": listing("sitemapindex", files) };
  for (const [n, file] of files.entries()) {
    const paths =
      n < 29 ? range(4).map((m) => `/news/${"a/".repeat(1 + (n % 6))}x${m}`) : range(4).map((m) => `/tree/${m}`);
    pages[file] = listing("urlset", paths);
  }
  expect((await crawled({ urls: [`${(await site(pages)).origin}/tree/0`] })).pages).toHaveLength(4);
});

test("a link's query is sent in its page's encoding, and its path in UTF-8", async () => {
  const { origin, paths } = await site((path, response) => {
    const page = Buffer.from(`${nursery(1)["/tree/0"]}<a href="/\xe4/1?q=\xe4\xe0">x</a>`, "latin1");
    return path === "/tree/0" && response.setHeader("content-type", "text/html; charset=windows-1251").end(page);
  });
  await crawled({ urls: [`${origin}/tree/0`] });
  expect(paths()).toContain("/%D0%B4/1?q=%E4%E0");
});

test("headers may be long, and hold raw UTF-8; a page's encoding may be one that browsers refuse", async () => {
  const octets = (text) => Buffer.from(text).toString("latin1");
  const { origin, log } = await site((path, response) => {
    const headers = { location: octets("/café"), "set-cookie": octets("город=Тула"), link: "x".repeat(18_000) };
    if (path === "/old") return response.writeHead(302, headers).end();
    return path === "/caf%C3%A9" && "<meta charset=iso-2022-kr><p>x";
  });
  const cookies = join(folderWith({ "c.txt": "127.0.0.1\tFALSE\t/\tFALSE\t0\tимя\tИван" }), "c.txt");
  expect((await crawled({ urlList: listFile([`${origin}/old`]), cookies })).paths).toEqual(["/caf%C3%A9"]);
  expect(log.at(-1).headers.cookie).toBe(octets("имя=Иван; город=Тула"));
});

test("a dead host is called that", async () => {
  const warnings = await warningsOf({ urls: [`http://127.0.0.1:${(await freePorts(1))[0]}/a`] });
  expect(warnings).toMatch(/\/a: nothing answers there \(connect ECONNREFUSED/);
});

test.each([
  ["http://a.example/", { HTTP_PROXY: "p:1", HTTPS_PROXY: "q:1" }, "http://p:1"],
  ["https://a.example/", { HTTP_PROXY: "p:1" }, undefined],
  ["https://a.example/", { https_proxy: "http://p:1", HTTPS_PROXY: "q:1" }, "http://p:1"],
  ["http://www.a.example/", { HTTP_PROXY: "p:1", NO_PROXY: "b.example, A.example" }, undefined],
  ["http://a.example/", { HTTP_PROXY: "p:1", NO_PROXY: ".a.example" }, undefined],
  ["http://ba.example/", { HTTP_PROXY: "p:1", NO_PROXY: "a.example,ba.example:81" }, "http://p:1"],
  ["http://[::1]:81/", { HTTP_PROXY: "p:1", NO_PROXY: "::1" }, undefined],
])("%s under %j goes through %s", (url, env, proxy) => {
  expect(proxyFromEnvironment(url, env)).toBe(proxy);
});

test("a proxy from the environment gets a key without a password, and its refusal is named", async () => {
  const target = await site({});
  const proxy = await site((url, response, { headers }) =>
    headers["proxy-authorization"] === `Basic ${btoa("KEY:")}`
      ? response.setHeader("link", "x".repeat(18_000)) && nursery(2)[url.slice(target.origin.length)]
      : response.writeHead(407).end(),
  );
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("no_proxy", "other.example");
  vi.stubEnv("http_proxy", `http://KEY:@127.0.0.1:${proxy.port}`);
  const urls = [`${target.origin}/tree/0`];
  expect([(await crawled({ urls })).pages.length, target.log]).toEqual([2, []]);
  expect(await warningsOf({ urls, proxy: proxy.origin })).toContain("the proxy refuses the login");
});

test("HTTPS works under an authority that is named, directly and through a tunnel, and under no other", async () => {
  const folder = folderWith();
  const { caFile, cert, key } = makeCertificates(folder);
  const serve = () =>
    listening(
      createServer({ cert, key }, ({ url }, to) => to.writeHead(nursery(2)[url] ? 200 : 404).end(nursery(2)[url])),
    );
  const [direct, hidden, tunnels] = [await serve(), await serve(), new Set()];
  const proxy = createProxy().on("connect", ({ url, headers }, client) => {
    tunnels.add(`${url} ${headers["proxy-authorization"]}`);
    client.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(connect(hidden, "127.0.0.1").on("error", () => {})).pipe(client);
  });
  const urls = [direct, hidden].map((port) => `https://localhost:${port}/tree/0`);
  expect(await warningsOf({ urls: [urls[0]] })).toMatch(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/);

  const HTTPS_PROXY = `http://KEY:@127.0.0.1:${await listening(proxy)}`;
  const env = { NODE_EXTRA_CA_CERTS: caFile, HTTPS_PROXY, NO_PROXY: `localhost:${direct}` };
  const command = startSitefuse(["crawl", ...urls, "-o", join(folder, "a.warc.gz")], env);
  expect(await command.exited, command.output()).toBe(0);
  expect(await archived(join(folder, "a.warc.gz"))).toHaveLength(4);
  expect([...tunnels]).toEqual([`localhost:${hidden} Basic ${btoa("KEY:")}`]);
});
