import { execFile } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { html, read, readFolder } from "../../../test/support/inputs.ts";
import { describeWith } from "../../../test/support/programs.ts";
import { warcRecord } from "../../../test/support/warc.ts";
import { MAX_PAGE_BYTES } from "../../html/limits.ts";
import { ANCHOR_HEADER } from "./model.ts";
import { findSites } from "./sites.ts";

describe("folders", () => {
  it("takes each folder as a site, with the pages below it", async () => {
    const files = { "b/x/1.htm": html("one"), "a/2.HTML": html("two"), "a/3.html.gz": gzipSync(html("three")) };
    expect(Object.entries(await readFolder({ ...files, "notes.txt": "", "a/logo.png": "" }))).toEqual([
      ["a 2.HTML", "two"],
      ["a 3.html.gz", "three"],
      ["b x/1.htm", "one"],
    ]);
  });

  it("takes a folder with pages directly in it as one site, as it does pages given one by one", async () => {
    const folder = folderWith({ "1.html": html("one"), "more/2.html": html("two") });
    const site = basename(folder);
    expect(await read({ inputs: [folder] })).toEqual({ [`${site} 1.html`]: "one", [`${site} more/2.html`]: "two" });
    expect(await read({ inputs: [join(folder, "1.html")] })).toEqual({ [`${site} 1.html`]: "one" });
  });

  it("leaves out what browsers, archivers and sitefuse put beside the pages", async () => {
    const texts = await readFolder({
      "shop/Café crème.html": html("kept"),
      "shop/Café crème_files/frame.html": html("advert"),
      "shop/Café crème-Dateien/frame.html": html("advert"),
      "shop/case_files/1.html": html("kept too"),
      "shop/._1.html": "junk",
      "__MACOSX/shop/1.html": "junk",
      "out/report.html": html("report"),
      "out/schema.json": "{}",
    });
    expect(texts).toEqual({ "shop Café crème.html": "kept", "shop case_files/1.html": "kept too" });
  });

  it("knows a page without an extension by its content", async () => {
    const texts = await readFolder({
      "s/item.php?id=7": `\ufeff\n<HTML><BODY>seven`,
      "s/v1.2": gzipSync(html("zipped")),
      "s/wide": Buffer.from(`\ufeff${html("wide")}`, "utf16le"),
      "s/feed": "<?xml version='1.0'?><rss version='2.0'><title>News</title>",
      "s/app.js?v=3": "document.write('<div>')",
      LICENSE: "Permission is granted",
    });
    expect(texts).toEqual({ "s item.php?id=7": "seven", "s v1.2": "zipped", "s wide": "wide" });
  });

  it("decodes as a browser does, and as UTF-8 where nothing is declared", async () => {
    const texts = await readFolder({
      "s/1.html": Buffer.from('<meta charset="iso-8859-1">caf\xe9 \x80', "latin1"),
      "s/2.html": Buffer.from(
        `<!--${"-x".repeat(2000)}--><META HTTP-EQUIV=Content-Type CONTENT="text/html; charset=Shift_JIS">\x93\xfa\x96\x7b`,
        "latin1",
      ),
      "s/3.html": "<p>naïve",
    });
    expect(Object.values(texts)).toEqual(["café €", "日本", "naïve"]);
  });

  it("sets aside what is not UTF-8 and names no encoding, until it is told one", async () => {
    const latin1 = (text) => Buffer.from(text, "latin1");
    const folder = folderWith({
      "s/1.html": latin1("<p>H\xf6he 339,90\xa0\x80"),
      "s/2.html": latin1("<meta charset=utf-8><p>Gr\xf6\xdfe"),
      "s/3.html": "<p>Größe",
      "s/4.html": latin1("<p>\xd6\xe5\xed\xe0 5"),
      "s/6.html": "<meta charset=iso-2022-kr><p>x",
    });
    const unknown = expect.stringContaining("--encoding");
    const texts = Object.values(await read({ inputs: [folder] }));
    expect(texts).toEqual([unknown, "Gr\ufffd\ufffde", "Größe", unknown, unknown]);
    const told = await read({ inputs: [folder], encoding: "windows-1251" });
    expect(told).toMatchObject({ "s 3.html": "Größe", "s 4.html": "Цена 5" });
    const western = await read({ inputs: [folder], encoding: "windows-1252" });
    expect(western).toMatchObject({ "s 1.html": "Höhe 339,90 €", "s 2.html": "Größe" });
  });

  it.each([
    ["a mirror's index", "pages", "index.html a/1.html a/2.html b/1.html b/2.html", ["a", "b"]],
    ["HTTrack's own files", "pages", "index.html hts-cache/x.html a.example/index.html", ["a.example"]],
    ["a scraper's settings", "pages", "config.json a/1.html a/2.html b/1.json b/2.json", ["a", "b"]],
    ["a host's home page", "a.example", "index.html a/1.html a/2.html b/1.html b/2.html", ["a.example"]],
    ["a home page, if each is one page", "shop", "index.html a/index.html b/index.html", ["shop"]],
  ])("finds the sites in the folders beside %s", async (_, top, paths, names) => {
    const folder = folderWith(Object.fromEntries(paths.split(" ").map((path) => [`${top}/${path}`, "x"])));
    expect((await findSites({ inputs: [join(folder, top)] })).map(({ name }) => name)).toEqual(names);
  });

  it("sets aside a response that is not JSON", async () => {
    const texts = await readFolder({
      "s/1.json": '{"n":12345678901234567890}',
      "s/2.json": 'done({"n":1})',
      "s/3.json": "{",
    });
    expect(Object.values(texts)).toEqual([
      "n 12345678901234567890",
      ...Array(2).fill(expect.stringContaining("not valid JSON")),
    ]);
  });

  it("follows links, but not in circles, and warns of broken ones", async () => {
    const folder = folderWith({ "in/s/1.html": html("one"), "elsewhere/2.html": html("two") });
    symlinkSync(join(folder, "elsewhere"), join(folder, "in/t"));
    symlinkSync(join(folder, "in"), join(folder, "in/s/loop"));
    symlinkSync(join(folder, "gone"), join(folder, "in/s/3.html"));
    const warnings = [];
    const texts = await read({ inputs: [join(folder, "in")], onWarning: (message) => warnings.push(message) });
    expect(texts).toEqual({ "s 1.html": "one", "t 2.html": "two" });
    expect(warnings).toEqual([expect.stringContaining("3.html")]);
  });

  it("names sites and gives pages their addresses when told", async () => {
    const folder = folderWith({ "p/a b#1.html.gz": "", "p/item.php?id=7": html("") });
    const [site] = await findSites({ sites: { acme: folder }, baseUrls: { acme: "https://acme.example/shop" } });
    expect(site.name).toBe("acme");
    expect(site.pages.map(({ url }) => url)).toEqual([
      "https://acme.example/shop/p/a%20b%231.html",
      "https://acme.example/shop/p/item.php?id=7",
    ]);
  });

  it("says what was expected", async () => {
    const folder = folderWith({ "a/pages/1.html": "", "b/pages/1.html": "", "c/table.csv": "" });
    const [a, b, c] = ["a", "b", "c"].map((name) => join(folder, name));
    await expect(findSites({})).rejects.toThrow(/no input: expected a folder/);
    await expect(findSites({ inputs: [c] })).rejects.toThrow(/no pages in .*c: expected a folder/);
    await expect(findSites({ inputs: [`${c}x`] })).rejects.toThrow(/cx does not exist/);
    await expect(findSites({ inputs: [a, b] })).rejects.toThrow(/both "pages".*--site/);
    await expect(findSites({ inputs: [a], baseUrls: { x: "http://x/" } })).rejects.toThrow(/the sites are pages/);
    await expect(findSites({ inputs: [a], baseUrls: { pages: "x.example" } })).rejects.toThrow(/starts with http/);
  });

  it("refuses empty, damaged and oversized pages one by one", async () => {
    const folder = folderWith({
      "s/bomb.html.gz": Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(2 ** 20, "a")))),
      "s/cut.html.gz": gzipSync(html("x")).subarray(0, 20),
      "s/empty.html": "",
      "s/huge.html": "",
    });
    truncateSync(join(folder, "s/huge.html"), MAX_PAGE_BYTES + 1);
    expect(Object.values(await read({ inputs: [folder] }))).toEqual([
      "InputError: larger than the limit of 64 MB when decompressed",
      expect.stringContaining("InputError: cannot be decompressed"),
      "InputError: empty",
      "InputError: larger than the limit of 64 MB",
    ]);
  });
});

