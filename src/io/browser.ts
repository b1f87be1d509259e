import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser, LaunchOptions } from "playwright-core";
import { InputError, messageOf } from "../core/errors.ts";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/**
 * Starts headless Chromium: the one that SITEFUSE_CHROMIUM names, else one on the PATH, else an installed Chrome.
 * The caller closes it.
 */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  const executablePath = process.env.SITEFUSE_CHROMIUM || onPath();
  try {
    return await chromium.launch({
      ...(executablePath ? { executablePath } : { channel: "chrome" }),
      // Playwright turns the sandbox off unless asked, and Chromium refuses it to root.
      chromiumSandbox: process.getuid?.() !== 0 && !process.env.SITEFUSE_NO_SANDBOX,
      ...options,
    });
  } catch (error) {
    const message = messageOf(error);
    const advice = /sandboxing failed|no usable sandbox/i.test(message)
      ? "Its sandbox does not work here; for pages that you trust, set SITEFUSE_NO_SANDBOX=1."
      : "Install Chromium or Chrome, or set SITEFUSE_CHROMIUM to its path.";
    throw new InputError(`could not start Chromium (${message.split("\n")[0]}). ${advice}`);
  }
}

function onPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}
