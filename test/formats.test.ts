// Output folders of released versions. The other stored formats are opened beside their own tests.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { update } from "../src/commands/update.ts";
import { ownFiles } from "../src/io/output/manifest.ts";
import { readOutputTable, readSchema } from "../src/io/output/read.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";
import { historyOf } from "./support/folders.ts";

const FORMATS = join(root, "test", "fixtures", "formats");

test("a folder of fused tables in format 1 opens", async () => {
  const out = join(FORMATS, "output-1");
  const { attributes, sites } = await readSchema(out);
  expect(attributes.map(({ name }) => name)).toEqual(["hill", "height"]);
  expect((await readOutputTable(out, `sites/${sites[0].file}.csv`)).rows[0]).toEqual(["1", "1", "Ashcombe", "400.5"]);
  expect(ownFiles(out)).toContain("entities.csv");
});

test("a folder with wrappers in format 1 gives the same columns and entities, and can be replaced", async () => {
  const [stored, pages] = ["output", "pages"].map((name) => join(FORMATS, "extraction-1", name));
  const out = join(folderWith(), "output");
  cpSync(stored, out, { recursive: true });
  expect(await sitefuse("extract", out, pages, "-o", out)).toMatchObject({ status: 0 });
  expect(csvRows(out, "records.csv")).toHaveLength(10);
  expect(csvRows(out, "records.csv")).toEqual(csvRows(stored, "records.csv"));
  expect(csvRows(out, "changes.csv")).toEqual([]);
});

test("an updated folder in format 2 goes on with its records, ids and history", async () => {
  const stored = join(FORMATS, "update-2");
  const out = join(folderWith(), "output");
  cpSync(stored, out, { recursive: true });
  await update({ out, inputs: [join(FORMATS, "extraction-1", "pages")] });
  const ids = (folder: string) => csvRows(folder, "records.csv").map(({ _page, _entity }) => [_page, _entity]);
  expect(ids(out)).toEqual(ids(stored));
  expect(readdirSync(out).filter((name) => /bak|before/.test(name))).toEqual([]);
  const ended = historyOf(stored).filter(({ valid_to }) => valid_to);
  expect(ended).not.toEqual([]);
  expect(historyOf(out)).toEqual(expect.arrayContaining(ended));
});
