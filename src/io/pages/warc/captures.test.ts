import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../test/support/command.ts";
import { html, read } from "../../../../test/support/inputs.ts";
import { warcBlock, warcRecord } from "../../../../test/support/warc.ts";
import { findSites } from "../sites.ts";

const url = "http://a.example/p";
const on = (day) => `2024-05-0${day}T10:00:00Z`;
const whole = (path) => warcRecord({ url: `http://a.example/${path}`, body: html(path) });

describe.each([
  ["plain", (record) => record],
  ["gzipped", (record) => gzipSync(record)],
])("in a %s WARC,", (_, pack) => {
  /** What becomes of `url`, whose records stand between two others that must not suffer. */
  async function outcome(...records) {
    const inputs = [folderWith({ "a.warc": Buffer.concat([whole("a"), ...records, whole("z")].map(pack)) })];
    const [texts, [{ setAside }]] = [await read({ inputs }), await findSites({ inputs })];
    expect(texts).toMatchObject({ "a.example http://a.example/a": "a", "a.example http://a.example/z": "z" });
    return texts[`a.example ${url}`] ?? setAside[0]?.reason;
  }
  const cut = { url, body: "<h1>11" };

  it.each([
    ["marked as truncated", warcRecord({ ...cut, warcHeaders: { "WARC-Truncated": "time" } })],
    ["of status 206", warcRecord({ ...cut, status: 206, headers: { "Content-Range": "bytes 0-5/90" } })],
    ["shorter than its Content-Length", warcRecord({ ...cut, headers: { "Content-Length": "90" } })],
    ["without its last chunk", warcRecord({ url, body: "9\r\n<h1>11", headers: { "Transfer-Encoding": "chunked" } })],
    ["whose headers have no end", warcBlock(url, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n")],
  ])("a capture %s gives no value", async (_, record) => {
    expect(await outcome(record)).toContain("cut short");
  });

  it.each([
    ["an empty block", "", "the capture is empty"],
    ["no headers", `HTTP/1.0 200 OK\r\n\r\n${html("x")}`, "x"],
    ["no status line", html("x"), "x"],
    ["bare line feeds", `HTTP/1.1 200\nContent-Type: text/html\n\n${html("x")}`, "x"],
    ["an interim response", `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n${html("x")}`, "x"],
    ["a range that is all of it", "HTTP/1.1 206 P\r\nContent-Range: bytes 0-3/4\r\n\r\n<p>x", "x"],
  ])("a record with %s costs no other", async (_, block, expected) => {
    expect(await outcome(warcBlock(url, block))).toBe(expected);
  });

  const first = { "WARC-Record-ID": "<urn:a>", "WARC-Payload-Digest": "sha1:A" };
  const earlier = [
    warcRecord({ url, body: html("A"), date: on(1), warcHeaders: first }),
    warcRecord({ url, body: html("B"), date: on(2) }),
  ];

  it("a whole capture stands against a later one that is not", async () => {
    const later = warcRecord({ ...cut, date: on(3), warcHeaders: { "WARC-Truncated": "length" } });
    expect(await outcome(...earlier, later)).toBe("B");
  });

  it.each([
    [{ "WARC-Refers-To": "<urn:a>" }, "A"],
    [{ "WARC-Payload-Digest": "sha1:A" }, "A"],
    [{ "WARC-Refers-To-Target-URI": url, "WARC-Refers-To-Date": on(1) }, "A"],
    [{ "WARC-Refers-To-Target-URI": "http://a.example/z", "WARC-Refers-To-Date": on(1) }, "z"],
    [{ "WARC-Payload-Digest": "sha1:C" }, "it repeats a capture that is not among the inputs"],
  ])("a revisit with %j gives %j", async (names, expected) => {
    const revisit = warcBlock(url, "", { "WARC-Type": "revisit", "WARC-Date": on(3), ...names });
    expect(await outcome(...earlier, revisit)).toBe(expected);
  });
});

it("JSON responses are pages, but not those that pages fetched", async () => {
  const json = (address) =>
    warcRecord({ url: address, body: '{"a":1}', headers: { "Content-Type": "application/json" } });
  const request = warcBlock("http://ads.example/", "GET / HTTP/1.1\r\nReferer: x\r\n\r\n", { "WARC-Type": "request" });
  const records = [whole("a"), json(url), json("http://api.example/1"), json("http://ads.example/"), request];
  const texts = await read({ inputs: [folderWith({ "a.warc": Buffer.concat(records) })] });
  expect(texts).toEqual({ "a.example http://a.example/a": "a", "api.example http://api.example/1": "a 1" });
});
