import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { csvRows, entry, folderWith, root } from "./support/command.ts";
import { LAMPS, lampIn, lampShops, MAKERS } from "./support/lamps.ts";
import { start, until } from "./support/processes.ts";
import { describeWith } from "./support/programs.ts";
import {
  downloaded,
  expectAccessible,
  openTab,
  press,
  sharedBrowser,
  sharedWorkbench,
  sitefuseIn,
} from "./support/workbench.ts";

const workbench = sharedWorkbench();
const post = (path: string, input?, signal?) =>
  fetch(workbench.url + path, { method: "POST", body: JSON.stringify(input), signal });
const last = async (response: Response) => JSON.parse((await response.text()).trim().split("\n").at(-1));

async function runIn(home: string, name: string) {
  const input = { pages: join(home, "pages"), out: join(home, name), replace: true };
  expect(await last(await post("work/startRun", input))).toHaveProperty("result");
}

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const WAIT = { timeout: 30_000 };
const cell = (page: Page, text: string) => page.getByRole("gridcell", { name: text }).first();
const told = (page: Page, text: string) => page.getByRole("status").getByText(text).waitFor();

test("the server wants its token, its own host and origin, and paths under its folders", async () => {
  const parent = folderWith({ "home/a.txt": "inside", "private.txt": "outside" });
  const cwd = join(parent, "home");
  cpSync(join(root, "test/fixtures/formats/update-2"), join(cwd, "out"), { recursive: true });
  const server = start(process.execPath, [entry, "ui", "out"], { cwd, env: { ...process.env, TMPDIR: cwd } });
  const [url, opened] = ((await until(() => /http:\S+(?=\n)/.exec(server.output())?.[0])) as string).split("#");
  expect(decodeURIComponent(opened)).toMatch(/home.out$/);
  const status = (address: string, headers = {}) =>
    new Promise((resolve) => get(address, { headers }, (response) => resolve(response.resume().statusCode)));
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
  expect(await status(url)).toBe(200);
  expect(await status(new URL("/", url).href)).toBe(403);
  expect(await status(url, { host: "rebound.example" })).toBe(403);
  expect(await status(url, { origin: "http://other.example" })).toBe(403);
  expect(await status(`${url}..%2fcli.js`)).toBe(404);
  expect(await (await fetch(`${url}download?path=a.txt`)).text()).toBe("inside");
  expect(await (await fetch(`${url}download?path=../private.txt`)).text()).toMatch(/is outside the folders/);
  expect(
    await last(await post("work/openTable", { source: { input: join(parent, "private.txt"), opened: 1 } })),
  ).toEqual({
    error: expect.stringContaining("--allow"),
  });
});

test("a cancel ends only its own job, and a job outlives its connection", async () => {
  const held = [];
  const site = await listen((_, response) => held.push(response));
  workbench.bring(join(lampShops(), "pages"), "pages");

  const reloaded = new AbortController();
  await post("jobs/first/start/startRun", { urls: site, out: "first" }, reloaded.signal);
  await until(() => held.length > 0);
  reloaded.abort();
  const queued = await post("jobs/second/start/startRun", { pages: "pages", out: "second" });
  await post("jobs/second/cancel");
  expect(await last(queued)).toEqual({ error: "The work was cancelled." });
  expect(held[0].destroyed).toBe(false);

  const first = await post("jobs/first/follow");
  await post("jobs/first/cancel");
  const next = await post("jobs/third/start/startRun", { pages: "pages", out: "first" });
  expect(await last(first)).toHaveProperty("error");
  expect(await last(next)).toEqual({ result: { opens: expect.stringMatching(/first$/) } });
});

