// The workbench's operations, called in process.
import { exec } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import sqlite from "node-sqlite3-wasm";
import { describe, expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { fuse } from "../src/commands/fuse.ts";
import { run } from "../src/commands/run.ts";
import { readHistory, saveHistory } from "../src/server/correct/history.ts";
import { operations as ask } from "../src/server/operations.ts";
import { realPath } from "../src/server/places.ts";
import { WouldReplace } from "../src/server/protocol.ts";
import { csvRows, entry, folderWith } from "./support/command.ts";
import { checkRandomCorrections } from "./support/correction-model.ts";
import { contextIn, filesIn, LAMPS, lampIn, lampShops } from "./support/lamps.ts";

const PLAYERS = `name,height,weight,born,shirt,fee,role,phone
Ann Ash,204 cm,120 kg,1999-12-31,7,€339.90,Attack,+44 20 7946 0001
Bea Birch,215 cm,99 kg,2000-01-02,12,€20.00,Attacker,+44 20 7946 0002
Cat Cole,188 cm,80 kg,2001-05-06,23,€7.25,Forward,+44 20 7946 0003
Dee Dunn,192 cm,114 kg,1987-07-08,4,€15.50,Keeper,+44 20 7946 0004
`;

function openIn(home: string, name = "out") {
  const [out, context] = [join(home, name), contextIn(home)];
  const call = (operation, input = {}) => ask[operation]({ out, ...input }, context);
  const correct = async (correction) => (await call("correct", { correction })).message;
  const pin = (row, attribute, value) =>
    correct({ kind: "pin", entity: lampIn(out, row)[0]._entity, attribute, value });
  return { home, out, context, call, correct, pin };
}

async function players(table = PLAYERS) {
  const home = realPath(folderWith({ "club.csv": table }));
  await fuse({ tables: [join(home, "club.csv")], out: join(home, "out") });
  return openIn(home);
}

async function lamps(name = "out") {
  const home = lampShops();
  await run({ inputs: [join(home, "pages")], out: join(home, name) });
  return openIn(home);
}

function rewrite(home: string, site: string, change: (html: string, i: number) => string) {
  for (const i of LAMPS.keys()) {
    const file = join(home, "pages", site, `${i}.html`);
    writeFileSync(file, change(readFileSync(file, "utf8"), i));
  }
}

async function expectSameByCommand(home: string, out: string, command: string) {
  const files = filesIn(out);
  await promisify(exec)(`sitefuse() { "${process.execPath}" "${entry}" "$@"; }; ${command}`, {
    cwd: home,
    env: { ...process.env, TMPDIR: home },
  });
  expect(filesIn(out)).toEqual(files);
}

/** The same for the plainest command, which needs no process of its own. */
async function expectSameByRun(home: string, out: string, command: string) {
  const files = filesIn(out);
  await run({ inputs: [join(home, "pages")], out });
  expect([command, filesIn(out)]).toEqual(["sitefuse run pages -o out", files]);
}

test.each([
  ["by its command", false],
  ["from its records, when the pages and the cache are gone", true],
])("any corrections of a folder, %s, do what they say or nothing", async (_, isBare) => {
  expect((await checkRandomCorrections(isBare)).size).toBeGreaterThan(6);
});

describe("a correction", () => {
  test("of another type is refused, and the earlier pin stays", async () => {
    const { out, pin } = await players();
    expect(await pin("Cat Cole", "height", "2.04 m")).toBe("Saved: Pin height to 2.04 m. 1 cell changed in height.");
    const files = filesIn(out);
    await expect(pin("Cat Cole", "height", "tall")).rejects.toThrow('"tall" is not a value of height');
    await expect(pin("Cat Cole", "born", "3/4/2001")).rejects.toThrow("is not a value of born");
    expect(filesIn(out)).toEqual(files);
    await pin("Cat Cole", "shirt", "00");
    expect(lampIn(out, "Cat Cole")).toMatchObject([{ height: "204", shirt: "00" }]);
  });

  test("in a fused table follows its row when rows are added above it", async () => {
    const { home, out, pin } = await players();
    await pin("Bea Birch", "shirt", "77");
    writeFileSync(join(home, "club.csv"), PLAYERS.replace("\n", "\nOla Oak,170 cm,60 kg,1990-01-01,1,€1.00,Keeper,\n"));
    await expect(pin("Ann Ash", "shirt", "9")).rejects.toThrow("The tables have changed");
    await fuse({ tables: [join(home, "club.csv")], out });
    expect(["Ann Ash", "Bea Birch"].map((name) => lampIn(out, name)[0].shirt)).toEqual(["7", "77"]);
  });

  test("merges variants, which the facets then count as one", async () => {
    const { call, correct } = await players();
    const merging = { kind: "map", attribute: "role", from: ["Attack", "Attacker", "Forward"], to: "Forward" };
    expect(await correct(merging)).toContain("2 cells changed in role");
    expect((await call("columnValues", { attribute: "role" })).facets.join()).toBe("Forward,3,Keeper,1");
    expect((await call("columnValues", { attribute: "height" })).range).toEqual(["188", "215"]);
  });

  test("from a page that shows an older table is refused", async () => {
    const { call, correct } = await players();
    const { stamp } = await call("overview");
    await correct({ kind: "drop", attribute: "height" });
    await expect(call("correct", { stamp, correction: { kind: "drop", attribute: "fee" } })).rejects.toThrow(
      "has changed",
    );
    expect((await call("entityRows", { start: 0, length: 1 })).attributes).not.toContain("height");
  });

  test("that was stopped half way is taken back", async () => {
    const { out, call } = await players();
    const [files, file] = [filesIn(out), join(out, "overrides.json")];
    await saveHistory(out, { ...(await readHistory(out)), pending: { [file]: null } });
    writeFileSync(file, '{ "version": 1, "drop": ["fee"] }');
    await call("recover");
    expect(filesIn(out)).toEqual(files);
  });

  test("says which rows split and merged, and its command gives the same files", async () => {
    const { home, out, call, correct } = await lamps();
    const records = ["west", "north", "south"].map((site) => ({ site, page: "2.html", record: 1 }));
    expect(await correct({ kind: "unlink", records })).toContain("No cell changed; 1 row split.");
    expect(await correct({ kind: "link", records: records.slice(0, 2) })).toContain("2 rows merged into 1.");
    await expect(correct({ kind: "merge", attribute: "height", other: "weight" })).rejects.toThrow(
      "both have a field of north",
    );
    await expectSameByRun(home, out, (await call("overview")).source.command);
  });

  test("in a run with a schema that --columns cannot spell has a command too", async () => {
    const { home, out, call, pin } = openIn(lampShops());
    const fields = [
      { name: "name", type: "text", aliases: ["lamp's name"] },
      { name: "height", type: "length" },
    ];
    await run({ inputs: [join(home, "pages")], out, schema: { fields } });
    await pin("Elm", "height", "5");
    await expectSameByCommand(home, out, (await call("overview")).source.command);
  });

  test("settles a doubt about dates by the site's locale", async () => {
    const { out, call, correct } = await players(
      "name,born\nAnn Ash,01/06/2020\nBea Birch,02/07/2020\nCat Cole,03/08/2020\n",
    );
    const [{ reason, settings }] = (await call("overview")).doubts;
    expect(reason).toBe("01/06/2020 keeps its spelling: it may have its day or its month first");
    expect(await correct(settings[0])).toBe("Saved: Read club as British English. 3 cells changed in born.");
    await correct({ kind: "rename", attribute: "born", to: "birthday" });
    expect([lampIn(out, "Ann Ash")[0].birthday, (await call("overview")).doubts]).toEqual(["2020-06-01", []]);
  });

  test("brings in no page that has changed since the run", async () => {
    const { home, out, call, pin } = await lamps();
    rewrite(home, "north", (html) => html.replace("E1", "B2"));
    expect(await pin("Elm", "height", "5")).toContain(". 1 cell changed in height.");
    expect(csvRows(out, "sites/north.csv")[0].bulb).toBe("E14");
    expect((await call("overview")).source.command).toBeUndefined();
  });

  test.each(["before", "out"])("after healing from %s keeps the healed fields and the changes", async (from) => {
    const { home, out, call, correct, pin } = await lamps(from);
    rewrite(home, "west", (html) => html.replace("Height", "Size").replace("35 kg", "36 kg"));
    await extract({ from: join(home, from), inputs: [join(home, "pages")], out, heal: true });
    const [drift, changes] = [(await call("overview")).drift, csvRows(out, "changes.csv")];
    expect([drift[0].outcome, changes[0].change]).toEqual(["healed", "changed"]);
    await pin("Elm", "height", "5");
    const after = await call("overview");
    expect(after.drift).toEqual(drift);
    expect(csvRows(out, "changes.csv")).toEqual([...changes, expect.objectContaining({ change: "set", after: "5" })]);
    if (from === "before") return expectSameByCommand(home, out, after.source.command);
    expect(after.source.command).toBeUndefined();
    await correct({
      kind: "example",
      record: { site: "north", page: "1.html", record: 1 },
      attribute: "fit",
      value: "E15",
    });
    expect((await call("overview")).drift).toEqual(drift);
    expect(csvRows(out, "changes.csv")).toEqual(expect.arrayContaining(changes));
  });
});

describe("an example", () => {
  const record = { site: "north", page: "1.html", record: 1 };

  test("adds a field, which keeps its examples when it is renamed", async () => {
    const { home, out, call, correct, pin } = await lamps();
    const added = await correct({ kind: "example", record, attribute: "Fitting", value: "E15" });
    expect(added).toContain("fitting is new, with 12 values");
    await pin("Elm", "fitting", "GU10");
    await correct({ kind: "rename", attribute: "fitting", to: "socket" });
    expect(csvRows(out, "examples.csv")).toEqual([{ _site: "north", _page: "1.html", _record: "1", socket: "E15" }]);
    expect(csvRows(out, "records.csv").find(({ name }) => name === "Cedar").socket).toBe("E16");
    expect(lampIn(out, "Elm")[0].socket).toBe("GU10");
    await expectSameByRun(home, out, (await call("overview")).source.command);
    await correct({ kind: "drop", attribute: "socket" });
    await run({ inputs: [join(home, "pages")], out });
    expect(Object.keys(lampIn(out, "Cedar")[0])).not.toContain("socket");
  });

  test("that the page does not hold is refused", async () => {
    const { out, correct } = await lamps();
    const files = filesIn(out);
    await expect(correct({ kind: "example", record, attribute: "height", value: "999 cm" })).rejects.toThrow("999 cm");
    expect(filesIn(out)).toEqual(files);
  });

  test("answers a doubt, whose candidates are marked in its page", async () => {
    const home = lampShops();
    rewrite(home, "north", (html) => html.replace("Height", "Body").replace("Packed in", "Height"));
    const { out, call, correct } = openIn(home);
    await call("startRun", { pages: "pages", columns: "name, height:length" });
    await correct({ kind: "example", record: { ...record, page: "5.html" }, attribute: "height", value: "185 cm" });
    const [doubt] = (await call("overview")).doubts.filter(({ site }) => site === "north");
    const { html, candidates } = await call("candidates", { ...doubt, record: doubt });
    const [present, other] = candidates;
    expect([present.why, other.why]).toEqual(["its value now", "south says the same"]);
    for (const { value } of [present, other]) expect(html).toContain(`data-marked>${value}<`);
    await correct({ kind: "example", record: doubt, attribute: "height", value: present.value });
    expect((await call("overview")).doubts).not.toContainEqual(doubt);
    expect(csvRows(out, "examples.csv")).toHaveLength(2);
  });

  test("brings back a kind of page that was set aside, beside the others or in their place", async () => {
    const home = lampShops();
    for (const [i, name] of ["Oak", "Pine", "Rowan", "Sloe"].entries()) {
      const story = `<p>We went to see how the ${name} is made.</p><p>It took ${name.charCodeAt(0)} days.</p>`;
      const post = `<nav>Journal</nav><article class="post"><h2>A visit to ${name}</h2>${story}</article>`;
      writeFileSync(join(home, "pages/north", `post-${name}.html`), post);
      const facts = `<dt>Height</dt><dd>${200 + i} cm</dd><dt>Sold</dt><dd>${1990 + i}</dd>`;
      const old = `<nav>Archive</nav><div class="old"><h1>${name}</h1><dl>${facts}</dl></div><footer>Sold out</footer>`;
      writeFileSync(join(home, "pages/south", `old-${name}.html`), old);
    }
    const { out, call, correct } = openIn(home);
    await call("startRun", { pages: "pages" });
    const [posts, olds] = await call("strayKinds");
    expect([posts, olds]).toMatchObject([
      { site: "north", count: 4 },
      { site: "south", count: 4 },
    ]);
    const wanting = ({ site, pages: [page] }) => ({ kind: "wanted", record: { site, page, record: 1 }, wanted: true });
    expect(await correct(wanting(olds))).toContain("4 rows added");
    expect(csvRows(out, "sites/south.csv")).toHaveLength(16);
    await expect(correct(wanting(posts))).rejects.toThrow("no one wrapper reads both");
    await correct({ ...wanting(posts), instead: true });
    expect(csvRows(out, "sites/north.csv")).toHaveLength(4);
  });
});

test("a number sign is no value, and 00 keeps its digits", async () => {
  const shirts = ["#7", "#", "#00", "#12", "#31", "#4"];
  const { out } = await players(`name,shirt\n${shirts.map((shirt, i) => `${LAMPS[i]},${shirt}\n`).join("")}`);
  expect(csvRows(out, "entities.csv").map(({ shirt }) => shirt)).toEqual(["7", "", "00", "12", "31", "4"]);
});

test("after a total redesign, a field can be pointed at, and the site healed", async () => {
  const { home, out, call } = await lamps("before");
  rewrite(home, "west", (html) =>
    html.replace(/<(\/?)(?:table|tr)>/g, "<$1div>").replace(/<(\/?)(?:t[hd]|h1)>/g, "<$1p>"),
  );
  await extract({ from: join(home, "before"), inputs: [join(home, "pages")], out });
  const { drift } = await call("overview");
  expect(drift.map(({ outcome, fix }) => [outcome, fix?.record.site])).toContainEqual(["drifted", "west"]);
  expect((await call("savedPage", drift[0].fix)).html).toContain("Maker");
  await call("healRun");
  expect(csvRows(out, "sites/west.csv")).toHaveLength(12);
});

test("an update shows its changes and a cell's history, and can be undone", async () => {
  const { home, out, call, pin } = await lamps();
  const files = filesIn(out);
  for (const site of ["north", "south", "west"]) rewrite(home, site, (html) => html.replace("38 cm", "39 cm"));
  renameSync(join(home, "pages"), join(home, "new"));
  expect((await call("updateRun", { pages: "new" })).message).toBe("Saved: Update. 1 cell changed in height.");
  const { rows } = await call("changeRows", { kind: "set", start: 0, length: 9 });
  expect(rows).toMatchObject([{ name: "Birch", attribute: "height", before: "38", after: "39" }]);
  const history = await call("cellHistory", { entity: rows[0].entity, attribute: "height" });
  expect(history.flatMap(({ site, value }) => (site ? [] : value))).toEqual(["39", "38"]);
  expect(await call("cellHistory", { entity: rows[0].entity, attribute: "weight" })).toEqual([]);
  await pin("Elm", "height", "5");
  for (const _ of ["pin", "update"]) await call("travel", { way: "undo" });
  expect(filesIn(out)).toEqual(files);
});

test("a cell's detail marks the claims that agree with it, however they are rounded", async () => {
  const heights = { east: "151 cm", north: "204 cm", west: "80.3 in" };
  const tables = Object.entries(heights).map(([site, height]) => [`${site}.csv`, PLAYERS.replace("204 cm", height)]);
  const { home, out, call } = openIn(realPath(folderWith(Object.fromEntries(tables))));
  await fuse({ tables: tables.map(([name]) => join(home, name)), out });
  const { claims } = await call("cellDetail", { entity: lampIn(out, "Ann Ash")[0]._entity, attribute: "height" });
  expect(claims.map(({ agrees }) => agrees)).toEqual([false, true, true]);
});

test("a filter's value is read like any other", async () => {
  const { call } = await players();
  const kept = async (attribute, test, text, until?) => {
    const { rows } = await call("entityRows", { filters: [{ attribute, test, text, until }], start: 0, length: 9 });
    return rows.map(({ cells }) => cells[0].text[0]).join("");
  };
  expect(await kept("weight", "is above", "250 lb")).toBe("AD");
  expect(await kept("height", "is above", "2.1 m")).toBe("B");
  expect(await kept("height", "is between", "188", "6 ft 4 in")).toBe("CD");
  expect(await kept("born", "is above", "1/1/2000")).toBe("BC");
  expect(await kept("born", "is", "2000")).toBe("B");
  expect(await kept("fee", "is below", "16")).toBe("CD");
  expect(await kept("fee", "is", "€339.90")).toBe("A");
  expect(await kept("fee", "is above", "GBP 1")).toBe("");
  await expect(kept("born", "is above", "3/4/2000")).rejects.toThrow("a date such as");
  await expect(kept("height", "is above", "3 kg")).rejects.toThrow("such as 12.5 cm");
  expect((await call("entityRows", { start: 0, length: 1 })).rows[0].cells).toContainEqual({ text: "339.90 EUR" });
});

test("an export names its units, and is either for a spreadsheet or for a program", async () => {
  const { call } = await players();
  const exported = async (input) => readFileSync(await call("exportEntities", input), "utf8");
  expect(await exported({ format: "csv", withUnits: true })).toMatch(
    /^\ufeff_entity,name,height_cm,weight_kg,born.*,'\+44/s,
  );
  expect(await exported({ format: "raw-csv" })).toMatch(/^_entity,name,height,weight,born.*,\+44/s);
});

test("a run asks before it replaces results", async () => {
  const { out, call } = await lamps();
  writeFileSync(join(out, "overrides.json"), '{ "version": 1, "drop": ["maker"] }');
  await expect(call("startRun", { pages: "pages" })).rejects.toThrow(WouldReplace);
  expect(lampIn(out, "Elm")[0].maker).toBe("Brightwell");
  expect(await call("startRun", { pages: "pages", replace: true })).toEqual({ opens: out });
  expect(lampIn(out, "Elm")[0].maker).toBeUndefined();
});

test("a repair's commit asks before it replaces one, and its command keeps the wrapper", async () => {
  const { home, out, call } = openIn(lampShops());
  const settings = {
    source: { pages: "pages/north", opened: 1 },
    schema: { fields: [{ name: "tall", type: "length" }] },
  };
  const { command, files } = await call("saveRepair", settings);
  expect(files).toContain("wrapper.json");
  await expect(call("saveRepair", settings)).rejects.toThrow("out already holds a repaired table");
  await expectSameByCommand(home, out, command);
});

test("a database with several tables offers them", async () => {
  const { home, call } = openIn(realPath(folderWith()));
  const database = new sqlite.Database(join(home, "a.db"));
  database.exec("CREATE TABLE one (x TEXT); CREATE TABLE two (y TEXT); INSERT INTO two VALUES ('Austin')");
  database.close();
  expect(await call("openTable", { source: { input: "a.db", opened: 1 } })).toEqual(["one", "two"]);
  expect(await call("openTable", { source: { input: "a.db", table: "two", opened: 1 } })).toMatchObject({
    header: ["y"],
  });
});
