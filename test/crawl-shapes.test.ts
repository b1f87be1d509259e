// Sites shaped unlike the generator's. Each test names the pages wanted, and bounds what else is fetched.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { groupBy, range } from "../src/core/collections.ts";
import { crawled, facts, layout, links, nursery, site, TREES, treePage } from "./support/web.ts";

type Tree = (typeof TREES)[number];

const listOf = (trees: Tree[], pathOf: (tree: Tree) => string) => links(trees.map((tree) => [pathOf(tree), tree.name]));
const pagesOf = (pathOf: (tree: Tree) => string, more = (_: Tree) => "") =>
  Object.fromEntries(TREES.map((tree) => [pathOf(tree), treePage(tree, more(tree))]));

function blog(pathOf: (post: number) => string, index: string) {
  const posts = range(80).map((post) => [pathOf(post), `What we did in week ${post} of the year`]);
  const article = (text: string) => layout(text, `<article><p>${text}, and then some.</p></article>`);
  return {
    [index]: layout("Blog", links(posts)),
    ...Object.fromEntries(posts.map(([path, text]) => [path, article(text)])),
  };
}

async function expectAllTrees(pages: Parameters<typeof site>[0], pathOf: (tree: Tree) => string, mostOthers: number) {
  const { origin, log } = await site(pages);
  const result = await crawled({ urls: [origin + pathOf(TREES[20])] });
  expect(result.paths).toEqual(TREES.map(pathOf).sort());
  expect(log.length - TREES.length).toBeLessThanOrEqual(mostOthers);
  return result;
}

test("an A to Z with empty letters, flat URLs, and only the home page to go back to", async () => {
  const pathOf = ({ slug }: Tree) => `/${slug}`;
  const letters = [..."zyxabcdefghijklmnopqrstuvw"];
  const bar = links(
    letters.map((letter) => [`/letter-${letter}`, letter]),
    "bar",
  );
  const byLetter = groupBy(TREES, ({ slug }) => slug[0]);
  const pages = {
    "/": layout(
      "Home",
      links(
        [
          ["/blog", "Blog"],
          ["/terms", "Terms"],
          ["/stock", "What we grow"],
        ],
        "tiles",
      ),
    ),
    "/stock": layout("Stock", bar),
    ...blog((post) => `/week-${post}`, "/blog"),
    ...Object.fromEntries(letters.map((l) => [`/letter-${l}`, layout(l, bar + listOf(byLetter.get(l) ?? [], pathOf))])),
    ...pagesOf(pathOf),
  };
  const result = await expectAllTrees(pages, pathOf, 45);
  expect(result.pages.find(({ path }) => path === "/oak-giant")?.anchor).toBe("Oak Giant");
});

test("one script for everything, with staff in the same layout under other labels", async () => {
  const at = (query: string) => `/index.php?${query}`;
  const pathOf = ({ id }: Tree) => at(`do=show&id=${id}`);
  const pager = (from: number) => (from < 90 ? `<a href="${at(`do=list&start=${from + 10}`)}">mehr</a>` : "");
  const staff = range(40).map((id) => [at(`do=staff&id=${id}`), `Gardener ${id}`]);
  const pages = {
    "/": layout(
      "Home",
      links([
        [at("do=people"), "People"],
        [at("do=list&start=0"), "Stock"],
      ]),
    ),
    [at("do=people")]: layout("People", links(staff)),
    ...Object.fromEntries(
      staff.map(([path, name], id) => [path, layout(name, facts(["Phone", "Room", "Since", "Desk"], id))]),
    ),
    ...Object.fromEntries(
      range(10).map((n) => [
        at(`do=list&start=${n * 10}`),
        layout("Stock", listOf(TREES.slice(n * 10, n * 10 + 10), pathOf) + pager(n * 10)),
      ]),
    ),
    ...pagesOf(pathOf),
  };
  await expectAllTrees(pages, pathOf, 22);
});