describeWith("chromium", "the workbench on a run", () => {
  const visit = sharedBrowser();
  const open = (out: string) => visit(`${workbench.url}#${encodeURIComponent(out)}`);

  test("goes from pages to a wrong cell to its correction, by keyboard", async () => {
    const requests = [];
    const tracker = await listen((request, response) => requests.push(request.url) && response.end());
    const style = `<style>body{background:u\\72l(${tracker})}</style>`;
    workbench.bring(lampShops(`<script>alert(2)</script><link rel="stylesheet" href="${tracker}">${style}`), "keys");
    const out = join(workbench.home, "out");
    const page = await visit(workbench.url);
    await page.getByRole("button", { name: "Point at pages" }).press("Enter");
    await page.getByRole("dialog").waitFor();
    await expectAccessible(page);
    await page.keyboard.insertText("keys/pages");
    await page.getByRole("button", { name: "Run", exact: true }).press("Enter");
    await cell(page, MAKERS[3]).waitFor();
    expect(lampIn(out, "Alder")[0].weight).toBe("91");

    await page.getByRole("button", { name: "Sites disagree" }).press("Enter");
    await page.getByText("1 of 12 entities").waitFor();
    const headings = await page.getByRole("columnheader").allTextContents();
    await page.keyboard.press("Tab");
    for (let c = headings.findIndex((text) => text.startsWith("weight")); c > 0; c--)
      await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await page.getByText("2 sites for it, 1 against").waitFor();
    await page.getByRole("button", { name: /^north/ }).press("Enter");
    await page
      .frameLocator("iframe")
      .locator("[data-marked]", { hasText: /^2 kg$/ })
      .waitFor();
    await expectAccessible(page);

    await page.getByRole("button", { name: "Pin the value of north" }).press("Enter");
    await page.getByText("You pinned this value.").waitFor();
    expect(lampIn(out, "Alder")[0].weight).toBe("2");
    const entities = readFileSync(join(out, "entities.csv"), "utf8");

    await page.keyboard.press("Control+z");
    await page.getByText("2 sites for it, 1 against").waitFor();
    expect([lampIn(out, "Alder")[0].weight, existsSync(join(out, "overrides.json"))]).toEqual(["91", false]);
    await page.keyboard.press("Control+Shift+z");
    await page.getByText("You pinned this value.").waitFor();
    await press(page, "Export");
    expect(readFileSync(await downloaded(page, "Download"), "utf8")).toBe(
      `\ufeff${entities.replace("weight", "weight_kg").replace("height", "height_cm")}`,
    );
    expect(requests).toEqual([]);
  });

  test("sorts, filters, reshapes attributes, and fixes and adds fields by a click in the page", async () => {
    const home = workbench.bring(lampShops(), "clicks");
    const out = join(home, "out");
    await runIn(home, "out");
    const page = await open(out);
    await openTab(page, "Table");
    await page.getByRole("columnheader", { name: "height" }).click({ clickCount: 2 });
    await page.locator('[aria-rowindex="2"]', { hasText: "Maple" }).waitFor();
    await press(page, "Filter");
    await page.getByLabel("Attribute", { exact: true }).selectOption("height");
    await page.getByLabel("Test").selectOption("is below");
    await page.getByLabel("Value", { exact: true }).fill("low");
    await press(page, "Add filter");
    await page.getByRole("alert").getByText("not a clear value").waitFor();
    await page.getByLabel("Value", { exact: true }).fill("0.5 m");
    await press(page, "Add filter");
    await page.getByText("3 of 12 entities").waitFor();
    await page.getByRole("searchbox").fill("BIRCH");
    await openTab(page, "Sites");
    await page.reload();
    await page.getByRole("heading", { name: "Source accuracy" }).waitFor();
    await openTab(page, "Table");
    await page.getByText("1 of 12 entities").waitFor();

    await press(page, "Values");
    await page.getByLabel("Column", { exact: true }).selectOption("maker");
    for (const maker of MAKERS.slice(0, 2)) await page.getByLabel(`Merge ${maker}`).check();
    await expectAccessible(page);
    await press(page, "Merge values");
    await told(page, "3 cells changed in maker");

    const pick = async (value: string, name: string, action: string) => {
      await page.getByRole("button", { name: /^(Chosen: )?north/ }).click();
      await press(page, "Fix or add a field");
      await page.frameLocator("dialog iframe").getByText(value).click();
      await expect.poll(() => page.getByRole("textbox", { name: /^The value/ }).inputValue(), WAIT).toBe(value);
      await page.getByLabel("It is the value of").fill(name);
      await expectAccessible(page);
      await press(page, action);
      await told(page, `Saved: Teach north where ${name} is`);
    };
    await cell(page, "38").click();
    await pick("E15", "fitting", "Add the field");
    expect(lampIn(out, "Birch")[0].fitting).toBe("E15");
    await pick("149 cm", "height", "Fix the field");
    expect(csvRows(out, "records.csv").find((row) => row._site === "north" && row._page === "2.html").height).toBe(
      "158 cm",
    );

    await openTab(page, "Attributes");
    await cell(page, "height").click();
    await page.getByRole("checkbox", { name: /^north/ }).check();
    await expectAccessible(page);
    await page.getByLabel("Name of the new attribute").fill("Box height");
    await press(page, "Split");
    await cell(page, "box_height").waitFor();
    expect(lampIn(out, "Birch")[0]).toMatchObject({ height: "38", box_height: "149" });
    await cell(page, "box_height").click();
    await page.getByLabel("Merge it into").selectOption("height");
    await press(page, "Merge");
    await cell(page, "box_height").waitFor({ state: "detached" });
    await page.getByLabel("Name", { exact: true }).fill("Tall");
    await press(page, "Rename");
    await cell(page, "tall").waitFor();
    await cell(page, "maker").click();
    await press(page, "Drop this attribute");
    await told(page, "Saved: Drop maker");
    expect(Object.keys(lampIn(out, "Birch")[0]).slice(2).sort()).toEqual(["fitting", "tall", "weight"]);

    await openTab(page, "Table");
    await page.getByRole("searchbox").fill("");
    await cell(page, "Cedar").click();
    await press(page, "The record of west is about something else");
    await page.getByText("13 entities").waitFor();
    expect(lampIn(out, "Cedar")).toHaveLength(2);
    await openTab(page, "Links");
    await press(page, "Show more");
    await page.locator("article", { hasText: "Elm" }).first().getByRole("button", { name: "Same thing" }).click();
    await told(page, "Saved: Link");
    await page.locator("article", { hasText: "Fir" }).first().getByRole("button", { name: "Different" }).click();
    await told(page, "Saved: Separate");
    expect(lampIn(out, "Fir")).toHaveLength(2);
    expect(JSON.parse(readFileSync(join(out, "overrides.json"), "utf8")).link).toMatchObject([
      [{ page: "4.html" }, { page: "4.html" }],
    ]);
    for (const tab of ["Links", "Sites", "Doubts", "Corrections"])
      await openTab(page, tab).then(() => expectAccessible(page));

    const entities = csvRows(out, "entities.csv");
    await runIn(home, "out");
    expect(csvRows(out, "entities.csv")).toEqual(entities);
  });

  test("shows a drifted field, which a click on one part of a glued value puts right", async () => {
    const home = workbench.bring(lampShops(), "drift");
    await runIn(home, "before");
    for (const i of LAMPS.keys()) {
      const file = join(home, "pages", "west", `${i}.html`);
      writeFileSync(file, readFileSync(file, "utf8").replace(/Height<\/th><td>/, `Size</th><td>${5 + i} W / `));
    }
    await expect(sitefuseIn(home, "extract", "before", "pages", "-o", "out")).rejects.toMatchObject({ code: 3 });
    const page = await open(join(home, "out"));
    await openTab(page, "Drift");
    await page.getByText("height of west is empty").waitFor();
    await press(page, "Point at the value");
    await page.getByLabel("Or find it by its text").fill("31 cm");
    await press(page, "5 W / 31 cm");
    await press(page, "31 cm");
    await press(page, "Fix the field");
    await page.getByText("No field has drifted").waitFor();
    expect(csvRows(home, "out", "sites", "west.csv").find((row) => row._page === "1.html").height).toBe("38 cm");
  });

  test("stays usable when work hangs, is cancelled or fails", async () => {
    let isAsked = false;
    const silent = await listen(() => (isAsked = true));
    const page = await visit(workbench.url);
    await page.getByRole("button", { name: "Paste URLs" }).click();
    await page.getByLabel("Example pages").fill(`${silent}/lamp`);
    await press(page, "Gather and run");
    await until(() => isAsked);
    await page.reload();
    await page.getByRole("heading", { name: "Building the table" }).waitFor();
    expect((await fetch(workbench.url)).status).toBe(200);
    await press(page, "Cancel");
    await told(page, "Cancelled.");

    const missing = await listen((_, response) => response.writeHead(404).end());
    await page.getByRole("button", { name: "Paste URLs" }).click();
    await page.getByLabel("Example pages").fill(`${missing.replace("http://", "")}/lamp,`);
    await press(page, "Gather and run");
    expect(await page.getByRole("alert").textContent()).toContain("404");
    await press(page, "Close");
    await press(page, "Cancel");

    await page.getByRole("button", { name: "Point at pages" }).click();
    await page.locator("[name=pages]").fill("nowhere");
    await press(page, "Run");
    expect(await page.getByRole("alert").textContent()).toContain("nowhere does not exist");
    await expectAccessible(page);
  });
});
