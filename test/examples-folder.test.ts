import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { run } from "../src/commands/run.ts";
import { update } from "../src/commands/update.ts";
import { editExamples, readExamples } from "../src/io/examples.ts";
import { csvRows, folderWith } from "./support/command.ts";

const NAMES = [
  "Alder Lamp",
  "Birch Stool",
  "Cedar Desk",
  "Dune Rug",
  "Elm Shelf",
  "Fern Vase",
  "Gorse Bed",
  "Holly Bin",
  "Ivy Hook",
];
const TOWNS = ["Leeds", "Port Ellen", "Ayr", "Bury", "Hull", "Oban", "Wick", "Truro", "Deal"];

const north = (at, trade = `$${at + 1}4.50`) =>
  `<title>${NAMES[at]}</title><h1>${NAMES[at]}</h1><dl><dt>Price</dt><dd>$${at + 1}9.00</dd><dt>Weight</dt><dd>${at + 2} kg</dd></dl>` +
  `<p class="note">Made in ${TOWNS[at]} by hand. Members pay ${trade} today.</p>`;
const south = (at) =>
  `<title>${NAMES[at]}</title><h2>${NAMES[at]}</h2><table><tr><th>Weight</th><td>${at + 2} kg</td></tr><tr><th>Price</th><td>$${at + 1}9.00</td></tr></table>` +
  `<div id="story">Our friends at ${TOWNS[at]} send it, by way of ${TOWNS[(at + 4) % 9]}.</div>`;

function pages(folder, design, places = [0, 1, 2, 3, 4, 5, 6, 7]) {
  return Object.fromEntries(places.map((at) => [`${folder}/${at}.html`, design(at)]));
}

function project(files = {}) {
  const home = folderWith({ ...pages("in/north", north), ...pages("in/south", south), ...files });
  const [out, warnings] = [join(home, "out"), []];
  return {
    home,
    out,
    warnings,
    options: { inputs: [join(home, "in")], out, jobs: 1, onWarning: (message) => warnings.push(message) },
    say: (text) => writeFileSync(join(out, "examples.csv"), text),
    record: (site, at, folder = out) =>
      csvRows(folder, "records.csv").find((row) => row._site === site && row._page === `${at}.html`),
  };
}

describe("OUT/examples.csv", () => {
  test("corrects one cell of a copied row, on every page of the site, and leaves the other columns", async () => {
    const { options, out, say, record } = project();
    const before = await run(options);
    const [header, , row] = readFileSync(join(out, "records.csv"), "utf8").split("\r\n");
    const text = `\ufeff${header}\r\n${row.replace("$29.00", "24.5")}\r\n`.replaceAll(",", ";");
    say(text);
    expect((await run(options)).attributes).toEqual(before.attributes);
    expect(record("north", 5)).toMatchObject({ price: "$64.50", weight: "7 kg" });
    expect(record("south", 5).price).toBe("$69.00");
    expect(readFileSync(join(out, "examples.csv"), "utf8")).toBe(text);
  });

  test("adds a column, which teaches the other site and has health", async () => {
    const { options, out, say, record } = project();
    await run(options);
    say("_site,_page,Origin,Members\nnorth,1.html,Port Ellen,$24.50\n");
    await run(options);
    expect(record("south", 3)).toMatchObject({ origin: "Bury", members: "", weight: "5 kg" });
    expect(csvRows(out, "entities.csv").map(({ members }) => members)).toContain("44.5");
    const { fields } = JSON.parse(readFileSync(join(out, "wrappers/north.json"), "utf8"));
    expect(fields.find(({ name }) => name === "origin")).toMatchObject({
      examples: [{ page: "1.html", record: 1, value: "Port Ellen" }],
      health: { coverage: 1 },
    });
  });

  test("of one word does not cut longer values short", async () => {
    const plain = (at) =>
      `<nav><a href="/">Home</a></nav><h1>${NAMES[at]}</h1><p class="price">$${at + 1}9.00</p><p>Made in ${TOWNS[at]} by hand.</p>`;
    const { options, out, say, record } = project(pages("in/north", plain));
    await run(options);
    say("_site,_page,town\nnorth,0.html,Leeds\n");
    await update({ out, jobs: 1 });
    expect(record("north", 1).town).toBe("Port Ellen");
  });

  test("applies to an update, also to the records that the folder holds", async () => {
    const { options, home, say, record } = project(pages("new/north", north, [8]));
    await run(options);
    say("_site,_page,price,origin,_wanted\nnorth,1.html,$24.50,Port Ellen,\nsouth,2.html,,,no\n");
    const { drifted } = await update({ ...options, inputs: [join(home, "new")] });
    expect(drifted).toEqual([]);
    expect(record("north", 8)).toMatchObject({ price: "$94.50", origin: "Deal" });
    expect(record("north", 3)).toMatchObject({ price: "$44.50", origin: "Bury" });
    expect([record("south", 2), record("south", 3).price]).toEqual([undefined, "$49.00"]);
  });

  test("applies to an extract, where a value that has since changed is no error", async () => {
    const { options, home, out, say, record } = project(pages("later/north", (at) => north(at, `$${at + 1}2.25`)));
    await run(options);
    say("_site,_page,price\nnorth,1.html,$24.50\n");
    const [second, third] = [join(home, "second"), join(home, "third")];
    const later = { ...options, inputs: [join(home, "later")] };
    expect((await extract({ ...later, from: out, out: second })).drifted).toEqual([]);
    await extract({ ...later, from: second, out: third });
    expect(record("north", 4, third).price).toBe("$52.25");
  });

  test("outlives a change of its page, and the page itself", async () => {
    const { options, home, say, record, warnings } = project();
    await run(options);
    say("_site,_page,price\nnorth,1.html,$24.50\n");
    await run(options);
    writeFileSync(join(home, "in/north/1.html"), north(1, "$21.00"));
    await run(options);
    expect([record("north", 1).price, record("north", 4).price]).toEqual(["$21.00", "$54.50"]);
    rmSync(join(home, "in/north/1.html"));
    await run(options);
    expect(record("north", 4).price).toBe("$54.50");
    expect(warnings.join("\n")).toMatch(/now has the price "\$21.00".*1.html of north is gone/s);
  });

  test("that is wrong names its row, and leaves the folder as it was", async () => {
    const { options, say, record } = project();
    await run(options);
    say("_site,_page,price\nnorth,0.html,$19.00\nnorth,1.html,$24.55\n");
    await expect(run(options)).rejects.toThrow(
      /examples.csv, data row 2: 1.html of north .* the nearest text is "\$24.50"/,
    );
    expect(record("north", 1).price).toBe("$29.00");
  });
});

