// Opens a large run in the workbench, and times what a user does there. Needs Chromium on the PATH.
// Usage: node bench/workbench.mjs [ROWS]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const rows = Number(process.argv[2] ?? 100_000);
const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));

async function timed(what, work) {
  const start = performance.now();
  await work();
  console.log(`${what.padEnd(36)} ${((performance.now() - start) / 1000).toFixed(2)} s`);
}

/** The gaps between frames while the grid scrolls by `pixels` a frame. */
function frameGaps(page, pixels) {
  return page.getByRole("grid").evaluate(async (grid, step) => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < 200; ) {
      grid.scrollTop += step;
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return gaps.sort((a, b) => a - b);
  }, pixels);
}

const line = (i) =>
  `Part ${i.toString(36)} no ${i},${(i * 7919) % 100_003},${i % 977} kg,${1950 + (i % 70)}-03-14,Shelf ${i % 41}`;
writeFileSync(
  join(cwd, "parts.csv"),
  `name,stock,weight,made,shelf\n${Array.from({ length: rows }, (_, i) => line(i)).join("\n")}`,
);
await timed(`fuse ${rows} rows`, () =>
  execFileSync(process.execPath, [cli, "fuse", "parts.csv", "-o", "out"], { cwd, stdio: "ignore" }),
);

const executablePath = process.env.SITEFUSE_CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const server = spawn(process.execPath, [cli, "ui", "out"], { cwd });
try {
  const [url] = /http\S+/.exec(await once(server.stderr, "data"));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  const shown = (text) => page.getByText(text, { exact: true }).first().waitFor();
  await timed("open", () =>
    page
      .goto(url)
      .then(() => page.getByRole("tab", { name: "Table" }).click())
      .then(() => shown("Part 0 no 0")),
  );
  for (const [what, pixels] of [
    ["still", 0],
    ["scrolling 3 rows a frame", 96],
  ]) {
    const gaps = await frameGaps(page, pixels);
    console.log(
      `${`frame, ${what}`.padEnd(36)} median ${gaps[100].toFixed(0)} ms, 95th percentile ${gaps[190].toFixed(0)} ms`,
    );
  }
  const last = line(rows - 1).split(",")[0];
  await timed("jump to the last row", () =>
    page
      .getByRole("grid")
      .press("Control+End")
      .then(() => shown(last)),
  );
  await timed("sort", async () => {
    const answered = page.waitForResponse((response) => response.request().postData()?.includes("sort"));
    await page.getByRole("columnheader", { name: "stock" }).click();
    await (await answered).finished();
  });
  await timed("search", () =>
    page
      .getByRole("searchbox")
      .fill(last)
      .then(() => page.getByText(/^\d+ of /).waitFor()),
  );
} finally {
  await browser.close();
  server.kill();
  rmSync(cwd, { recursive: true, force: true });
}
