import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csvRows, entry, folderWith, root, sitefuse } from "./support/command.ts";

test("a site that fails whole is named and gives status 1, and the others are written", async () => {
  const folder = folderWith({ "broken/1.html": "", "broken/2.html": "" });
  const out = join(folder, "out");
  const { status, stderr } = await sitefuse("run", join(root, "examples/shops"), join(folder, "broken"), "-o", out);
  expect(status).toBe(1);
  expect(stderr).toContain("failed: broken");
  expect(csvRows(out, "entities.csv")).toHaveLength(14);
});

test("a doubt is in the summary and the report, and --strict gives status 4", async () => {
  const prices = ["$10.50", "$12.00", "Add to cart", "$8.25", "Add to cart", "$9.75", "$7.00", "Add to cart"];
  const folder = folderWith({ "a.csv": `name,price\n${prices.map((price, i) => `Lamp ${i},${price}`).join("\n")}` });
  const out = join(folder, "out");
  const { status, stderr } = await sitefuse("fuse", join(folder, "a.csv"), "-o", out, "--strict");
  expect(status).toBe(4);
  expect(stderr).toMatch(/1 doubt in .*\n {2}a, price: .*mixed types/);
  expect(csvRows(out, "doubts.csv")).toMatchObject([{ _site: "a", attribute: "price", _page: "3" }]);
});

test("a reader that stops early is no error", () => {
  const line = `set -o pipefail; "${process.execPath}" "${entry}" --help | head -0`;
  expect(spawnSync("bash", ["-c", line], { encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});
