// An output folder is the user's: what they have edited there goes on applying, and no command destroys it.
import { cpSync, existsSync, readFileSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { fuse } from "../src/commands/fuse.ts";
import { oxpath } from "../src/commands/oxpath.ts";
import { repair } from "../src/commands/repair.ts";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { travel } from "../src/server/correct/change.ts";
import { correct } from "../src/server/correct/correct.ts";
import { books } from "./support/catalogue.ts";
import { csvRows, folderWith, root } from "./support/command.ts";
import { entitiesOf, filesIn, shop, withFeed } from "./support/folders.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const edit = (path: string, from: string, to: string) => writeFileSync(path, read(path).replaceAll(from, to));

async function made(options = {}) {
  const pages = folderWith({ ...shop("north", books(12)), ...shop("south", books(12, 2)) });
  const given = { inputs: [pages], out: join(folderWith(), "out"), ...options };
  await run(given);
  return { pages, given, out: given.out };
}

test("an edited wrapper goes on applying, run after run, until --force", async () => {
  const { given, out } = await made();
  const path = join(out, "wrappers/north.json");
  edit(path, '"name": "pages"', '"name":  "my_own"');
  const edited = read(path);
  await run(given);
  await run(given);
  expect([read(path), csvRows(out, "sites/north.csv")[0].my_own]).toEqual([edited, "120"]);
  await run({ ...given, force: true });
  expect(read(path)).not.toContain("my_own");
});

/** The workbench, allowed into the folder that all of a test's folders are in. */
const home = realpathSync(tmpdir());
const workbench = { places: { home, roots: [home], scratch: home, examples: home }, monitor: {} };

test("a value that is taught without a cache outlasts the next run", async () => {
  const { given, out } = await made();
  rmSync(join(out, ".cache"), { recursive: true });
  const record = { site: "north", page: csvRows(out, "sites/north.csv")[1]._page, record: 1 };
  await correct(
    { out, correction: { kind: "example", record, attribute: "pages", value: books(2)[1].year } },
    workbench,
  );
  await run(given);
  expect(csvRows(out, "sites/north.csv")[0]).toMatchObject({ pages: "1960" });
});

test("the workbench corrects a folder that was updated, and undoes that, with every record kept", async () => {
  const { pages, out } = await made();
  await update({ out, inputs: [folderWith(shop("north", books(2, 20)))] });
  rmSync(pages, { recursive: true });
  const before = filesIn(out);
  await correct({ out, correction: { kind: "rename", attribute: "code", to: "article" } }, workbench);
  expect(csvRows(out, "records.csv").filter(({ article }) => article)).toHaveLength(26);
  await travel({ out, way: "undo" }, workbench);
  expect(filesIn(out)).toEqual(before);
});

test("the folder's overrides apply beside those given, and go with its wrappers", async () => {
  const { given, out } = await made();
  const rename = (attribute: string, to: string) => JSON.stringify({ version: 1, rename: [{ attribute, to }] });
  writeFileSync(join(out, "overrides.json"), rename("code", "article"));
  const overrides = join(folderWith({ "more.json": rename("year", "printed") }), "more.json");
  expect((await run({ ...given, overrides })).attributes).toEqual(expect.arrayContaining(["article", "printed"]));
  const next = join(folderWith(), "next");
  await extract({ ...given, from: out, out: next });
  expect(read(next, "overrides.json")).toBe(rename("code", "article"));
});

test("no command replaces another's results, or its own input", async () => {
  const { pages, out } = await made();
  const before = filesIn(out);
  const table = join(out, "entities.csv");
  await expect(repair({ input: table, out })).rejects.toThrow(/results of run/);
  await expect(fuse({ tables: [table], out })).rejects.toThrow(/results of run/);
  const one = { from: join(out, "wrappers/north.json"), inputs: [join(pages, "north")], out };
  await expect(extract(one)).rejects.toThrow(/results of run/);
  expect(filesIn(out)).toEqual(before);

  const fused = folderWith();
  await fuse({ tables: [table], out: fused });
  await expect(fuse({ tables: [join(fused, "entities.csv")], out: fused })).rejects.toThrow(/is an input/);
});

test("a site that one extract lacks is as it was in the next", async () => {
  const { pages, given, out } = await made();
  const [second, third] = [folderWith(), folderWith()];
  await extract({ from: out, sites: { north: join(pages, "north") }, out: second });
  expect(new Set(csvRows(second, "changes.csv").map(({ change }) => change))).toEqual(new Set(["unseen"]));
  expect(withFeed(entitiesOf(out), second)).toEqual(entitiesOf(second));
  await extract({ ...given, from: second, out: third });
  expect(csvRows(third, "records.csv")).toEqual(csvRows(out, "records.csv"));
});

test("an edited schema goes on applying under repair", async () => {
  const input = join(folderWith({ "t.csv": "town,size\nOslo,1\nLisbon,2\nDublin,3\n" }), "t.csv");
  const out = folderWith();
  await repair({ input, out });
  const schema = '{ "fields": [{ "name": "place", "type": "city" }] }';
  writeFileSync(join(out, "schema.json"), schema);
  await repair({ input, out });
  expect([read(out, "schema.json"), csvRows(out, "repaired.csv")[0]]).toEqual([schema, { place: "Oslo" }]);
});

test("oxpath replaces a file only if it is as oxpath wrote it", async () => {
  const folder = folderWith({ "w.oxp": 'doc("http://a.example/")//h1:<book>[.:<name=string(.)>]', "mine.csv": "mine" });
  const pages = [folderWith(shop("north", books(2)))];
  const to = (name: string, force = false) =>
    oxpath({ file: join(folder, "w.oxp"), pages, out: join(folder, name), force });
  await expect(to("mine.csv")).rejects.toThrow(/mine\.csv exists/);
  await to("rows.csv");
  await to("rows.csv");
  edit(join(folder, "rows.csv"), "Amber", "Ember");
  await expect(to("rows.csv")).rejects.toThrow(/not as sitefuse wrote it/);
  await to("mine.csv", true);
  expect(read(folder, "mine.csv")).toContain("Amber");
});

test("a password in an address is written nowhere", async () => {
  const { out } = await made({ baseUrls: { north: "https://me:H U@SH@north.example/" } });
  expect(csvRows(out, "records.csv")[0]._url).toBe("https://north.example/1000.html");
  expect(JSON.stringify(filesIn(out))).not.toContain("SH@");
});

test("in a folder of format 1, a wrapper that is newer than the rest goes on applying", async () => {
  const stored = join(root, "test/fixtures/formats/extraction-1");
  const out = join(folderWith(), "out");
  cpSync(join(stored, "output"), out, { recursive: true, preserveTimestamps: true });
  for (const name of Object.keys(filesIn(out))) utimesSync(join(out, name), 1e9, 1e9);
  edit(join(out, "wrappers/basecamp.json"), '"name": "name"', '"name": "my_own"');
  await extract({ from: join(stored, "output"), inputs: [join(stored, "pages")], out });
  expect(Object.keys(csvRows(out, "sites/basecamp.csv")[0])).toContain("my_own");
  expect(existsSync(join(out, "before-upgrade/sites/basecamp.csv"))).toBe(true);
});
