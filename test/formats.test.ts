// Output folders of released versions. The other stored formats are opened beside their own tests.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownFiles } from "../src/io/output/manifest.ts";
import { readOutputTable, readSchema } from "../src/io/output/read.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";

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