test("a wanted column under an unknown label is found by what another site says of the same things", async () => {
  const listed = (label) => (at) =>
    `<title>${NAMES[at]}</title><h1>${NAMES[at]}</h1><dl><dt>Weight</dt><dd>${at + 2} kg</dd><dt>Spur</dt><dd>${at * 5 + 3}</dd><dt>${label}</dt><dd>${at * 37 + 110}</dd></dl>`;
  const { options, record } = project({
    ...pages("in/north", listed("Rivets")),
    ...pages("in/south", listed("Studs")),
  });
  await run({ ...options, columns: "name,rivets:number" });
  expect(record("south", 2).rivets).toBe("184");
});

describe("--examples", () => {
  test("do not give a site's only price to the old price too, for having its label", async () => {
    const shop = (old) => (at) =>
      `<title>${NAMES[at]}</title><h1>${NAMES[at]}</h1><p><b>Regular price</b> <span>$${at + 2}9.00</span></p>` +
      (old ? `<p><b>Sale price</b> <span>$${at + 1}4.00</span></p>` : "");
    const { options, home, record } = project({
      ...pages("in/north", shop(true)),
      ...pages("in/south", (at) => shop(false)(at).replaceAll(NAMES[at], TOWNS[at]).replace("9.00", "7.50")),
      "ex.csv": "_site,_page,name,price,old_price\nnorth,1.html,Birch Stool,$24.00,$39.00\n",
    });
    await run({ ...options, examples: join(home, "ex.csv") });
    expect(record("south", 2)).toMatchObject({ price: "$47.50", old_price: "" });
  });

  test("asks for its columns, and can refuse a page", async () => {
    const { options, home, out, record } = project({
      "e.csv": "_site,_page,name,origin,_wanted\nnorth,2.html,Cedar Desk,Ayr,\nnorth,3.html,,,no\n",
    });
    await run({ ...options, examples: join(home, "e.csv") });
    expect(Object.keys(csvRows(out, "entities.csv")[0])).toEqual(["_entity", "name", "origin"]);
    expect([record("north", 3), record("south", 3).origin]).toEqual([undefined, "Bury"]);
  });

  test("heals a field whose label, place and neighbours are all new", async () => {
    const redesigned = (at) =>
      `<title>${NAMES[at]}</title><h1>${NAMES[at]}</h1><section>Goes to ${TOWNS[(at + 2) % 9]}; comes from ${TOWNS[at]}; ${at + 2} kg</section>`;
    const { options, home, out, record } = project({
      ...pages("new/north", redesigned),
      "e.csv": "_site,_page,origin\nnorth,1.html,Port Ellen\n",
    });
    await run({ ...options, examples: join(home, "e.csv") });
    const later = {
      ...options,
      from: join(out, "wrappers/north.json"),
      inputs: [join(home, "new")],
      out: join(home, "second"),
    };
    expect((await extract(later)).drifted).not.toEqual([]);
    await extract({ ...later, heal: true });
    expect(record("north", 5, later.out).origin).toBe("Oban");
    expect(readFileSync(join(later.out, "drift.json"), "utf8")).toContain("gives its 1 example");
  });
});

test("an edit sets one record's cells, and keeps the rest of the table", async () => {
  const path = join(folderWith({ "e.csv": "_site;_page;Price;_entity\na;1.html;=5;e1\na;2.html;7;e2\n" }), "e.csv");
  writeFileSync(path, await editExamples(path, { site: "a", page: "2.html" }, { price: "" }));
  writeFileSync(path, await editExamples(path, { site: "b", page: "3.html", record: 2 }, { sku: "(none)" }));
  expect((await readExamples(path)).examples).toMatchObject([
    { site: "a", page: "1.html", record: 1, values: { price: "=5" } },
    { site: "b", page: "3.html", record: 2, values: { sku: "" } },
  ]);
});
