// biome-ignore-all lint/suspicious/noTemplateCurlyInString: OXPath's variables are written this way
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import { expect, test } from "vitest";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { kiteHtml, kiteWrapper } from "./support/kite-page.ts";

const WRAPPER = 'doc("${page}")//li:<kite>[b:<name=string(.)>][? i:<colour=string(.)>]';
const HOSTILE = '=1+1 <x> & "\u0001';

function shop(files: Record<string, string | Uint8Array> = {}) {
  const folder = folderWith({
    "w.oxp": WRAPPER,
    "shop/a.html": "<li><b>Delta</b><i>red</i><i>blue</i><li><b>Box</b><i>green</i>",
    "shop/b.html": `<li><b>${HOSTILE.replace("<", "&lt;")}</b>`,
    ...files,
  });
  return (name: string) => join(folder, name);
}

test("a wrapper runs on the file that its doc() names, and prints nested JSON", async () => {
  const at = shop({ "utf16.oxp": Buffer.from(`\ufeff${WRAPPER}\r\n`, "utf16le") });
  const { stdout } = await sitefuse("oxpath", at("utf16.oxp"), "--var", "page=shop/a.html");
  expect(JSON.parse(stdout)).toEqual({
    kite: [
      { name: "Delta", colour: ["red", "blue"] },
      { name: "Box", colour: ["green"] },
    ],
  });
});

test("on saved pages it writes JSON, XML and CSV, in which a page's text stays text", async () => {
  const at = shop();
  const { stderr } = await sitefuse("oxpath", at("w.oxp"), "--pages", at("shop"), "-o", at("out"));
  expect(stderr).toContain("3 rows of 2 columns written");
  expect(csvRows(at("out/records.csv")).map(Object.values)).toEqual([
    ["shop", "a.html", "1", "Delta", "red | blue"],
    ["shop", "a.html", "2", "Box", "green"],
    ["shop", "b.html", "1", `'${HOSTILE}`, ""],
  ]);
  expect(JSON.parse(readFileSync(at("out/records.json"), "utf8"))[1].kite).toEqual([{ name: HOSTILE }]);
  const xml = new DOMParser({ onError: onErrorStopParsing }).parseFromString(
    readFileSync(at("out/records.xml"), "utf8"),
    "text/xml",
  );
  expect([...xml.getElementsByTagName("name")].at(-1)?.textContent).toBe('=1+1 <x> & "\ufffd');
});

test("--check needs no variables, and shows where a fault is", async () => {
  const at = shop({ "bad.oxp": 'doc("x")\n  //li:<kite[b]' });
  expect(await sitefuse("oxpath", at("w.oxp"), "--check")).toMatchObject({ status: 0, stdout: "" });
  const { status, stderr } = await sitefuse("oxpath", at("bad.oxp"), "--check");
  expect(status).toBe(2);
  expect(stderr).toContain('bad.oxp, line 2, column 13: expected ">", found "["\n    //li:<kite[b]\n              ^');
});

test("an exported wrapper runs", async () => {
  const at = shop({ "kites.json": kiteWrapper, "kites/1.html": kiteHtml });
  expect((await sitefuse("oxpath", at("kites.json"), "--export", "-o", at("k.oxp"))).stderr).toContain("3 fields");
  await sitefuse("oxpath", at("k.oxp"), "--pages", at("kites"), "-o", at("k.csv"));
  expect(csvRows(at("k.csv"))[0]).toMatchObject({ title: "Red delta", span: "140", price: "12.50", stars: "4" });
});

test.each([
  [WRAPPER, [], "${page} has no value: give it with --var page=VALUE"],
  [WRAPPER, ["--var", "page=kites.example"], 'doc("kites.example") is neither a file nor an address'],
  ["//a:<b=.>", [], "has no doc"],
  ["//a/{click}", ["--pages", "shop"], "has actions"],
  ["\n", [], "w.oxp is empty"],
  [Buffer.from("//Größe", "latin1"), [], "w.oxp is not in UTF-8"],
  [kiteWrapper, [], "is JSON, not OXPath"],
])("%#: unusable input is exit 2, and nothing is written", async (source, flags, message) => {
  const at = shop({ "w.oxp": source });
  const paths = flags.map((flag) => (flag === "shop" ? at(flag) : flag));
  const { status, stderr } = await sitefuse("oxpath", at("w.oxp"), ...paths, "-o", at("out"));
  expect([status, readdirSync(at("."))]).toEqual([2, ["shop", "w.oxp"]]);
  expect(stderr).toContain(message);
});
