import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test } from "vitest";
import { range } from "../src/core/collections.ts";
import { csvRows, folderWith } from "./support/command.ts";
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

const TOWNS = [
  ["Austin", "TX"],
  ["Denver", "CO"],
  ["San Diego", "CA"],
  ["Portland", "OR"],
  ["Boston", "MA"],
];
const SHOPS = range(30).map((i) => ({
  city: TOWNS[i % 5][0],
  region: TOWNS[i % 5][1],
  postcode: String(70_100 + 13 * i),
}));
const PLACES = SHOPS.map(({ city, region, postcode }) => `${city}, ${region} ${postcode}`);
const SCHEMA = JSON.stringify({ fields: ["city", "region", "postcode"].map((name) => ({ name, type: name })) });

describeWith("chromium", "the workbench on a repair", () => {
  const workbench = sharedWorkbench();
  const visit = sharedBrowser();

  test("does the paper's walk-through, from upload to export", async () => {
    const table = `note,place\n${PLACES.map((place) => `<script>alert(1)</script>,"${place}"`).join("\n")}`;
    const { home, url } = workbench;
    const page = await visit(url);
    await expectAccessible(page);
    await page.locator("input[type=file]").setInputFiles(join(folderWith({ "shops.csv": table }), "shops.csv"));
    await page.getByRole("gridcell", { name: "<script>alert(1)</script>" }).first().waitFor();
    await page.getByRole("columnheader", { name: "place" }).click();
    await page.getByRole("button", { name: "Remove note" }).waitFor({ state: "detached" });
    await page.getByLabel("Field 3").getByLabel("Name").fill("zip");
    await page.getByRole("button", { name: "Remove note" }).waitFor({ state: "detached" });
    await expectAccessible(page);

    await press(page, "Analyse 1 column");
    const marks = page.locator('[aria-rowindex="4"] mark');
    await marks.first().waitFor();
    expect(await marks.allTextContents()).toEqual(["San Diego", "CA", "70126"]);
    expect(await page.getByRole("img", { name: "Markov chain" }).getAttribute("aria-label")).toContain(
      "region to zip 100%",
    );
    await expectAccessible(page);
    await press(page, "zip");
    expect(await marks.allTextContents()).toEqual(["70126"]);

    await press(page, "See the repair");
    await page.getByRole("gridcell", { name: "repaired: San Diego" }).first().waitFor();
    const expression = page.getByRole("textbox", { name: "Expression for city" });
    await expression.fill("place | befor");
    expect(await page.getByRole("alert").textContent()).toContain("expected after, before");
    await expression.fill('place | before " "');
    await page.getByText("30 failed").waitFor();
    await page.getByRole("grid").press("ArrowRight");
    expect(await page.getByRole("tooltip").textContent()).toContain('seems to be "Austin"');
    await expectAccessible(page);
    await expression.fill("place | /^([^,]+)/");
    await page.getByText("30 failed").waitFor({ state: "detached" });

    await page.getByRole("button", { name: "sitefuse" }).click();
    await press(page, "shops.csv");
    await page.reload();
    expect(await expression.inputValue()).toBe("place | /^([^,]+)/");
    await press(page, "Compare");
    expect(await page.locator('[aria-rowindex="2"]').textContent()).toBe(
      "1Austin, TX 70100repaired: Austinrepaired: TXrepaired: 70100",
    );
    await openTab(page, "Statistics");
    expect(await page.getByRole("row", { name: "zip" }).textContent()).toMatch(/100\.0%0\.\d%30300/);
    await expectAccessible(page);

    await openTab(page, "Input");
    await page.getByLabel("Field 2").getByLabel("Name").fill("state");
    await press(page, "Export");
    const exported = await downloaded(page, "repaired.csv");
    expect(csvRows(exported)).toMatchObject(
      SHOPS.map(({ city, region, postcode }) => ({ city, state: region, zip: postcode })),
    );
    await press(page, "Close");
    await press(page, "Commit");
    await page.keyboard.press("Enter");
    const [, ...words] = (await page.getByLabel("Command", { exact: true }).inputValue()).split(" ");
    expect(readFileSync(join(home, "repaired", "repairs.json"), "utf8")).toContain("/^([^,]+)/");
    await sitefuseIn(home, ...words);
    expect(csvRows(home, "repaired", "repaired.csv")).toEqual(csvRows(exported));
  });

  test("commits to the database that it read", async () => {
    const { home, url } = workbench;
    const database = new sqlite.Database(join(home, "shops.db"));
    onTestFinished(() => database.close());
    database.exec("CREATE TABLE scraped (place TEXT)");
    for (const place of PLACES) database.run("INSERT INTO scraped VALUES (?)", place);
    const page = await visit(url);
    await page.getByRole("button", { name: "Connect a database" }).click();
    await page.locator("[name=address]").fill("shops.db");
    await press(page, "Connect");
    await press(page, "Open");
    await press(page, "Analyse table");
    await press(page, "Commit");
    await page.keyboard.press("Enter");
    await page.getByText("Committed to the table scraped_repaired.").waitFor();
    expect(database.all("SELECT * FROM scraped_repaired")).toEqual(SHOPS);
  });

  test("repairs a wrapper on a live URL, and extracts again with it", async () => {
    const html = `<ul>${PLACES.map((place) => `<li><p>${place}</p></li>`).join("")}</ul>`;
    const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(html)).listen(
      0,
      "127.0.0.1",
    );
    await once(server, "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const wrapper = `doc("http://127.0.0.1:${server.address().port}/shops")//li:<shop>[p:<place=string(.)>]`;
    const home = workbench.bring(folderWith({ "shops.oxp": wrapper, "schema.json": SCHEMA }), "live");
    const page = await visit(workbench.url);
    await page.getByRole("button", { name: "Run a wrapper" }).click();
    await page.locator("[name=wrapper]").fill("live/shops.oxp");
    await press(page, "Extract");
    await page.getByRole("button", { name: "Load a schema" }).waitFor();
    await page.locator("input[type=file]").setInputFiles(join(home, "schema.json"));
    await press(page, "Analyse table");
    await page.getByRole("button", { name: "See the repair" }).waitFor();
    await press(page, "Wrapper");
    expect(await page.getByLabel("Original wrapper").inputValue()).toBe(wrapper);
    expect(await page.getByLabel("Repaired wrapper").inputValue()).toContain("<postcode=");
    await expectAccessible(page);
    await press(page, "Close");
    await press(page, "Extract again");
    await page.getByRole("grid", { name: "Input table" }).getByText("San Diego", { exact: true }).first().waitFor();
    expect(await page.locator('[aria-rowindex="2"] [role=gridcell]').allTextContents()).toEqual([
      "1",
      "Austin",
      "TX",
      "70100",
    ]);
  });
});
