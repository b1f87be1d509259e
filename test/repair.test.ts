import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { csvRows, folderWith, root, sitefuse } from "./support/command.ts";
import { fieldsOf, maker } from "./support/damaged.ts";

const example = (name: string) => join(root, "examples", "repair", name);
const schema = ["--schema", example("schema.json")];
const text = (...path: string[]) => readFileSync(join(...path), "utf8");
const withoutOrigin = (rows: Record<string, string>[]) => rows.map(({ _site, _page, _record, ...cells }) => cells);

async function succeeds(...args: string[]) {
  const result = await sitefuse(...args);
  expect(result.status, result.stderr).toBe(0);
  return result;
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
      const { stderr } = await succeeds(
        "repair",
        "--wrapper",
        example(`wrapper.${ending}`),
        "--pages",
        seen,
        ...schema,
        "-o",
        out,
      );
      expect(stderr).not.toContain("warning");

      const wrapper = join(out, `wrapper.${ending}`);
      const table = ending === "json" ? join(again, "sites", "courses.csv") : `${again}.csv`;
      if (ending === "json") await succeeds("extract", wrapper, "--site", `courses=${example("pages")}`, "-o", again);
      else await succeeds("oxpath", wrapper, "--pages", example("pages"), "-o", table);
      const extracted = withoutOrigin(csvRows(table));
      expect(extracted.slice(0, 24)).toEqual(csvRows(out, "repaired.csv"));
      await succeeds("repair", example("table.csv"), ...schema, "-o", whole);
      expect(extracted).toEqual(csvRows(whole, "repaired.csv"));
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
      "s.json": JSON.stringify({ fields: fieldsOf("name:person phone:phone") }),
    });
    const at = (name: string) => join(folder, name);
    await succeeds(
      "repair",
      "--wrapper",
      at("w.json"),
      "--pages",
      at("pages"),
      "--schema",
      at("s.json"),
      "-o",
      at("out"),
    );
    await succeeds("extract", at("out/wrapper.json"), at("pages"), "-o", at("again"));
    expect(withoutOrigin(csvRows(at("again/sites/pages.csv")))).toEqual(people);
  });

  test("changes only the OXPath markers that need it, and runs a wrapper from its own doc()", async () => {
    const make = maker(4);
    const items = range(12).map(() => `<li><b>${make.title()}</b><i>Price:\n £${make.between(2, 90)}</i></li>`);
    const source = 'doc("page.html")//li:<item>  [b:<title= string(.) >]\n\t[i:<price=string(.)>]\n';
    const folder = folderWith({
      "page.html": items.join(""),
      "w.oxp": source,
      "s.json": JSON.stringify({ fields: fieldsOf("title price:money") }),
    });
    await succeeds(
      "repair",
      "--wrapper",
      join(folder, "w.oxp"),
      "--schema",
      join(folder, "s.json"),
      "-o",
      join(folder, "out"),
    );
    const [kept, changed] = text(folder, "out", "wrapper.oxp").split("price=");
    expect(kept).toBe(source.split("price=")[0]);
    expect(changed).toMatch(/^normalize-space\(substring-after\(.*'Price:'\)\)>\]\n$/);
  });

  test("proposes a schema that can be given back", async () => {
    const folder = folderWith();
    const [first, second] = [join(folder, "1"), join(folder, "2")];
    await succeeds("repair", example("table.csv"), "-o", first);
    expect(Object.values(csvRows(first, "repaired.csv")[0])).toEqual(
      expect.arrayContaining([FIRST.starts, FIRST.price, FIRST.postcode, FIRST.phone, FIRST.topics]),
    );
    await succeeds("repair", example("table.csv"), "--schema", join(first, "schema.json"), "-o", second);
    expect(text(second, "repaired.csv")).toBe(text(first, "repaired.csv"));
  });

  test("opens a stored schema and stored expressions", async () => {
    const out = folderWith();
    const stored = (name: string) => join(root, "test", "fixtures", "formats", name);
    await succeeds(
      "repair",
      example("table.csv"),
      "--schema",
      stored("repair-schema-1.json"),
      "--expressions",
      stored("repairs-1.json"),
      "-o",
      out,
    );
    expect(csvRows(out, "repaired.csv")[0]).toEqual({ price: "24.50", topics: "Food | Beginners" });
  });

  test("gives the same bytes on threads", async () => {
    const make = maker(8);
    const lines = range(5200).map(() => `${make.phone()} ${make.maybe(90, make.email())} .`);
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
    expect(csvRows(folder, "2", "repaired.csv")[5199].phone).toBe(lines[5199].slice(0, 14));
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
    const folder = folderWith();
    writeFileSync(join(folder, "s.json"), content);
    const { status, stderr } = await sitefuse(
      "repair",
      example("table.csv"),
      "--schema",
      join(folder, "s.json"),
      "-o",
      join(folder, "out"),
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).toContain("s.json");
  });

  test.each([
    [[], /nothing to repair/],
    [["--pages", example("pages")], /--pages needs the --wrapper/],
    [[example("table.csv"), "--commit", "x"], /--commit needs/],
    [[example("table.csv"), "--column", "nope", ...schema], /no column "nope"/],
  ])("refuses the arguments %j", async (args, message) => {
    expect(await sitefuse("repair", ...args, "-o", folderWith())).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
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
