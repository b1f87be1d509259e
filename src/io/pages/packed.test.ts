import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compress, compressUsingDict, createCCtx } from "@bokuweb/zstd-wasm";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { html, read, readFolder } from "../../../test/support/inputs.ts";
import { describeWith } from "../../../test/support/programs.ts";
import { warcRecord } from "../../../test/support/warc.ts";
import { dropUnpacked } from "../packed/scratch.ts";
import { decompressZstd } from "../packed/zstd.ts";
import { loadPage } from "./load.ts";
import { readInputs } from "./sites.ts";

const zip = (files, level = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, body]) => [name, Buffer.from(body)])), { level }),
  );
const readFile = (name, bytes) => read({ inputs: [join(folderWith({ [name]: bytes }), name)] });
const under = (top, files) => Object.fromEntries(Object.entries(files).map(([name, body]) => [top + name, body]));

const LONG = `${"deep/".repeat(30)}é.html`;
const FILES = { "north/1.html": html("one"), "north/item?id=2": html("two"), [`south/${LONG}`]: html("three") };
const TEXTS = { "north 1.html": "one", "north item?id=2": "two", [`south ${LONG}`]: "three" };
const RECORDS = ["a", "b"].map((name) => warcRecord({ url: `http://shop.example/${name}`, body: html(name) }));
const CAPTURED = { "shop.example http://shop.example/a": "a", "shop.example http://shop.example/b": "b" };

describe("a zip file", () => {
  it.each([
    ["of site folders", zip(FILES)],
    ["without compression", zip(FILES, 0)],
    ["of the folder above them, from a Mac", zip({ ...under("me/pages/", FILES), "__MACOSX/me/._x.html": "junk" })],
  ])("%s is read as if unpacked", async (_, bytes) => {
    expect(await readFile("pages.zip", bytes)).toEqual(TEXTS);
  });

  it("is a site of its own name, or of the name of the folder in it", async () => {
    const page = { "1.html": html("one") };
    expect(await readFile("north.zip", zip(page))).toEqual({ "north 1.html": "one" });
    expect(await readFile("x.zip", zip(under("shop.example/p/", page)))).toEqual({ "shop.example p/1.html": "one" });
    const texts = await readFolder({
      "north.zip": zip(page),
      "south.zip": zip(under("saved/", page)),
      "west/1.html": "x",
    });
    expect(Object.keys(texts)).toEqual(["north 1.html", "south 1.html", "west 1.html"]);
  });

  it("loses only its damaged page, and is refused if it is cut short", async () => {
    const bytes = zip(FILES, 0);
    bytes.write("ONE", bytes.indexOf("one"));
    expect(await readFile("a.zip", bytes)).toEqual({ ...TEXTS, "north 1.html": expect.stringContaining("checksum") });
    await expect(readFile("a.zip", bytes.subarray(0, 300))).rejects.toThrow(/a.zip: not a readable archive/);
  });

  it.each([
    ["stored", 0, Buffer.concat(RECORDS.map((record) => gzipSync(record)))],
    ["deflated", 6, Buffer.concat(RECORDS.map((record) => gzipSync(record)))],
    ["deflated, and gzipped as a whole", 6, gzipSync(Buffer.concat(RECORDS))],
  ])("gives the pages of a WARC that is %s in it, as in WACZ", async (_, level, warc) => {
    const files = { "datapackage.json": '{"a":1}', "pages/pages.jsonl": '{"a":1}', "archive/data.warc.gz": warc };
    expect(await readFile("crawl.wacz", zip(files, level))).toEqual(CAPTURED);
  });
});

describeWith("tar", "a tar file", (tar) => {
  const packed = (flag) => execFileSync(tar, [flag, "-", "."], { cwd: folderWith(FILES) });

  it.each([
    ["a.tar", "-cf"],
    ["a.tgz", "-czf"],
  ])("%s is read as if unpacked", async (name, flag) => {
    expect(await readFile(name, packed(flag))).toEqual(TEXTS);
  });

  it("is read under zstd, and refused if it is cut short", async () => {
    expect(await readFile("a.tar.zst", compress(packed("-cf"), 3))).toEqual(TEXTS);
    await expect(readFile("a.tgz", packed("-czf").subarray(0, 200))).rejects.toThrow(/cannot be decompressed/);
  });

  it("has references that hold where nothing is unpacked yet, as on a worker", async () => {
    const { sites } = await readInputs({ inputs: [folderWith({ "a.tgz": packed("-czf") })] });
    dropUnpacked();
    expect((await loadPage(JSON.parse(JSON.stringify(sites[0].pages[0])))).stringValue(0)).toBe("one");
  });
});

