// An update of a folder with a store looks at a part of it, and has to end where one that looks at all of it does.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { groupBy } from "../src/core/collections.ts";
import { type Book, book, books } from "./support/catalogue.ts";
import { csvRows, folderWith } from "./support/command.ts";
import { entitiesOf, filesIn, historyOf, recordsOf, shop, withFeed } from "./support/folders.ts";

vi.mock("../src/maintain/update/tuning.ts", async (original) => ({
  ...(await original<object>()),
  LEAST_RECORDS_STORED: 50,
  MOST_RECORDS_HELD: 200,
}));

const sorted = (rows: object[]) => rows.map((row) => JSON.stringify(row)).sort();

test("an update of a part gives the tables that an update of the whole does", async () => {
  const [part, whole] = ["part", "whole"].map((name) => join(folderWith(), name));
  const first = { ...shop("north", books(40)), ...shop("south", books(40, 10)), ...shop("west", books(30, 20)) };
  await run({ inputs: [folderWith(first)], out: part, format: ["jsonl"] });
  cpSync(part, whole, { recursive: true });

  const north = books(40).filter(({ n }) => n !== 2 && n !== 25);
  const steps = [
    // A new value, a new page of a known entity, and a new entity on two sites at once.
    {
      pages: {
        ...shop("north", [{ ...book(1), price: "$1.25" }, book(45), book(70)]),
        ...shop("west", [book(70), book(3)]),
      },
    },
    { pages: shop("south", [book(70), book(11), book(71)]) },
    { pages: shop("west", books(20, 28)), complete: true, large: true },
    { pages: shop("north", north.slice(0, 3)) },
  ];
  for (const { pages, complete, large } of steps) {
    const inputs = [folderWith(pages)];
    const before = entitiesOf(part);
    rmSync(join(whole, "store"), { recursive: true });
    const [summary, expected] = [
      await update({ out: part, inputs, complete }),
      await update({ out: whole, inputs, complete }),
    ];
    expect(readFileSync(join(part, "report.html"), "utf8").includes("left the others as they were")).toBe(!large);
    expect({ ...summary, out: "", warnings: 0 }).toEqual({ ...expected, out: "", warnings: 0 });
    expect(withFeed(before, part)).toEqual(entitiesOf(part));
    expect(entitiesOf(part)).toEqual(entitiesOf(whole));
    expect(recordsOf(part)).toEqual(recordsOf(whole));
    for (const file of ["sites/north.csv", "sites/west.csv", "claims.csv", "changes.csv", "doubts.csv"])
      expect(sorted(csvRows(part, file)), file).toEqual(sorted(csvRows(whole, file)));
    const open = (out: string) =>
      sorted(historyOf(out).flatMap(({ valid_from, valid_to, ...fact }) => (valid_to ? [] : fact)));
    expect(open(part)).toEqual(open(whole));
    const counts = (out: string) => readFileSync(join(out, "schema.json"), "utf8").match(/"(?:records|coverage)": .*/g);
    expect(counts(part)).toEqual(counts(whole));
    expect(csvRows(part, "links.csv").filter(({ accepted }) => accepted === "true")).toHaveLength(
      summary.records - summary.entities,
    );
    expect(readFileSync(join(part, "entities.jsonl"), "utf8").trim().split("\n")).toHaveLength(summary.entities);
  }

  const { "changes.csv": feed, "report.html": report, ".sitefuse": manifest, ...once } = filesIn(part);
  await update({ out: part, inputs: [folderWith(steps[3].pages)] });
  expect(filesIn(part)).toMatchObject(once);
});

test("an update of a part raises a doubt about a new page, keeps it, and drops it when the page is put right", async () => {
  const out = join(folderWith(), "out");
  await run({ inputs: [folderWith({ ...shop("north", books(30)), ...shop("south", books(30, 10)) })], out });
  const doubtsAfter = async (...shown: Book[]) => {
    await update({ out, inputs: [folderWith(shop("north", shown))] });
    const isPart = readFileSync(join(out, "report.html"), "utf8").includes("left the others as they were");
    return [isPart, ...csvRows(out, "doubts.csv").map(({ attribute, _page }) => `${attribute} on ${_page}`)];
  };
  const garbled = (n: number) => ({ ...book(n), author: "Ren\ufffde Novak" });
  expect(await doubtsAfter(garbled(2), garbled(3))).toEqual([true, "author on 1002.html"]);
  expect(await doubtsAfter({ ...garbled(2), price: "$1.25" }, book(60))).toEqual([true, "author on 1002.html"]);
  expect(await doubtsAfter(book(2))).toEqual([false, "author on 1003.html"]);
  expect(await doubtsAfter(book(3))).toEqual([false]);
});

test("a folder that is too large to hold grows in parts, which are linked as in one run", async () => {
  const [parts, whole] = ["parts", "whole"].map((name) => join(folderWith(), name));
  // Each part has the north's pages for the books that the south's has in the next.
  const pages = [0, 1, 2].map((n) => ({
    ...shop("north", books(60, 60 * n + 30)),
    ...shop("south", books(60, 60 * n)),
  }));
  await run({ inputs: [folderWith(Object.assign({}, ...pages))], out: whole, jobs: 1 });
  await run({ inputs: [folderWith(pages[0])], out: parts, jobs: 1 });
  for (const part of pages.slice(1)) {
    await update({ out: parts, inputs: [folderWith(part)], jobs: 1 });
    expect(readFileSync(join(parts, "report.html"), "utf8")).toContain("left the others as they were");
  }
  const groups = (out: string) =>
    sorted(
      [...groupBy(csvRows(out, "records.csv"), (row) => row._entity).values()].map((rows) =>
        rows.map((row) => `${row._site} ${row._page}`).sort(),
      ),
    );
  expect(groups(parts)).toEqual(groups(whole));
  expect(groups(parts)).toHaveLength(210);
});
