// Figures 3, 4, 5 and 7 of the Flint paper, with four more quotes so that the sites overlap in five.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csvRows, folderWith, sitefuse } from "./support/command.ts";

const QUOTES = [
  ["sun", 16, 1.5, 1.7],
  ["cisco", 16, 1.2, 1.7],
  ["ibm", 14, 6.4, 7.1],
  ["apple", 22, 13.1, 17.1],
  ["orchid", 31, 3.3, 4.6],
  ["quartz", 57, 8.2, 11.4],
  ["walnut", 43, 21.5, 26.3],
  ["yarrow", 75, 4.9, 6.8],
] as const;
const WITHOUT_MIN = ["cisco", "apple", "quartz"];

const page = (name: string, rows: [string, number][]) =>
  `<html><title>${name}</title><table>${rows.map(([label, value]) => `<tr><td>${label}</td><td>${value}</td></tr>`).join("")}</table></html>`;

async function runOnQuotes(...flags: string[]) {
  const pages = QUOTES.flatMap(([name, caps, min, max]) => {
    const rows: [string, number][] = [
      ["caps", caps],
      ["min", min],
      ["max", max],
    ];
    return [
      [
        `pages/weak/${name}.html`,
        page(
          name,
          rows.filter(([label]) => label !== "min" || !WITHOUT_MIN.includes(name)),
        ),
      ],
      ...["x", "y", "z"].map((site) => [`pages/${site}/${name}.html`, page(name, rows)]),
    ];
  });
  const folder = folderWith(Object.fromEntries(pages));
  const out = join(folder, "out");
  expect((await sitefuse("run", join(folder, "pages"), "-o", out, "--rules", "absolute", ...flags)).status).toBe(0);
  const records = csvRows(out, "records.csv").filter((row) => row._site === "weak");
  return {
    column: (name: string) => QUOTES.map(([quote]) => records.find((row) => row._page === `${quote}.html`)?.[name]),
    wrapper: readFileSync(join(out, "wrappers", "weak.json"), "utf8"),
  };
}

test.each(["closest-pairs", "split-and-merge"])(
  "%s replaces the weak rule by one anchored on its label",
  async (matcher) => {
    const { column, wrapper } = await runOnQuotes("--matcher", matcher);
    expect(column("min")).toEqual(["1.5", "", "6.4", "", "3.3", "", "21.5", "4.9"]);
    expect(column("max")).toEqual(QUOTES.map((quote) => String(quote[3])));
    expect(wrapper).toMatch(/"xpath": ".*'min'/);
  },
);

test("--no-refine keeps the rule that mixes minimum and maximum", async () => {
  const { column } = await runOnQuotes("--no-refine");
  expect(column("min").slice(0, 4)).toEqual(["1.5", "1.7", "6.4", "17.1"]);
});
