import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { range } from "../src/core/collections.ts";
import { extract, InputError, oxpath, repair } from "../src/index.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";
import { fieldsOf, maker } from "./support/damaged.ts";
import { grammarFault } from "./support/oxpath-grammar.ts";

const example = (name: string) => join(root, "examples", "repair", name);
const schema = ["--schema", example("schema.json")];
const text = (...path: string[]) => readFileSync(join(...path), "utf8");
const withoutOrigin = (rows: Record<string, string>[]) => rows.map(({ _site, _page, _record, ...cells }) => cells);

async function succeeds(...args: string[]) {
  const result = await sitefuse(...args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

/** What a wrapper in either language gives on the example's pages. */
async function extractedBy(wrapper: string, out: string) {
  const pages = example("pages");
  if (wrapper.endsWith(".oxp")) await oxpath({ file: wrapper, pages: [pages], out: `${out}.csv` });
  else await extract({ from: wrapper, inputs: [pages], out });
  const [site] = wrapper.endsWith(".oxp") ? [] : readdirSync(join(out, "sites"));
  return withoutOrigin(csvRows(site ? join(out, "sites", site) : `${out}.csv`));
}

const FIRST = {
  title: "Sourdough Basics",
  teacher: "Tamsin Lin",
  starts: "27 March 2027",
  length: "",
  price: "£24.50",
  street: "41 Mill Road",
  town: "Leeds",
  postcode: "LS16 4ER",
  phone: "0113 496 0355",
  topics: "Food | Beginners",
};

describe("repair", () => {
  test("repairs the example, keeps the original, and gives a reason for each empty cell", async () => {
    const out = folderWith();
    await succeeds("repair", example("table.csv"), ...schema, "-o", out);
    const rows = csvRows(out, "repaired.csv");
    expect(rows[0]).toEqual(FIRST);
    expect(csvRows(out, "original.csv")).toEqual(csvRows(example("table.csv")));
    const { unrepaired } = JSON.parse(text(out, "repairs.json"));
    expect(unrepaired).toHaveLength(rows.flatMap(Object.values).filter((cell) => cell === "").length);
    expect(unrepaired[0]).toEqual({
      row: 1,
      field: "length",
      value: "",
      kind: "missing",
      reason: "nothing in the row looks like its length",
    });
  });

  test.each(["json", "oxp"])(
    "a repaired .%s wrapper gives repaired.csv, and the same on pages not seen",
    async (ending) => {
      const folder = folderWith();
      const [seen, out, whole, again] = ["seen", "out", "whole", "again"].map((name) => join(folder, name));
      for (const page of ["courses-1.html", "courses-2.html"]) cpSync(example(`pages/${page}`), join(seen, page));
      const [schema, onWarning] = [example("schema.json"), vi.fn()];
      await repair({ wrapper: example(`wrapper.${ending}`), pages: [seen], schema, out, onWarning });
      expect(onWarning).not.toHaveBeenCalled();

      const extracted = await extractedBy(join(out, `wrapper.${ending}`), again);
      expect(extracted.slice(0, 24)).toEqual(csvRows(out, "repaired.csv"));
      await repair({ input: example("table.csv"), schema, out: whole });
      expect(extracted).toEqual(csvRows(whole, "repaired.csv"));
    },
  );

  test.each(["json", "oxp"])(
    "with --column, the other columns and a .%s wrapper's other fields pass through",
    async (ending) => {
      const folder = folderWith();
      const out = join(folder, "out");
      const schema = { fields: fieldsOf("heading:street_address town:city") };
      await repair({
        wrapper: example(`wrapper.${ending}`),
        pages: [example("pages")],
        columns: ["where"],
        schema,
        out,
      });
      const rows = csvRows(out, "repaired.csv");
      const { where, heading, ...others } = csvRows(out, "original.csv")[0];
      expect(others).toMatchObject({ _page: "courses-1.html", topics: "Topics: Food, Beginners" });
      expect(rows[0]).toEqual({ ...others, heading_original: heading, heading: FIRST.street, town: FIRST.town });
      expect(await extractedBy(join(out, `wrapper.${ending}`), join(folder, "again"))).toEqual(withoutOrigin(rows));
    },
  );

  test("repairs a wrapper for detail pages, whose rule has alternatives", async () => {
    const make = maker(3);
    const people = range(20).map(() => ({ name: make.person(), phone: make.phone() }));
    const pages = people.map(({ name, phone }, at) => [
      `pages/${at + 10}.html`,
      at % 3 ? `<h1>${name}, tel. ${phone}</h1><h1>Ask, tel. 1</h1>` : `<p>${name}, tel. ${phone}</p>`,
    ]);
    const folder = folderWith({
      ...Object.fromEntries(pages),
      "w.json": JSON.stringify({
        version: 1,
        site: "pages",
        fields: [{ name: "who", rule: [{ xpath: "//h1" }, { xpath: "//p" }] }],
      }),
    });
    const at = (name: string) => join(folder, name);
    const schema = { fields: fieldsOf("name:person phone:phone") };
    await repair({ wrapper: at("w.json"), pages: [at("pages")], schema, out: at("out") });
    await extract({ from: at("out/wrapper.json"), inputs: [at("pages")], out: at("again") });
    expect(withoutOrigin(csvRows(at("again/sites/pages.csv")))).toEqual(people);
  });

  test("changes only the OXPath markers that need it, and runs a wrapper from its own doc()", async () => {
    const make = maker(4);
    const items = range(12).map(() => `<li><b>${make.title()}</b><i>Price:\n £${make.between(2, 90)}</i></li>`);
    const source = 'doc("page.html")//li:<item>  [b:<title= string(.) >]\n\t[i:<price=string(.)>]\n';
    const folder = folderWith({ "page.html": items.join(""), "w.oxp": source });
    const schema = { fields: fieldsOf("title price:money") };
    await repair({ wrapper: join(folder, "w.oxp"), schema, out: join(folder, "out") });
    const [kept, changed] = text(folder, "out", "wrapper.oxp").split("price=");
    expect(kept).toBe(source.split("price=")[0]);
    expect(changed).toMatch(/^normalize-space\(substring-after\(.*'Price:'\)\)>\]\n$/);
    expect(grammarFault(text(folder, "out", "wrapper.oxp"))).toBeUndefined();
  });

  test("proposes a schema that a person would accept, and that can be given back", async () => {
    const folder = folderWith();
    const [input, first, second] = [example("table.csv"), join(folder, "1"), join(folder, "2")];
    await repair({ input, out: first });
    const { title, teacher, starts, length, street, town, ...same } = FIRST;
    expect(csvRows(first, "repaired.csv")[0]).toEqual({
      ...{ heading: title, person: teacher, date: starts, duration: length, street_address: street, city: town },
      ...same,
    });
    await repair({ input, schema: join(first, "schema.json"), out: second });
    expect(text(second, "repaired.csv")).toBe(text(first, "repaired.csv"));
  });

  test("opens a stored schema and stored expressions", async () => {
    const out = folderWith();
    const stored = (name: string) => join(root, "test", "fixtures", "formats", name);
    await repair({
      input: example("table.csv"),
      schema: stored("repair-schema-1.json"),
      expressions: stored("repairs-1.json"),
      out,
    });
    expect(csvRows(out, "repaired.csv")[0]).toEqual({ price: "24.50", topics: "Food | Beginners" });
  });

  test("gives the same bytes on threads", async () => {
    const make = maker(8);
    const lines = range(2600).map(() => `${make.phone()} ${make.maybe(90, make.email())} .`);
    const folder = folderWith({
      "t.csv": `a\n${lines.join("\n")}\n`,
      "s.json": JSON.stringify({ fields: fieldsOf("phone:phone email:email") }),
    });
    for (const jobs of ["1", "2"])
      await succeeds(
        "repair",
        join(folder, "t.csv"),
        "--schema",
        join(folder, "s.json"),
        "-j",
        jobs,
        "-o",
        join(folder, jobs),
      );
    for (const file of ["repaired.csv", "repairs.json"]) expect(text(folder, "2", file)).toBe(text(folder, "1", file));
    expect(csvRows(folder, "2", "repaired.csv")[2599].phone).toBe(lines[2599].slice(0, 14));
  });

  test.each([
    ['{"fields": [{"name": "a", "type": "persn"}]}', /field "a", "type": must be one of text, number/],
    ['{"fields": [{"name": "a", "type": "text", "pattern": "(a)\\\\1"}]}', /"pattern": .* is not an RE2 pattern/],
    [
      '{"fields": [{"name": "a", "type": "text", "pattern": "a{999}b{999}c{999}d{999}e{999}f{999}"}]}',
      /the pattern is too large/,
    ],
    ['{"fields": []}', /has no fields/],
    ["{fields}", /not valid JSON/],
  ])("refuses the schema %s", async (content, message) => {
    const folder = folderWith({ "s.json": content });
    const refused = repair({ input: example("table.csv"), schema: join(folder, "s.json"), out: join(folder, "out") });
    await expect(refused).rejects.toThrow(InputError);
    await expect(refused).rejects.toThrow(message);
    await expect(refused).rejects.toThrow("s.json");
  });

  test.each([
    [{}, /nothing to repair/],
    [{ pages: [example("pages")] }, /--pages needs the --wrapper/],
    [{ input: example("table.csv"), commit: "x" }, /--commit needs/],
  ])("refuses the options %j", async (options, message) => {
    const refused = repair({ ...options, out: folderWith() });
    await expect(refused).rejects.toThrow(InputError);
    await expect(refused).rejects.toThrow(message);
  });

  test("exits with 2 on a column that the table lacks", async () => {
    expect(
      await sitefuse("repair", example("table.csv"), "--column", "nope", ...schema, "-o", folderWith()),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no column "nope"/),
    });
  });
});

