import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { run } from "../src/commands/run.ts";
import { range } from "../src/core/collections.ts";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";
import { resultsIn } from "./support/processes.ts";
import { warcRecord } from "./support/warc.ts";

const FIRST = "Amber Birch Cedar Dune Ember Fjord Grove Heath Inlet Juniper".split(" ");
const SECOND = "Kettle Lantern Mallet Needle Oar Pestle Quiver Rake Sieve".split(" ");
const nameOf = (n) => `${FIRST[n % 10]} ${SECOND[Math.floor(n / 10)]}`;
const facts = (n) => [
  ["Weight", `${(n * 37) % 101}.5 kg`],
  ["Code", `KT-${1000 + n * 13}`],
  ["Maker", `Atelier é${FIRST[(n * 3) % 7]}`],
];

const frame = (n, body) =>
  `<!DOCTYPE html>\n<html>\n<head>\n<title>Tools</title>\n</head>\n<body>\n<nav><a href="/">Home</a></nav>\n<h1>${nameOf(n)}</h1>\n${body}\n</body>\n</html>`;
const DESIGNS = {
  north: (n) =>
    frame(
      n,
      `<table>\n${facts(n)
        .map(([k, v]) => `<tr>\n<th>${k}</th>\n<td>${v}</td>\n</tr>`)
        .join("\n")}\n</table>`,
    ),
  south: (n) =>
    frame(
      n,
      `<dl>\n${facts(n)
        .map(([k, v]) => `<dt>${k}:</dt>\n<dd>${v}</dd>`)
        .join("\n")}\n</dl>`,
    ),
};
const site = (name, count, design = DESIGNS[name]) =>
  Object.fromEntries(range(count).map((n) => [`pages/${name}/${100 + n}.html`, design(n)]));

/** A folder with pages/, and a way to run commands on paths inside it. */
function project(files) {
  const folder = folderWith(files);
  const at = (...path) => join(folder, ...path);
  const command = (...args) => sitefuse(...args.map((arg) => arg.replace("~", folder)));
  return { at, command };
}

describe("run", () => {
  it("writes one table, the same on any number of threads, which extract reproduces", async () => {
    const { at, command } = project({ ...site("north", 90), ...site("south", 70) });
    const { status, stderr } = await command("run", "~/pages", "-o", "~/one", "--jobs", "1");
    expect(status, stderr).toBe(0);
    expect(stderr).toContain("160 records from 2 sites: 90 entities");
    expect(csvRows(at("one/entities.csv"))).toContainEqual(
      expect.objectContaining({ name: "Birch Kettle", weight: "37.5", code: "KT-1013" }),
    );
    await command("run", "~/pages", "-o", "~/three", "--jobs", "3");
    expect(resultsIn(at("three"))).toEqual(resultsIn(at("one")));
    expect((await command("extract", "~/one", "~/pages", "-o", "~/again")).status).toBe(0);
    for (const folder of ["sites", "wrappers"])
      expect(resultsIn(at("again", folder))).toEqual(resultsIn(at("one", folder)));
  });

  it("reads minified, upper-case, legacy and gzipped copies as it reads clean ones", async () => {
    const copies = [
      (html) => html.replaceAll("\n", ""),
      (html) => html.replace(/<\/?\w+/g, (tag) => tag.toUpperCase()).replaceAll("\n", "\r\n\t\t"),
      (html) => Buffer.from(html.replace("<head>", '<head><meta charset="windows-1252">'), "latin1"),
      (html) => gzipSync(html),
    ];
    const clean = project(site("north", 12));
    const mixed = project(site("north", 12, (n) => copies[n % 4](DESIGNS.north(n))));
    for (const { at } of [clean, mixed]) await run({ inputs: [at("pages")], out: at("out") });
    expect(csvRows(mixed.at("out/records.csv"))).toEqual(csvRows(clean.at("out/records.csv")));
  });

  it("takes pages, addresses and times from a WARC", async () => {
    const records = range(12).map((n) => warcRecord({ url: `https://www.north.example/${n}`, body: DESIGNS.north(n) }));
    const { at } = project({ "crawl.warc": Buffer.concat(records) });
    await run({ inputs: [at("crawl.warc")], out: at("out") });
    const url = "https://www.north.example/0";
    expect(csvRows(at("out/records.csv"))[0]).toMatchObject({
      ...{ _site: "north.example", _page: url, _url: url, _fetched: "2024-05-01T10:00:00Z" },
      name: "Amber Kettle",
    });
  });

  it("warns of unreadable pages, sets strays aside, and names a site that failed", async () => {
    const { at, command } = project({
      ...site("north", 12),
      "pages/north/deep.html": "<div>".repeat(5000),
      "pages/north/error.html": "<p>Service unavailable",
      "pages/void/1.html": "",
    });
    const { status, stderr } = await command("run", "~/pages", "-o", "~/out");
    expect(status).toBe(1);
    expect(stderr).toContain("north: skipped deep.html: nested deeper than the limit");
    expect(stderr).toContain("void: the site failed: none of its pages could be read");
    expect(csvRows(at("out/records.csv"))).toHaveLength(12);
    expect(
      csvRows(at("out/strays.csv"))
        .map(({ _page }) => _page)
        .sort(),
    ).toEqual(["1.html", "deep.html", "error.html"]);
  });

  it("exits 2 and writes nothing without usable input, or into a folder that is not ours", async () => {
    const { at, command } = project({ ...site("north", 12), "empty/1.html": "", "mine/notes.txt": "keep" });
    expect(await command("run", "~/mine", "-o", "~/out")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("expected a folder"),
    });
    expect((await command("run", "~/empty", "-o", "~/out")).status).toBe(2);
    expect(existsSync(at("out"))).toBe(false);
    expect((await command("run", "~/pages", "-o", "~/mine")).status).toBe(2);
    expect(readdirSync(at("mine"))).toEqual(["notes.txt"]);
  });

  it("links by the ids that it is given, and says which fit no page", async () => {
    const ids = "Site;Page;ID\nnorth;100.html;a\nsouth;101.html;a\nsouth;100.html;b\nnorth;101.html;c\neast;1.html;d\n";
    const { at } = project({ ...site("north", 12), ...site("south", 12), "ids.csv": ids, "bad.csv": "a,b\n1,2\n" });
    const warnings = [];
    const options = { inputs: [at("pages")], out: at("out"), onWarning: (message) => warnings.push(message) };
    await run({ ...options, ids: at("ids.csv") });
    const entity = new Map(csvRows(at("out/records.csv")).map((row) => [`${row._site} ${row._page}`, row._entity]));
    expect(entity.get("north 100.html")).toBe(entity.get("south 101.html"));
    expect(entity.get("north 100.html")).not.toBe(entity.get("south 100.html"));
    expect(warnings).toContainEqual(expect.stringMatching(/no record for 1 row, such as .*east/));
    await expect(run({ ...options, ids: at("bad.csv") })).rejects.toThrow(/expected the columns site, page, id/);
  });
});

