import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { defineConfig, type Rolldown } from "tsdown";
import { tsImport } from "tsx/esm/api";

// Threads' entry points sit beside the chunks, so any chunk finds one as "./NAME-thread.js".
const threads = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("-thread.ts"))
  .map((path) => [basename(path, ".ts"), join("src", path)]);

/** Every run loads these, and Node takes longer to find and open their 140 files than to run them. */
const BUNDLED = ["@exodus/bytes", "commander", "encoding-sniffer", "entities", "papaparse", "parse5", "zod"];

/** Declarations import a package's own: zod's do not compile once they are copied. */
function isBundled(id: string, importer = ""): boolean {
  return !/\.d\.[cm]?ts$/.test(importer) && BUNDLED.some((name) => id === name || id.startsWith(`${name}/`));
}

function licenceOf(name: string): string {
  const folder = join("node_modules", name);
  const [file] = readdirSync(folder).filter((one) => /^licen[cs]e/i.test(one));
  return `${name}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/** V8 skips a string far faster than it parses the same data as code. */
function asJsonCall(data: unknown): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(data))})`;
}

/** The functions in a folder `precomputed` take nothing and give JSON. They run now, and not in each thread of each run. */
const precompute: Rolldown.Plugin = {
  name: "precompute",
  load: {
    filter: { id: /[\\/]precomputed[\\/][\w-]+\.ts$/ },
    async handler(id) {
      const tables: Record<string, () => unknown> = await tsImport(pathToFileURL(id).href, import.meta.url);
      return Object.entries(tables)
        .map(([name, compute]) => `export const ${name} = () => ${asJsonCall(compute())};`)
        .join("\n");
    },
  },
};

/** The tables of the Chinese, Japanese and Korean encodings are 20,000 lines of code otherwise. */
const encodingTables: Rolldown.Plugin = {
  name: "encoding-tables",
  load: {
    filter: { id: /multi-byte\.encodings\.json$/ },
    handler: (id) => ({
      code: `module.exports = ${asJsonCall(JSON.parse(readFileSync(id, "utf8")))};`,
      moduleType: "js",
    }),
  },
};

/** What is loaded together, and should not wait for the code of the others. */
const USES = {
  cli: ["cli/main"],
  library: ["index"],
  task: ["runtime/task-thread"],
  learn: ["learn/learn", "learn/locale", "learn/candidates/spares", "learn/choice/wanted"],
  link: ["integrate/link/block/search", "integrate/link/compare/tasks", "integrate/fuse/choose"],
  table: ["commands/extract", "commands/run"],
  generate: ["commands/generate"],
  oxpath: ["commands/oxpath"],
};
const modulesByUse = new Map<string, Set<string>>();

function modulesOf(use: string, starts: string[], graph: Rolldown.ChunkingContext): Set<string> {
  const known = modulesByUse.get(use);
  if (known) return known;
  const ids = new Set(starts.map((start) => resolve("src", `${start}.ts`)));
  for (const id of ids) for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) ids.add(imported);
  modulesByUse.set(use, ids);
  return ids;
}

/** Modules with the same uses share a chunk. Split at every dynamic import, they would make a run open 90 files. */
function chunkOf(id: string, graph: Rolldown.ChunkingContext): string | null {
  const uses = Object.entries(USES).filter(([use, starts]) => modulesOf(use, starts, graph).has(id));
  const name = uses.map(([use]) => use).join("-");
  // Entry points keep the modules that are theirs alone.
  return ["", "cli", "library", "task"].includes(name) ? null : name;
}

export default defineConfig({
  entry: { cli: "src/cli/main.ts", index: "src/index.ts", ...Object.fromEntries(threads) },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  logLevel: "warn",
  deps: { alwaysBundle: isBundled, onlyBundle: BUNDLED },
  inputOptions: { preserveEntrySignatures: "allow-extension" },
  outputOptions: { codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf }] } },
  plugins: [
    precompute,
    encodingTables,
    {
      name: "licences",
      generateBundle(): void {
        this.emitFile({ type: "asset", fileName: "LICENCES.txt", source: BUNDLED.map(licenceOf).join("\n\n") });
      },
    },
  ],
});