describe("zstd", () => {
  const frames = (pack) => Buffer.concat(RECORDS.map(pack));

  it("packs a WARC by record, as a whole, or with a dictionary in its first frame", async () => {
    const dictionary = Buffer.concat(RECORDS);
    const stored = compress(dictionary, 3);
    const start = Buffer.from([0x5d, 0x2a, 0x4d, 0x18, 0, 0, 0, 0]);
    start.writeUInt32LE(stored.length, 4);
    const context = createCCtx();
    for (const bytes of [
      frames((record) => compress(record, 3)),
      compress(Buffer.concat(RECORDS), 3),
      Buffer.concat([start, stored, frames((record) => compressUsingDict(context, record, dictionary, 3))]),
    ]) {
      expect(await readFile("a.warc.zst", bytes)).toEqual(CAPTURED);
    }
  });

  it("packs a response's body", async () => {
    const response = { url: "http://a.example/", body: compress(strToU8(html("z")), 3) };
    const record = warcRecord({ ...response, headers: { "Content-Encoding": "zstd" } });
    expect(Object.values(await readFile("a.warc", record))).toEqual(["z"]);
  });

  it("reads a frame that does not state its size, up to the limit", async () => {
    const repeated = (isLast) => Buffer.from([isLast ? 3 : 2, 0, 0x10, 0x61]);
    const frame = Buffer.concat([
      Buffer.from("28b52ffd0058", "hex"),
      ...Array(8).fill(repeated(false)),
      repeated(true),
    ]);
    expect((await decompressZstd(frame, 2 ** 21)).equals(Buffer.alloc(9 * 2 ** 17, "a"))).toBe(true);
    await expect(decompressZstd(frame, 2 ** 20)).rejects.toThrow("limit of 1 MB");
  });
});

describe("MHTML", () => {
  const part = (type, location, body) =>
    `--B\r\nContent-Type: ${type}\r\nContent-Transfer-Encoding: quoted-printable\r\nContent-Location: ${location}\r\n\r\n${body}\r\n`;
  const saved = (body, type = "text/html") =>
    `From: <Saved by Blink>\r\nDate: Wed, 1 May 2024 12:00:00 +0200\r\nContent-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n${part(type, "https://a.example/p", body)}${part("text/html", "https://ads.example/", "advert")}--B--\r\n`;

  it("gives its first page without the frames, in that page's encoding", async () => {
    const texts = await readFolder({
      "s/1.mhtml": saved("<p class=3D'a'>=E2=82=\r\n=AC5"),
      "s/2.MHT": saved("<p>=C4=C1", "text/html; charset=koi8-r"),
      "s/3": saved("<meta charset=3Dkoi8-r><p>=CE=C5=D4"),
      "s/4.mhtml": saved("<p>114 cm").replace(/4 cm.*/s, ""),
    });
    expect(Object.values(texts)).toEqual(["€5", "да", "нет", "InputError: cut short"]);
  });

  it("says where and when the page was saved", async () => {
    const { sites } = await readInputs({ inputs: [folderWith({ "1.mhtml": saved("x") })] });
    expect(sites[0].pages).toMatchObject([{ url: "https://a.example/p", fetched: "2024-05-01T10:00:00Z" }]);
  });
});

it("counts whatever is not read, by its kind", async () => {
  const image = warcRecord({ url: "http://shop.example/logo", headers: { "Content-Type": "image/png" } });
  const folder = folderWith({
    "index.html": html("mirror"),
    "a.warc": Buffer.concat([...RECORDS, image]),
    "north.zip": zip({ "1.html": html("one"), "2.html": html("two"), "a.PNG": "", "b.json": "{}", "in.zip": zip({}) }),
    "pages.7z": "7z",
  });
  expect((await readInputs({ inputs: [folder] })).unread).toEqual({
    ".7z": 1,
    ".png": 1,
    ".json": 1,
    "a mirror's index": 1,
    "an archive inside another": 1,
    "image/png": 1,
  });
});