describe("the cache", () => {
  /** Changes what the cache says of a page, which then shows wherever the page is not parsed again. */
  function tamper(out) {
    const folder = join(out, ".cache", "pages");
    for (const name of readdirSync(folder)) {
      writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll("Amber", "Cached"));
    }
  }
  const firstName = (at, name) => csvRows(at("out/sites", `${name}.csv`))[0].name;

  it("spares the old sites when one is added, but not a page that changed", async () => {
    const { at } = project({ ...site("north", 12), ...site("more", 12, DESIGNS.south) });
    await run({ inputs: [at("pages/north")], out: at("out") });
    tamper(at("out"));
    await run({ inputs: [at("pages")], out: at("out") });
    expect([firstName(at, "north"), firstName(at, "more")]).toEqual(["Cached Kettle", "Amber Kettle"]);
    writeFileSync(at("pages/north/100.html"), DESIGNS.north(0).replace("Amber Kettle", "Agate Kettle"));
    await run({ inputs: [at("pages")], out: at("out") });
    expect(firstName(at, "north")).toBe("Agate Kettle");
    expect(readdirSync(at("out/.cache/pages"))).toHaveLength(2);
  });

  it("resumes an interrupted run", async () => {
    const { at } = project(site("north", 90));
    const stop = new AbortController();
    const options = { inputs: [at("pages")], out: at("out"), jobs: 1 };
    const onProgress = ({ done }) => done > 0 && stop.abort(new Error("stopped"));
    await expect(run({ ...options, signal: stop.signal, onProgress })).rejects.toThrow("stopped");
    expect(readdirSync(at("out"))).toEqual([".cache"]);
    tamper(at("out"));
    expect((await run(options)).records).toBe(90);
    expect(firstName(at, "north")).toBe("Cached Kettle");
  });

  it("changes nothing when it is whole, damaged or deleted", async () => {
    const { at } = project({ ...site("north", 12), ...site("south", 12) });
    const again = () => run({ inputs: [at("pages")], out: at("out") }).then(() => resultsIn(at("out")));
    const first = await again();
    expect(await again()).toEqual(first);
    for (const name of readdirSync(at("out/.cache/pages"))) writeFileSync(at("out/.cache/pages", name), '{"outc');
    expect(await again()).toEqual(first);
    rmSync(at("out/.cache"), { recursive: true });
    expect(await again()).toEqual(first);
  });
});

describe("extract", () => {
  it("pairs sites with wrappers by name, and a lone wrapper with a lone site", async () => {
    const { at, command } = project({ ...site("north", 12), ...site("south", 12) });
    await run({ inputs: [at("pages")], out: at("out") });
    cpSync(at("pages/north"), at("new/north"), { recursive: true });
    cpSync(at("pages/south"), at("new/east"), { recursive: true });
    const header = (out) => readFileSync(at(out, "records.csv"), "utf8").split("\n")[0];

    const some = await command("extract", "~/out", "~/new", "-o", "~/some");
    expect(some.status).toBe(0);
    expect(some.stderr).toContain("east: no wrapper, so the site is skipped");
    expect(header("some")).toBe(header("out"));

    const none = await command("extract", "~/out", "~/new/east", "-o", "~/none");
    expect(none.status).toBe(2);
    expect(none.stderr).toContain("no wrapper for east: there are wrappers for north, south");

    expect((await command("extract", "~/out/wrappers/south.json", "~/new/east", "-o", "~/lone")).status).toBe(0);
    expect(csvRows(at("lone/sites/south.csv"))).toEqual(csvRows(at("out/sites/south.csv")));
  });
});