test("a category tree three deep, whose names are in the pages' URLs", async () => {
  const shelf = ({ id }: Tree) =>
    `/${["park", "yard", "wood"][id % 3]}/${["sun", "shade"][id % 2]}-${"ab"[Math.floor(id / 48)]}`;
  const pathOf = (tree: Tree) => `${shelf(tree)}/${tree.slug}.html`;
  const shelves = [...groupBy(TREES, shelf)];
  const aisles = [...groupBy(shelves, ([path]) => path.split("/")[1])];
  const pages = {
    "/": layout(
      "Home",
      links(
        [
          ["/blog", "Blog"],
          ["/shop", "Shop"],
        ],
        "tiles",
      ),
    ),
    "/shop": layout(
      "Shop",
      links(
        aisles.map(([name]) => [`/c/${name}`, `Everything for the ${name} you love`]),
        "aisles",
      ),
    ),
    ...Object.fromEntries(
      aisles.map(([name, own]) => [
        `/c/${name}`,
        layout(
          name,
          links(
            own.map(([path]) => [`/c${path}`, path]),
            "shelves",
          ),
        ),
      ]),
    ),
    ...Object.fromEntries(shelves.map(([path, trees]) => [`/c${path}`, layout(path, listOf(trees, pathOf))])),
    ...blog((post) => `/blog/2020/week-${post}.html`, "/blog"),
    ...pagesOf(pathOf),
  };
  await expectAllTrees(pages, pathOf, 30);
});

test("a sitemap index of gzipped sitemaps, and no links at all", async () => {
  const pathOf = ({ id, slug }: Tree) => `/p/${slug}?v=1&id=${id}`;
  const pages = { "/": layout("Home", ""), ...blog((post) => `/b/${post}`, "/blog"), ...pagesOf(pathOf) };
  const maps: Record<string, string[]> = {
    "/posts-1.xml.gz": range(80).map((post) => `/b/${post}`),
    "/stock-1.xml.gz": TREES.slice(0, 50).map(pathOf),
    "/stock-2.xml.gz": TREES.slice(50).map(pathOf),
  };
  await expectAllTrees(
    (path, response, { headers }) => {
      const locs = (paths: string[]) =>
        paths.map((each) => `<loc>http://${headers.host}${each.replace("&", "&amp;")}</loc>`).join("");
      if (path === "/robots.txt") return `Sitemap: http://${headers.host}/all.xml`;
      if (path === "/all.xml") return `<sitemapindex>${locs(Object.keys(maps))}</sitemapindex>`;
      return maps[path] ? response.end(gzipSync(`<urlset>${locs(maps[path])}</urlset>`)) : pages[path];
    },
    pathOf,
    12,
  );
});

test("pages that link only to the next, far beyond the depth limit", async () => {
  const pathOf = ({ slug }: Tree) => `/${slug}`;
  await expectAllTrees(
    pagesOf(pathOf, ({ id }) => listOf([TREES[(id + 1) % TREES.length]], pathOf)),
    pathOf,
    4,
  );
});

test("session ids, an endless calendar, sort orders and tabs are no trap", async () => {
  const pathOf = ({ id }: Tree) => `/tree/${id}`;
  let visits = 0;
  const menu = [
    ["/", "Home"],
    ["/days/1", "Diary"],
    ["/all?sort=name", "Trees"],
  ];
  const page = (path: string, query: URLSearchParams) => {
    const number = Number(path.split("/")[2]);
    if (path.startsWith("/days/")) return layout(`Day ${number}`, links([[`/days/${number + 1}`, "Next"]]), menu);
    if (/^\/tree\/\d/.test(path))
      return treePage(TREES[number], links([[`${path}?tab=photos`, "Photos"]], "tabs"), menu) + query.get("tab");
    const sorts = links(
      range(30).map((by) => [`/all?sort=by${by}`, `by ${by}`]),
      "sorts",
    );
    return path === "/all"
      ? layout(`By ${query.get("sort")}`, sorts + listOf(TREES, pathOf), menu)
      : path === "/"
        ? layout("Home", "", menu)
        : undefined;
  };
  const handler = (address: string) => {
    const token = `k${visits++}f3a9c77b21d04e5aa`;
    const html = page(address.split("?")[0], new URLSearchParams(address.split("?")[1]));
    return html?.replace(/href="([^"]*)"/g, (_, href) => `href="${href}${href.includes("?") ? "&" : "?"}t=${token}"`);
  };
  await expectAllTrees(handler, pathOf, 25);
});

test("a link that says More is no identifier", async () => {
  const pages = { ...nursery(8), "/": layout("Home", links(range(8).map((id) => [`/tree/${id}`, "More"]))) };
  const { origin } = await site(pages);
  expect((await crawled({ urls: [`${origin}/tree/0`] })).pages.map(({ anchor }) => anchor)).toEqual(Array(8).fill(""));
});