describe("run --schema", () => {
  test("gives the user's columns, and wrappers that reproduce them", async () => {
    const make = maker(11);
    const shops = range(14).map(() => ({
      shop: `${make.word()} ${make.word()}`,
      town: make.city(),
      zip: `${make.between(10000, 99999)}`,
      telephone: make.phone(),
      street: make.street(),
    }));
    const pages = shops.flatMap(({ shop, town, zip, telephone, street }, at) => [
      [
        `in/north/${at + 10}.html`,
        `<title>North</title><h1>${shop}</h1><p class="a">${street}, ${town}, OR ${zip}</p><p><b>Phone:</b> ${telephone}</p>`,
      ],
      [
        `in/south/${at + 10}.html`,
        `<h1>${shop}</h1><dl><dt>City</dt><dd>${town}</dd><dt>Postal code</dt><dd>${zip}</dd><dt>Contact</dt><dd>${make.person()} on ${telephone}</dd></dl>`,
      ],
    ]);
    const fields = fieldsOf("name town:city zip:postcode telephone:phone isbn:isbn");
    const folder = folderWith({ ...Object.fromEntries(pages), "s.json": JSON.stringify({ fields }) });
    const at = (name: string) => join(folder, name);
    const { stderr } = await succeeds("run", at("in"), "--schema", at("s.json"), "-o", at("out"));
    expect(stderr).toContain("north: nothing looks like isbn");
    const expected = shops.map(({ shop, town, zip, telephone }) => ({ name: shop, town, zip, telephone }));
    for (const site of ["north", "south"])
      expect(withoutOrigin(csvRows(at(`out/sites/${site}.csv`)))).toEqual(expected);
    expect(csvRows(at("out/entities.csv"))).toHaveLength(14);
    expect(Object.keys(csvRows(at("out/entities.csv"))[0])).toEqual([
      "_entity",
      "name",
      "town",
      "zip",
      "telephone",
      "isbn",
    ]);
    await succeeds("extract", at("out"), at("in"), "-o", at("again"));
    expect(text(at("again/records.csv"))).toBe(text(at("out/records.csv")));
  });
});
