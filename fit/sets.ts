// The labelled sets, which lie outside the repository.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import type { Page } from "../src/html/page.ts";
import { parsePage } from "../src/html/parse/parse.ts";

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

export function readPage(file: string): Page {
  return parsePage(decodeBuffer(readFileSync(file), { defaultEncoding: "UTF-8", maxBytes: 8192 }));
}
