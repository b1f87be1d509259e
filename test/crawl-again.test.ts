// A recrawl during a block or an outage.
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { findSites } from "../src/io/pages/sites.ts";
import { crawled, facts, layout, listFile, nursery, site, TREES } from "./support/web.ts";

const PAGES = nursery(8);
const PATHS = range(8).map((id) => `/tree/${id}`);
const CHECK = (path) => `<title>Just a moment</title><h1>Checking your browser</h1><p>Ray ${path.slice(6)}f7`;

/** Crawls a sound site, and then again while `trouble` answers in its place wherever it has an answer. */
async function recrawl(trouble, how = (origin) => ({ urls: [`${origin}/tree/0`] }), between = (_out) => {}) {
  let isTroubled = false;
  const { origin } = await site((path, response) => (isTroubled && trouble(path, response)) || PAGES[path]);
  const first = await crawled(how(origin));
  isTroubled = true;
  between(first.out);
  const again = () => crawled({ ...how(origin), out: first.out });
  const second = await again();
  const texts = Object.fromEntries(second.pages.map(({ path, html }) => [path, html]));
  return { ...second, texts, origin, again, mend: () => (isTroubled = false) };
}

const sound = Object.fromEntries(PATHS.map((path) => [path, PAGES[path]]));

describe.each([
  ["examples", undefined],
  ["a list", (origin) => ({ urlList: listFile(PATHS.map((path) => origin + path)) })],
])("from %s,", (_, how) => {
  test.each([
    ["a check with status 200", (path) => CHECK(path)],
    ["status 403", (_, response) => response.writeHead(403).end()],
    ["a notice in the site's frame", () => layout("Maintenance", "<p>We will be back soon.</p>")],
    ["an empty page", (_, response) => response.end()],
    ["a redirect to a login", (_, response) => response.writeHead(302, { location: "/login" }).end()],
  ])("the earlier copies stand against %s", async (_, block) => {
    const blocks = (path, response) =>
      path === "/login" ? "<h1>Sign in</h1>" : /^\/tree\/[2-7]/.test(path) && block(path, response);
    const { texts, earlierCopies, warnings } = await recrawl(blocks, how);
    expect([texts, earlierCopies]).toEqual([sound, 6]);
    expect(warnings.join()).toContain("kept the earlier copy of 6 pages");
  });

  test("they stand where everything is blocked and the state is lost, until the block is over", async () => {
    const loseState = (out) => rmSync(`${out}.state`, { recursive: true });
    const { texts, earlierCopies, again, mend } = await recrawl(CHECK, how, loseState);
    expect([texts, earlierCopies]).toEqual([sound, 8]);
    mend();
    expect(await again()).toMatchObject({ earlierCopies: 0, paths: PATHS, warnings: [] });
  });

  test.each([
    [
      "a redesign",
      ({ id, name }) => `<header>New look</header><b>${name}</b><p>${facts(["H", "G"], id).replace(/<.*?>/g, " ")}`,
    ],
    ["other values", ({ id, name }) => layout(name, facts(["Height", "Girth", "Age", "Seeds"], id + 100))],
  ])("%s replaces them", async (_, page) => {
    const changed = Object.fromEntries(PATHS.map((path, id) => [path, page(TREES[id])]));
    expect(await recrawl((path) => changed[path], how)).toMatchObject({ texts: changed, earlierCopies: 0 });
  });
});

test("behind an index that is down, each page is asked for, and goes only if it is gone or has moved", async () => {
  const { paths, earlierCopies, out, origin } = await recrawl((path, response) => {
    if (path === "/tree/2") return response.writeHead(301, { location: "/" }).end();
    return path === "/" ? CHECK(path) : path === "/tree/3" && response.writeHead(410).end();
  });
  expect([paths, earlierCopies]).toEqual([PATHS.toSpliced(2, 2), 0]);
  const [{ setAside }] = await findSites({ inputs: [out] });
  expect(setAside).toEqual([{ page: `${origin}/tree/3`, reason: "HTTP status 410" }]);
});

test("a shorter list, or a lower limit, makes a smaller archive", async () => {
  const { origin, out } = await recrawl(() => false);
  expect((await crawled({ urls: [`${origin}/tree/0`], out, maxPages: 5 })).pages).toHaveLength(5);
  expect((await crawled({ urlList: listFile([`${origin}/tree/1`]), out })).paths).toEqual(["/tree/1"]);
});

test("a lone page stands against a notice that shares its long frame", async () => {
  const framed = (title) =>
    layout(
      title,
      "",
      TREES.map(({ slug, name }) => [`/${slug}`, name]),
    );
  let page = framed("Price list");
  const urlList = listFile([`${(await site(() => page)).origin}/prices`]);
  const { out } = await crawled({ urlList });
  page = framed("Maintenance");
  expect(await crawled({ urlList, out })).toMatchObject({ earlierCopies: 1, pages: [{ html: framed("Price list") }] });
});
