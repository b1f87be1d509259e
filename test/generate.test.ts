import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";

const SPEC = join(root, "test/fixtures/formats/generate-spec-1.json");

test("the saved spec makes the same pages again, gzipped or not, and the answers name them", async () => {
  const [plain, zipped] = [folderWith(), folderWith()];
  expect((await sitefuse("generate", "-o", plain, "--spec", SPEC, "--pages", "6")).status).toBe(0);
  await sitefuse("generate", "-o", zipped, "--spec", join(plain, "truth/spec.json"), "--gzip");
  const records = csvRows(zipped, "truth/records.csv");
  expect(records).toHaveLength(12);
  for (const { _site, _page, title } of records) {
    const html = String(gunzipSync(readFileSync(join(zipped, "pages", _site, _page))));
    expect(html).toBe(readFileSync(join(plain, "pages", _site, _page.replace(".gz", "")), "utf8"));
    expect(html).toContain(`>${title}</h1>`);
  }
  expect(csvRows(zipped, "truth/ids.csv")).toEqual(
    records.map((r) => ({ site: r._site, page: r._page, id: r._entity })),
  );
});

test("--tables writes a table for each site, under its own labels", async () => {
  const out = folderWith();
  await sitefuse("generate", "-o", out, "--spec", SPEC, "--tables");
  expect(csvRows(out, "tables/site1.csv")[2].Title).toBe(csvRows(out, "truth/records.csv")[2].title);
});

test("a folder of the user's is left alone", async () => {
  const out = folderWith({ "notes.txt": "mine" });
  expect((await sitefuse("generate", "-o", out)).status).toBe(2);
  expect(readdirSync(out)).toEqual(["notes.txt"]);
});
