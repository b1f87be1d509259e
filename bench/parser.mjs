// Parses every page by our scanner and by parse5 alone, checks that the trees are identical, and compares the times.
// Usage: node bench/parser.mjs [FOLDER...]    By default, the evaluation sets where they exist, or else the examples.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "parse5";
import { build } from "tsdown";

const root = fileURLToPath(new URL("..", import.meta.url));
const evaluate = join(root, "..", "shared", "tools", "evaluate.mjs");
const SETS = ["basketball", "books", "countries", "redesign", "ten-pages", "traps", "listings"];

function defaultFolders() {
  if (!existsSync(evaluate)) return [join(root, "examples")];
  return SETS.map((set) => execFileSync(process.execPath, [evaluate, set, "--where"], { cwd: root }).toString().trim());
}

// The parser is no part of the package's interface, so it gets a build of its own.
const outDir = join(root, "dist", "bench");
const entry = { parse: "src/html/parse/parse.ts", decode: "src/html/parse/decode.ts", trees: "test/support/trees.ts" };
await build({ cwd: root, config: false, entry, outDir, dts: false, logLevel: "error" });
const { asUtf8 } = await import(pathToFileURL(join(outDir, "decode.mjs")));
const { parseBytes } = await import(pathToFileURL(join(outDir, "parse.mjs")));
const { rowsOfPage, rowsOfParse5 } = await import(pathToFileURL(join(outDir, "trees.mjs")));
rmSync(outDir, { recursive: true });

function processorTime(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

const total = { pages: 0, different: 0, ours: 0, parse5: 0 };
for (const folder of process.argv.length > 2 ? process.argv.slice(2) : defaultFolders()) {
  for (const name of readdirSync(folder, { recursive: true }).filter((path) => /\.html?$/.test(path))) {
    const bytes = await asUtf8(readFileSync(join(folder, name)));
    const html = String(bytes);
    total.pages++;
    total.ours += processorTime(() => parseBytes(bytes));
    total.parse5 += processorTime(() => parse(html, { scriptingEnabled: false }));
    if (JSON.stringify(rowsOfPage(parseBytes(bytes))) === JSON.stringify(rowsOfParse5(html))) continue;
    total.different++;
    console.log(`differs: ${join(folder, name)}`);
  }
}
const ratio = (total.parse5 / total.ours).toFixed(1);
console.log(`${total.pages} pages, ${total.different} with a different tree; ${ratio}x as fast as parse5 alone`);
if (total.different > 0 || total.pages === 0) process.exitCode = 1;
