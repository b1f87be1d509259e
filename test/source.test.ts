import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/command.ts";

test("the name of an exported type means one thing", () => {
  const files = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".ts"),
  );
  const names = files.flatMap((path) =>
    [...readFileSync(join(root, "src", path), "utf8").matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(
      ([, name]) => name,
    ),
  );
  expect(names).toContain("Wrapper");
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