describe("WARC", () => {
  const chunked = (bytes) =>
    Buffer.concat(
      ["a;x=y\r\n", bytes.subarray(0, 10), `\r\n${(bytes.length - 10).toString(16)}\r\n`, bytes.subarray(10)]
        .concat("\r\n0\r\n\r\n")
        .map((part) => Buffer.from(part)),
    );
  const sent = (path, body, headers) => warcRecord({ url: `https://www.a.example/${path}`, body, headers });
  const records = [
    sent("br", brotliCompressSync(html("br")), { "Content-Encoding": "br" }),
    sent("chunked", chunked(gzipSync(html("chunked"))), { "transfer-encoding": "Chunked", "content-encoding": "gzip" }),
    sent("decoded", html("decoded"), { "Transfer-Encoding": "chunked", "Content-Encoding": "gzip" }),
    sent("deflate", deflateSync(html("deflate")), { "Content-Encoding": "deflate" }),
    sent("raw", deflateRawSync(html("raw")), { "Content-Encoding": "deflate" }),
    sent("koi", Buffer.from([0xc4, 0xc1]), { "Content-Type": "text/html; charset=koi8-r", Title: "日本" }),
    sent("logo", "PNG", { "Content-Type": "image/png" }),
    warcRecord({ url: "<http://b.example:8080/p>", body: html("new"), date: "2024-06-01T00:00:00.5Z" }),
    warcRecord({ url: "http://b.example:8080/p", body: html("old"), date: "2024-06-01T00:00:00Z" }),
    warcRecord({
      url: "http://b.example:8080/p",
      date: "2024-07-01T00:00:00Z",
      warcHeaders: { "WARC-Type": "revisit" },
    }),
    warcRecord({ url: "http://b.example:8080/moved", status: 301, body: html("Moved") }),
  ];
  const expected = {
    ...Object.fromEntries(
      ["br", "chunked", "decoded", "deflate", "raw"].map((name) => [`a.example https://www.a.example/${name}`, name]),
    ),
    "a.example https://www.a.example/koi": "да",
    "b.example_8080 http://b.example:8080/p": "new",
  };

  it.each([
    ["plain", "x.warc", Buffer.concat(records)],
    ["gzipped by record", "x.warc.gz", Buffer.concat(records.map((record) => gzipSync(record)))],
    ["gzipped as a whole", "x.WARC.GZ", gzipSync(Buffer.concat(records))],
    ["under another name", "capture.dat", Buffer.concat(records)],
  ])("reads the latest capture of each page, %s", async (_, name, bytes) => {
    expect(await read({ inputs: [join(folderWith({ [name]: bytes }), name)] })).toEqual(expected);
  });

  it("keeps the time and the anchor text, and sets errors aside", async () => {
    const warcHeaders = { [ANCHOR_HEADER]: encodeURIComponent("Crème 100%") };
    const folder = folderWith({
      "1.warc": warcRecord({ url: "http://a.example/1", body: html("x"), warcHeaders }),
      "2.warc": warcRecord({ url: "http://a.example/2", body: html("Not found"), status: 404 }),
    });
    expect(await findSites({ inputs: [folder] })).toMatchObject([
      {
        pages: [{ url: "http://a.example/1", fetched: "2024-05-01T10:00:00Z", anchor: "Crème 100%" }],
        setAside: [{ page: "http://a.example/2", reason: "HTTP status 404" }],
      },
    ]);
  });

  it.each([
    ["plain", (record) => record],
    ["gzipped", (record) => gzipSync(record)],
  ])("keeps the pages before the cut of a %s file, and says so", async (_, pack) => {
    const [first, second] = [pack(records[0]), pack(records[1])];
    for (const kept of [15, second.length >> 1, second.length - 30]) {
      const warnings = [];
      const folder = folderWith({ "x.warc": Buffer.concat([first, second.subarray(0, kept)]) });
      const texts = await read({ inputs: [folder], onWarning: (message) => warnings.push(message) });
      expect(Object.values(texts)).toEqual(["br"]);
      expect(warnings).toEqual([expect.stringContaining("x.warc is damaged")]);
    }
  });

  it("refuses what is not a WARC", async () => {
    await expect(readFolder({ "x.warc": "name,price\n" })).rejects.toThrow(/x.warc is not a readable WARC/);
    const endless = gzipSync(`WARC/1.0\r\nName: ${"x".repeat(2 ** 24)}`);
    await expect(readFolder({ "x.warc.gz": endless })).rejects.toThrow(/headers are longer than the limit/);
  });
});

