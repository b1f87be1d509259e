import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { run } from "../src/commands/run.ts";
import { range } from "../src/core/collections.ts";
import { book, books } from "./support/catalogue.ts";
import { csvRows, folderWith } from "./support/command.ts";

const item = ({ n, title, author, pages, town, code }) => ({
  code,
  title,
  author: { name: author, town },
  pageCount: Number(pages),
  // Optional keys move the ones after them.
  ...(n % 3 === 0 ? { series: `<b>Vol</b> & ${title}` } : n % 3 === 1 && { series: null }),
  price: `#${n + 3}.50#`,
});
const saved = (responses) =>
  folderWith(
    Object.fromEntries(
      responses.map((body, n) => [`api/${10 + n}.json`, JSON.stringify(body, null, n % 2).replace(/"#|#"/g, "")]),
    ),
  );
const rowOf = ({ n, title, author, pages, town, code }) => ({
  code,
  title,
  author_name: author,
  author_town: town,
  page_count: pages,
  series: n % 3 === 0 ? `<b>Vol</b> & ${title}` : "",
  price: `${n + 3}.50`,
});

test.each([
  ["one record", (from) => books(12, from).map((one) => ({ status: "ok", data: item(one) }))],
  ["an envelope of records", (from) => range(3).map((n) => ({ page: n, results: books(4, from + 4 * n).map(item) }))],
  ["an array of records", (from) => range(2).map((n) => books(6, from + 6 * n).map(item))],
])("run learns from responses that hold %s, and extract reads others", async (_, responses) => {
  const [out, again] = [join(folderWith(), "out"), join(folderWith(), "out")];
  await run({ inputs: [saved(responses(0))], out });
  expect(csvRows(out, "sites/api.csv")).toMatchObject(range(12).map((n) => rowOf(book(n))));
  await extract({ from: out, inputs: [saved(responses(12))], out: again });
  expect(csvRows(again, "sites/api.csv")).toMatchObject(range(12).map((n) => rowOf(book(n + 12))));
});

test("an array is a list, though it is always as long and one of its items never changes", async () => {
  const out = join(folderWith(), "out");
  const responses = books(8).map(({ n, title, town }) => ({ title, size: [n + 1, 200 + n], tags: ["book", town] }));
  await run({ inputs: [saved(responses)], out });
  expect(csvRows(out, "sites/api.csv")[0]).toMatchObject({ size: "1 | 200", tags: `book | ${book(0).town}` });
});
