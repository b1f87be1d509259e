// The manual is true: its `sh` and `js` blocks run and print what its `output` blocks say, and its links lead somewhere.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { entry, folderWith, root } from "./support/command.ts";
import { site } from "./support/web.ts";

const read = (page) => readFileSync(join(root, page), "utf8");
const FENCE = /^```(\w*)\n([\s\S]*?)^```$/gm;
const pages = ["README.md", ...readdirSync(join(root, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, blocks: [...read(page).matchAll(FENCE)].map(([, kind, code]) => ({ kind, code })) }));

const RUNNERS = { sh: ["bash", "-ec"], js: [process.execPath, "--input-type=module", "-e"] };

/** A folder like a user's: the examples, the package, and the command on the path. */
function usersFolder() {
  const cwd = folderWith({ "bin/sitefuse": `#!/bin/sh\nexec "${process.execPath}" "${entry}" "$@"\n` });
  chmodSync(join(cwd, "bin/sitefuse"), 0o755);
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/sitefuse"));
  symlinkSync(join(root, "node_modules/@crawlee"), join(cwd, "node_modules/@crawlee"));
  return { cwd, env: { ...process.env, NO_COLOR: "1", PATH: join(cwd, "bin") + delimiter + process.env.PATH } };
}

describe("code runs", () => {
  test.for(pages.filter(({ blocks }) => blocks.some(({ kind }) => kind in RUNNERS)))("$page", async ({ blocks }) => {
    const options = usersFolder();
    const shop = (path) => `examples/shops${path}`;
    const { origin } = await site((path) => existsSync(join(root, shop(path))) && read(shop(path)));
    let printed = "";
    for (const { kind, code } of blocks) {
      if (kind === "output") for (const line of code.split("\n")) expect(printed).toContain(line);
      if (!(kind in RUNNERS)) continue;
      const [program, ...args] = RUNNERS[kind];
      const local = code.replaceAll("https://shops.example", origin);
      const { stdout, stderr } = await promisify(execFile)(program, [...args, local], options);
      printed = stdout + stderr;
    }
  });
});

test("commands that need a network or the reader's files use flags that exist", () => {
  const helps = new Map(
    read("docs/reference/commands.md")
      .split(/^## /m)
      .map((section) => [section.split("\n")[0], new Set(section.split(/^Example/m)[0].match(/--[a-z-]+/g))]),
  );
  const used = pages.flatMap(({ page }) =>
    [...read(page).matchAll(/(?:^|`) *sitefuse ([a-z]+) ([^`\n]*)/gm)].flatMap(([, command, rest]) =>
      (rest.match(/(?<= |^)--[a-z-]+/g) ?? []).map((flag) => ({ page, command, flag })),
    ),
  );
  expect(used.length).toBeGreaterThan(20);
  expect(used.filter(({ command, flag }) => !helps.get(command)?.has(flag))).toEqual([]);
});

test("links lead to a file, and to a heading in it", () => {
  const prose = (page) => read(page).replace(FENCE, "");
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = pages.flatMap(({ page }) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, heading]) => {
      const target = file ? join(dirname(page), file) : page;
      const headings = () => [...prose(target).matchAll(/^#+ (.*)/gm)].map((match) => slug(match[1]));
      return existsSync(join(root, target)) && (!heading || headings().includes(heading)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the source files that it names exist", () => {
  const files = ["src", "test", "fit", "bench"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => `/${folder}/${name}`),
  );
  const missing = pages.flatMap(({ page }) =>
    [...read(page).matchAll(/`(?:node )?([a-z\d/.-]+\.(?:ts|mjs)|src\/[a-z/-]+)[` ]/g)].flatMap(([, path]) =>
      path.startsWith("..") || files.some((file) => `${file}/`.endsWith(join("/", path, "/")))
        ? []
        : `${page}: ${path}`,
    ),
  );
  expect(missing).toEqual([]);
});
