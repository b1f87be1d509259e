// Files as people save them, through whole commands. Each reader's own cases are in src/tables and src/input.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { type FuseOptions, fuse } from "../src/commands/fuse.ts";
import { repair } from "../src/commands/repair.ts";
import { run } from "../src/commands/run.ts";
import { readUrlList } from "../src/io/crawl/settings.ts";
import { readSource } from "../src/io/oxpath/run.ts";
import { csvRows, folderWith, root } from "./support/command.ts";

const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const legacy = (text: string): Buffer => Buffer.from(text, "latin1");
const fileWith = (name: string, content: string | Buffer): string => join(folderWith({ [name]: content }), name);

async function fused(content: string | Buffer, options: Partial<FuseOptions> = {}) {
  const out = join(folderWith(), "out");
  const warnings: string[] = [];
  await fuse({ tables: [fileWith("tents.csv", content)], out, onWarning: (text) => warnings.push(text), ...options });
  return { rows: csvRows(out, "entities.csv"), warnings };
}

describe("a table", () => {
  const CLEAN = `name,price,stock,released
Bothy Café,1249.5,1200,2021-03-24
Cairn Solo,189.99,15,2020-11-02
Ember Dome,99.95,23000,2022-01-05
`;

  test.each([
    [
      "a German spreadsheet",
      legacy(
        "Zelte 2024;;;\r\n;;;\r\nname;price;stock;released\r\nBothy Café;1.249,50;1.200;24.03.2021\r\n;;;\r\n" +
          "Cairn Solo;189,99;15;02.11.2020\r\nEmber Dome;99,95;23.000;05.01.2022\r\n",
      ),
      { encoding: "windows-1252" },
    ],
    [
      "an American spreadsheet's Unicode text",
      utf16(
        "name\tprice\tstock\treleased\nBothy Café\t1,249.50\t1,200\t3/24/2021\n" +
          "Cairn Solo\t189.99\t15\t11/2/2020\nEmber Dome\t99.95\t23,000\t1/5/2022\n",
      ),
      {},
    ],
    [
      "a person, with months by name",
      'name, price, stock, released\nBothy Café, "1,249.50", 1200, 24 Mar 2021\n' +
        "Cairn Solo, 189.99, 15, 2 November 2020\nEmber Dome, 99.95, 23000, 5th Jan 2022",
      {},
    ],
  ])("from %s gives the clean table's entities", async (_, content, options) => {
    const clean = await fused(CLEAN);
    expect(clean.rows[0]).toMatchObject({ name: "Bothy Café", price: "1249.5", released: "2021-03-24" });
    expect(clean.warnings).toEqual([]);
    expect((await fused(content, options)).rows).toEqual(clean.rows);
  });

  test("whose dates or numbers can be read in two ways keeps their spelling, and says what settles it", async () => {
    const open = await fused("name,stock,released\nBothy,1.200,03/04/2021\nCairn,15,11/02/2020\n");
    expect(open.rows[0]).toMatchObject({ stock: "1.200", released: "03/04/2021" });
    expect(open.warnings).toEqual([
      expect.stringContaining("stock: 1.200 keeps its spelling"),
      expect.stringContaining("released: 03/04/2021 keeps its spelling"),
    ]);
    expect(open.warnings.every((warning) => warning.includes("--locale"))).toBe(true);
    const settled = await fused("name,stock,released\nBothy,1.200,03/04/2021\nCairn,1.5,25/02/2020\n");
    expect(settled).toMatchObject({ rows: [{ released: "2021-04-03" }, {}], warnings: [] });
  });

  test("is read as its locale says, unless a column shows otherwise", async () => {
    const table = "name,stock,released,sold\nBothy,1.200,03/04/2021,03/04/2021\nCairn,15,11/02/2020,12/25/2020\n";
    expect(await fused(table, { locale: ["de"] })).toMatchObject({
      rows: [{ stock: "1200", released: "2021-04-03", sold: "2021-03-04" }, {}],
      warnings: [],
    });
    expect((await fused(table, { locale: ["en_GB"] })).rows[0]).toMatchObject({ stock: "1.2", released: "2021-04-03" });
    await expect(fused(table, { locale: ["xx"] })).rejects.toThrow(/"xx" is not known/);
    await expect(fused(table, { locale: ["nobody=de"] })).rejects.toThrow(/no site "nobody"/);
  });
});

describe("a file that Windows saved as UTF-16", () => {
  test("serves as a table and a schema for repair", async () => {
    const out = join(folderWith(), "out");
    await repair({
      input: fileWith("table.csv", utf16("a;b\nCafé One;Preis: 3,50 €\nCafé Two;Preis: 12,00 €\nBar;Preis: 7,25 €\n")),
      schema: fileWith("schema.json", utf16('{ "fields": [{ "name": "coût", "type": "money" }] }\n')),
      out,
    });
    expect(csvRows(out, "repaired.csv").map((row) => row.coût)).toEqual(["3,50 €", "12,00 €", "7,25 €"]);
  });

  test("serves as a wrapper", async () => {
    const example = join(root, "examples", "repair");
    const [clean, saved] = [folderWith(), folderWith()].map((folder) => join(folder, "out"));
    const inputs = [join(example, "pages")];
    const wrapper = join(example, "wrapper.json");
    await extract({ from: wrapper, inputs, out: clean });
    await extract({ from: fileWith("wrapper.json", utf16(readFileSync(wrapper, "utf8"))), inputs, out: saved });
    expect(csvRows(saved, "records.csv")).toEqual(csvRows(clean, "records.csv"));
    expect(readSource(fileWith("wrapper.oxp", utf16("//h1:<café=.>")))).toBe("//h1:<café=.>");
  });

  test("serves as a list of URLs", () => {
    const urls = readUrlList(fileWith("urls.txt", utf16('URL\n"https://a.example/café"\n\nhttps://a.example/b\n')));
    expect(urls.map(String)).toEqual(["https://a.example/caf%C3%A9", "https://a.example/b"]);
  });

  test("serves as ids, for pages with spaces and accents in their names", async () => {
    const page = (name: string, n: number): string => `<h1>${name}</h1><p>Weight: <b>${n} kg</b></p>`;
    const names = ["Amber", "Birch", "Cedar"];
    const pages = folderWith(
      Object.fromEntries(
        names.flatMap((name, n) => [
          [`café nord/tente ${n} é.HTM`, page(name, n + 1)],
          [`south/${n}.html`, page(`Model ${n}`, n + 11)],
        ]),
      ),
    );
    const rows = names.map((_, n) => `café nord;tente ${n} é.HTM;${n}\nsouth;${n}.html;${n}\n`);
    const out = join(folderWith(), "out");
    await run({ inputs: [pages], ids: fileWith("ids.csv", utf16(`Site;Page;ID\n${rows.join("")}`)), out });
    expect([csvRows(out, "records.csv").length, csvRows(out, "entities.csv").length]).toEqual([6, 3]);
  });
});

test("a schema in a legacy encoding is refused, since its examples would silently match nothing", async () => {
  const schema = fileWith(
    "schema.json",
    legacy('{ "fields": [{ "name": "a", "type": "text", "examples": ["Café"] }] }'),
  );
  const repairing = repair({ input: fileWith("table.csv", "a\nCafé\n"), schema, out: join(folderWith(), "out") });
  await expect(repairing).rejects.toThrow(/schema\.json is not in UTF-8: save it again/);
});