test("a home page is no example", async () => {
  const { origin } = await site(nursery(3));
  const { paths, warnings } = await crawled({ urls: [origin, `${origin}/tree/0`] });
  expect(paths).toEqual(["/tree/0", "/tree/1", "/tree/2"]);
  expect(warnings).toEqual([expect.stringContaining("is a home page")]);
});

test("without a home page, another page shows what is only the site's frame", async () => {
  const frame = range(30)
    .map((i) => `<section class="box-${"abcdefghij"[i % 10]}${"xyz"[i % 3]}"></section>`)
    .join("");
  const list = links([...range(3).map((id) => [`/trees/${id}`, `Tree ${id}`]), ["/trees/9", "Our story"]]);
  const pages = {
    "/all": layout("All", list) + frame,
    "/trees/9": layout("Our story", "<p>Once.</p>") + frame,
    ...Object.fromEntries(
      range(3).map((id) => [
        `/trees/${id}`,
        layout(`Tree ${id}`, `<dl class="size"><dd>${id}</dd></dl>`, [["/all", "All"]]) + frame,
      ]),
    ),
  };
  const { origin } = await site(pages);
  expect((await crawled({ urls: [`${origin}/trees/0`] })).paths).toEqual(["/trees/0", "/trees/1", "/trees/2"]);
});

test("--max-pages and --max-depth bound the crawl", async () => {
  const { origin, log } = await site({
    ...nursery(40),
    "/": layout("Home", links([["/all", "All"]])),
    "/all": nursery(40)["/"],
  });
  const few = await crawled({ urls: [`${origin}/tree/0`], maxPages: 5 });
  expect(few.pages).toHaveLength(5);
  expect(log.length).toBeLessThan(12);
  expect(few.warnings).toEqual([expect.stringContaining("--max-pages")]);
  expect((await crawled({ urls: [`${origin}/tree/0`], maxDepth: 1 })).paths).toEqual(["/tree/0"]);
});

const card = ({ id, name }: Tree) =>
  `<div class="card"><h3><a href="/tree/${id}">${name}</a></h3><span class="price">$${id + 5}.00</span> <a href="/maker/${id % 3}">Maker</a></div>`;
const results = (page: number, pager: string) =>
  layout(
    "Results",
    `<div class="grid">${TREES.slice(page * 12, page * 12 + 12)
      .map(card)
      .join("")}</div>${pager}`,
  );

test.each([
  ["numbers in the query", (n: number) => `/find?q=tree&page=${n}`, (n: number) => String(n)],
  ["a cursor behind Next", (n: number) => `/find?after=${"abcdefgh"[n]}xyz`, () => "Next"],
  ["an offset behind a word that we do not know", (n: number) => `/find?skip=${n * 12}`, () => "Eteenpäin"],
  ["numbers in the path", (n: number) => (n ? `/find/page/${n}/` : "/find/"), () => "»"],
])("a listing's further pages: %s", async (_, pathOf, textOf) => {
  const others = links(
    [
      ["/find?q=shrub", "Shrubs"],
      ["/find?q=tree&page=0&sort=price", "Cheapest"],
    ],
    "filters",
  );
  const pager = (n: number) => others + (n < 7 ? links([[pathOf(n + 1), textOf(n + 1)]], "pager") : "");
  const { origin, log } = await site(Object.fromEntries(range(8).map((n) => [pathOf(n), results(n, pager(n))])));
  expect((await crawled({ urls: [origin + pathOf(0)] })).paths).toEqual(range(8).map(pathOf).sort());
  expect(log).toHaveLength(9);
});

test("--details adds the page that each record is about, and no other", async () => {
  const { origin, paths } = await site({
    ...nursery(24),
    "/l/1": results(0, links([["/l/2", 2]])),
    "/l/2": results(1, ""),
  });
  const result = await crawled({ urls: [`${origin}/l/1`], details: true });
  expect(result.paths).toEqual(["/l/1", "/l/2", ...range(24).map((id) => `/tree/${id}`)].sort());
  expect(result.pages.find(({ path }) => path === "/tree/4")?.anchor).toBe("Elm Common");
  expect(paths().filter((path) => path.startsWith("/maker"))).toEqual([]);
});
