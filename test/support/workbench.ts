// The built workbench in real Chromium.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import type { Browser, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { entry } from "./command.ts";
import { start, until } from "./processes.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const QUIET_CHROMIUM = { args: ["--disable-gpu", "--disable-quic"] };

/** Starts `sitefuse ui` in a folder, and returns the address that it prints. */
export async function startWorkbench(cwd: string, ...args: string[]): Promise<string> {
  const server = start(process.execPath, [entry, "ui", ...args], { cwd, env: { ...process.env, TMPDIR: cwd } });
  return (await until(() => /http:\S+(?=\n)/.exec(server.output())?.[0])) as string;
}

/** The test fails if the page throws, or if anything in it opens an alert. */
export async function visit(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 } });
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
  const { violations } = await page.evaluate("axe.run({ iframes: false })");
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
