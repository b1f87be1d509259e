import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/command.ts";
import { parsePage } from "../../html/parse/parse.ts";
import { searchUrl } from "./discover/search.ts";
import { linksOf } from "./links.ts";
import { readUrlList } from "./settings.ts";
import { readSitemap } from "./sitemap.ts";
import { keyOf, shapeOf } from "./urls.ts";

const BASE = "https://a.example/x/";

test("spellings of one address have one key, and an id that is called sid is no session", () => {
  const same = [
    "http://www.a.example/p;jsessionid=1A?b=2&a=1&utm_source=x",
    "https://a.example/p?a=1&sid=0a1b2c3d4e5f6a7b8c&b=2",
  ];
  expect(same.map(keyOf)).toEqual(["a.example/p?a=1&b=2", "a.example/p?a=1&b=2"]);
  expect(keyOf(`${BASE}?sid=7`)).not.toBe(keyOf(`${BASE}?sid=8`));
});

test("links are resolved and named, and downloads and actions are left out", () => {
  const html = `<base href="/y/"><a href="1#top"><h3>Lamp</h3><p>$5</p></a><a href="2"><img alt="Desk"></a>
    <a href="mailto:x"></a><a href="a.pdf"></a><a href="/logout"></a><a href="?add-to-cart=1"></a><a href="#x"></a>`;
  expect(linksOf(parsePage(html), BASE).map(({ url, text }) => [url, text])).toEqual([
    ["https://a.example/y/1", "Lamp"],
    ["https://a.example/y/2", "Desk"],
  ]);
});

test("no href breaks the reading of links", () => {
  const href = fc.string({ unit: fc.constantFrom(..."/?&=;%:@[]\\.a1 é", "http://", "//", ";jsessionid=") });
  fc.assert(
    fc.property(href, (text) => {
      for (const { url } of linksOf(parsePage(`<a href="${text}">x</a>`), BASE)) {
        expect(url).toMatch(/^https?:\/\/[^/@]+\//);
        expect(keyOf(url) + shapeOf(url).outline).toContain("?");
      }
    }),
    { numRuns: 500 },
  );
});

test.each([
  "<urlset><url><loc> https://a.example/?a=1&amp;b=2 </loc><image:loc>https://a.example/i</image:loc></url></urlset>",
  "<urlset><url><loc>https://a.example/?a=1&b=2</loc></url></urlset>",
  "<urlset><url><loc>\n<![CDATA[https://a.example/?a=1&b=2]]></loc></url></urlset>",
  "\ufeffhttps://a.example/?a=1&b=2\r\n",
])("a sitemap: %j", (text) => {
  expect(readSitemap({ body: Buffer.from(text), url: BASE, zone: "public" })?.urls).toEqual([
    "https://a.example/?a=1&b=2",
  ]);
});

test.each([
  ["with a heading and comments", `url\r\n${BASE}1\r\n\r\n# later\r\n${BASE}2,3`],
  ["as a spreadsheet saves it", `My pages;\nURL;\n"${BASE}1";\n;\n"${BASE}2,3";\n`],
  ["in UTF-16", Buffer.from(`\ufeff${BASE}1\n${BASE}2,3\n`, "utf16le")],
])("a list of URLs %s", (_, content) => {
  expect(readUrlList(join(folderWith({ list: content }), "list")).map(String)).toEqual([`${BASE}1`, `${BASE}2,3`]);
});

test("a list with other columns is refused", () => {
  expect(() => readUrlList(join(folderWith({ list: `url,seen\n${BASE},yes` }), "list"))).toThrow("several columns");
});

test("a name stays text in a search", () => {
  expect(searchUrl("https://s.example/searx/", 'A !g :fr "B" & C')).toBe(
    "https://s.example/searx/search?q=%22A+g+fr+B+%26+C%22&format=json",
  );
});
