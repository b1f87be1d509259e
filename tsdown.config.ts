import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { defineConfig } from "tsdown";

// Threads' entry points sit beside the chunks, so any chunk finds one as "./NAME-thread.js".
const threads = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("-thread.ts"))
  .map((path) => [basename(path, ".ts"), join("src", path)]);

export default defineConfig({
  entry: { cli: "src/cli/main.ts", index: "src/index.ts", ...Object.fromEntries(threads) },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  logLevel: "warn",
});
