// The labelled sets, which lie outside the repository.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const EVALUATE = "../shared/tools/evaluate.mjs";

export interface LabelledCase<Gold> {
  name: string;
  folder: string;
  gold: Gold;
}

export function casesOf<Gold>(set: string): LabelledCase<Gold>[] {
  if (!existsSync(EVALUATE)) throw new Error("the labelled sets are not in ../shared");
  const root = execFileSync(process.execPath, [EVALUATE, set, "--where"], { encoding: "utf8" }).trim();
  return readdirSync(root)
    .filter((name) => name !== "set.json")
    .sort()
    .map((name) => {
      const folder = join(root, name);
      return { name, folder, gold: JSON.parse(readFileSync(join(folder, "gold.json"), "utf8")) };
    });
}
