// The labelled tables in ../shared.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sitefuse } from "./mappings.mjs";

const EVALUATE = "../shared/tools/evaluate.mjs";

export const hasLabelledSets = existsSync(EVALUATE);

/** Fuses the tables of a case such as "linkage/products", and calls `use` with the output folder and the answers. */
export function withFused(name, use) {
  const [set, own] = name.split("/");
  const source = join(execFileSync(process.execPath, [EVALUATE, set, "--where"], { encoding: "utf8" }).trim(), own);
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const tables = readdirSync(join(source, "input")).map((file) => join(source, "input", file));
    sitefuse("fuse", ...tables, "-o", join(folder, "out"));
    return use(join(folder, "out"), JSON.parse(readFileSync(join(source, "gold.json"), "utf8")));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
