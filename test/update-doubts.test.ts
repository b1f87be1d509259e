// What learning was unsure of stays in doubts.csv for as long as nothing settles it.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { book, books, facts, framed, sheet } from "./support/catalogue.ts";
import { csvRows, folderWith, root } from "./support/command.ts";
import { shop } from "./support/folders.ts";

const withPublisher = (item) => framed(item.title, sheet([...facts(item), ["Publisher", `${item.town} Press`]]));
const PAGES = { ...shop("north", books(8), withPublisher), ...shop("south", books(8, 2)) };

async function doubted() {
  const [pages, out] = [folderWith(PAGES), join(folderWith(), "out")];
  await run({ inputs: [pages], out, columns: "name, author, publisher:organisation" });
  const [doubt, ...others] = csvRows(out, "doubts.csv");
  expect([doubt._site, doubt.attribute, others]).toEqual(["south", "publisher", []]);
  const doubtsAfter = async (later, options = {}) => {
    await update({ out, inputs: [folderWith(later)], ...options });
    return csvRows(out, "doubts.csv");
  };
  return { pages, out, doubt, doubtsAfter };
}

test("it outlasts extract, updates, a rename and the loss of its page, but not an answer", async () => {
  const { pages, out, doubt, doubtsAfter } = await doubted();
  const next = join(folderWith(), "next");
  await extract({ from: out, inputs: [pages], out: next });
  expect(csvRows(next, "doubts.csv")).toEqual([doubt]);
  expect(await doubtsAfter(shop("south", [book(20)]))).toEqual([doubt]);

  writeFileSync(
    join(out, "overrides.json"),
    '{ "version": 1, "rename": [{ "attribute": "publisher", "to": "house" }] }',
  );
  expect(await doubtsAfter(shop("south", [book(21)]))).toEqual([{ ...doubt, attribute: "house" }]);
  const others = shop("south", books(8, 30));
  expect(await doubtsAfter(others, { complete: true })).toMatchObject([{ reason: doubt.reason, _page: "1030.html" }]);
  writeFileSync(join(out, "examples.csv"), "_site,_page,house\nsouth,1030.html,(none)\n");
  expect(await doubtsAfter(others)).toEqual([]);
});

test("a doubt about a rule goes when the rule is changed", async () => {
  const unlabelled = (item) => framed(item.title, `<p>${item.author}</p><div><i>${book(item.n + 1).author}</i></div>`);
  const [pages, out] = [folderWith(shop("north", books(8), unlabelled)), join(folderWith(), "out")];
  await run({ inputs: [pages], out, columns: "name, translator:person" });
  const doubts = csvRows(out, "doubts.csv");
  expect(doubts).toMatchObject([{ attribute: "translator", candidates: expect.stringContaining(" | ") }]);
  await update({ out, inputs: [pages] });
  expect(csvRows(out, "doubts.csv")).toEqual(doubts);

  const file = join(out, "wrappers/north.json");
  const wrapper = JSON.parse(readFileSync(file, "utf8"));
  wrapper.fields.find(({ name }) => name === "translator").rule.push({ xpath: "//b" });
  writeFileSync(file, JSON.stringify(wrapper));
  await update({ out, inputs: [pages] });
  expect(csvRows(out, "doubts.csv")).toEqual([]);
});

test("format 1 opens, and a whole update judges the table afresh", async () => {
  const { out, doubtsAfter } = await doubted();
  cpSync(join(root, "test/fixtures/formats/doubts-1.json"), join(out, "store/doubts.json"));
  expect(await doubtsAfter(shop("south", [book(20)]))).toMatchObject([{ _page: "1004.html", candidates: "Oslo" }]);
});
