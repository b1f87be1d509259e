// The workbench's operations, called in process.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { describe, expect, test } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { fuse } from "../src/commands/fuse.ts";
import { run } from "../src/commands/run.ts";
import { addressesIn } from "../src/server/addresses.ts";
import { readHistory, saveHistory } from "../src/server/correct/history.ts";
import { inScreenWords } from "../src/server/messages.ts";
import { operations as ask } from "../src/server/operations.ts";
import { absolutePath, realPath } from "../src/server/places.ts";
import { WouldReplace } from "../src/server/protocol.ts";
import { csvRows, folderWith, root } from "./support/command.ts";
import { contextIn, filesIn, LAMPS, lampIn, lampShops } from "./support/lamps.ts";
import { sitefuseIn } from "./support/workbench.ts";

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

async function players() {
  const home = realPath(folderWith({ "club.csv": PLAYERS }));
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
  await sitefuseIn(home, ...command.split(" ").slice(1));
  expect(filesIn(out)).toEqual(files);
}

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
    const { source } = await call("overview");
    expect(source.command).toBe("sitefuse run pages -o out");
    await expectSameByCommand(home, out, source.command);
  });

  test("brings in no page that has changed since the run", async () => {
    const { home, out, call, pin } = await lamps();
    rewrite(home, "north", (html) => html.replace("E1", "B2"));
    expect(await pin("Elm", "height", "5")).toContain(". 1 cell changed in height.");
    expect(csvRows(out, "sites/north.csv")[0].bulb).toBe("E14");
    expect((await call("overview")).source.command).toBeUndefined();
  });

  test.each(["before", "out"])("after healing from %s keeps the healed fields and the changes", async (from) => {
    const { home, out, call, pin } = await lamps(from);
    rewrite(home, "west", (html) => html.replace("Height", "Size").replace("35 kg", "36 kg"));
    await extract({ from: join(home, from), inputs: [join(home, "pages")], out, heal: true });
    const [drift, changes] = [(await call("overview")).drift, csvRows(out, "changes.csv")];
    expect([drift[0].outcome, changes[0].change]).toEqual(["healed", "changed"]);
    await pin("Elm", "height", "5");
    const after = await call("overview");
    expect(after.drift).toEqual(drift);
    expect(csvRows(out, "changes.csv")).toEqual([...changes, expect.objectContaining({ change: "set", after: "5" })]);
    if (from === "out") expect(after.source.command).toBeUndefined();
    else await expectSameByCommand(home, out, after.source.command);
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
    await expectSameByCommand(home, out, (await call("overview")).source.command);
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

  test("brings back a kind of page that was set aside", async () => {
    const home = lampShops();
    for (const name of ["Oak", "Pine", "Rowan", "Sloe"]) {
      const story = `<p>We went to see how the ${name} is made.</p><p>It took ${name.charCodeAt(0)} days.</p>`;
      const html = `<nav>Journal</nav><article class="post"><h2>A visit to ${name}</h2>${story}</article>`;
      writeFileSync(join(home, "pages/north", `post-${name}.html`), html);
    }
    const { out, call, correct } = openIn(home);
    await call("startRun", { pages: "pages" });
    const [{ site, count, pages }] = await call("strayKinds");
    expect([site, count]).toEqual(["north", 4]);
    expect(await correct({ kind: "wanted", record: { ...record, page: pages[0] }, wanted: true })).toContain(
      "4 rows added",
    );
    expect(csvRows(out, "sites/north.csv")).toHaveLength(16);
    await call("travel", { way: "undo" });
    await correct({ kind: "wanted", record: { ...record, page: pages[0] }, wanted: true, instead: true });
    expect(csvRows(out, "sites/north.csv")).toHaveLength(4);
  });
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
  await call("updateRun", { again: true, heal: true });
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
  const { home, out, context, call } = openIn(realPath(folderWith()));
  context.places.roots.push(realPath(root));
  const [wrapper, pages, given] = ["wrapper.json", "pages", "schema.json"].map((name) =>
    join(root, "examples/repair", name),
  );
  const source = { wrapper, pages, opened: 1 };
  const settings = { source, schema: await call("proposeFields", { source, given }) };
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

test("pasted addresses may have commas between them, and no scheme", () => {
  expect(addressesIn("a.example/1, b.example/2,https://c.example/x,y;127.0.0.1:81/p\n\nlocalhost:9/q,")).toEqual([
    "https://a.example/1",
    "https://b.example/2",
    "https://c.example/x,y",
    "http://127.0.0.1:81/p",
    "http://localhost:9/q",
  ]);
});

test.each([
  "out holds files that sitefuse did not write; give -o a new or empty folder",
  "a.xlsx: several sheets hold a table (A, B); choose with --sheet",
  "a.csv: not utf-8 text; save it as UTF-8, or name its encoding, as in --encoding windows-1252",
  "ENOTDIR: not a directory, scandir 'a.csv/b'",
  "postgres://h/db: SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a string",
  "postgres://h/db: connect ECONNREFUSED 127.0.0.1:5432",
])("no flag or code is left in: %s", (message) => {
  expect(inScreenWords(message, contextIn("/home").places)).not.toMatch(/ -[-o]|E[A-Z]{4}|SASL/);
});

test("~ is the home folder", () => {
  const { places } = contextIn("/work");
  expect(["~/a", "~a"].map((path) => absolutePath(places, path))).toEqual([join(homedir(), "a"), "/work/~a"]);
});