describeWith("wget", "what wget saves", (wget) => {
  it("reads its mirror and its WARC", async () => {
    const server = createServer(({ url }, response) => {
      if (url === "/old") return response.writeHead(302, { Location: "/item?id=2" }).end(html("Moved"));
      const links = ["/item?id=1", "/old", "/gone"].map((href) => `<a href="${href}"></a>`).join("");
      response.writeHead(url === "/" || url.startsWith("/item") ? 200 : 404, {
        "Content-Type": "text/html",
        "Content-Encoding": "gzip",
      });
      response.write(gzipSync(html(url + links)));
      response.end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { port } = server.address();
    const cwd = folderWith();
    const flags = ["--no-config", "--no-proxy", "-r", "--compression=gzip", "-P", "mirror", "--warc-file=crawl"];
    // wget exits 8 because of the broken link.
    await expect(promisify(execFile)(wget, [...flags, `http://127.0.0.1:${port}/`], { cwd })).rejects.toMatchObject({
      code: 8,
    });
    const texts = ["/", "/item?id=1", "/item?id=2"];
    expect(Object.values(await read({ inputs: [join(cwd, "mirror")] }))).toEqual(texts);
    expect(Object.values(await read({ inputs: [join(cwd, "crawl.warc.gz")] }))).toEqual(texts);
  });
});
