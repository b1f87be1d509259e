// The built workbench in real Chromium.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../src/io/browser.ts";
import { entry } from "./command.ts";
import { until } from "./processes.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

interface SharedWorkbench {
  url: string;
  home: string;
  /** Copies a folder into `home` under this name, and returns its path there. */
  bring: (folder: string, name: string) => string;
}

/** One `sitefuse ui` for all the tests of a file, since its threads take seconds to load. */
export function sharedWorkbench(): SharedWorkbench {
  const shared: SharedWorkbench = {
    url: "",
    home: "",
    bring(folder, name) {
      cpSync(folder, join(shared.home, name), { recursive: true });
      return join(shared.home, name);
    },
  };
  let server: ChildProcess;
  beforeAll(async () => {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "sitefuse-test-")));
    shared.home = cwd;
    server = spawn(process.execPath, [entry, "ui"], { cwd, env: { ...process.env, TMPDIR: cwd } });
    let printed = "";
    server.stderr?.on("data", (data) => (printed += data));
    await until(() => /http:\S+\n/.test(printed) || server.exitCode !== null);
    expect(server.exitCode, printed).toBeNull();
    [shared.url] = /http:\S+/.exec(printed) as string[];
  });
  afterAll(async () => {
    if (server.kill("SIGKILL")) await once(server, "close");
    rmSync(shared.home, { recursive: true });
  });
  return shared;
}

/** One browser for all the tests of a suite. Returns the function that opens a tab. */
export function sharedBrowser(): (url: string) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser({ args: ["--disable-gpu", "--disable-quic"] });
    return () => browser.close();
  });
  return (url) => visit(browser, url);
}

/** The test fails if the page throws, or if anything in it opens an alert. */
async function visit(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const surprises: string[] = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("dialog", (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
  onTestFinished(async () => {
    await page.close();
    expect(surprises).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(`window.axe || (() => { ${AXE} })()`);
  await page.evaluate("Promise.allSettled(document.getAnimations().map((animation) => animation.finished))");
  const { violations } = await page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

/** Runs the built command in a folder. */
export function sitefuseIn(cwd: string, ...args: string[]): Promise<{ stderr: string }> {
  return promisify(execFile)(process.execPath, [entry, ...args], { cwd });
}
