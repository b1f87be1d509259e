// Linkage through `fuse`, on made-up tables full of relatives: households, subsidiaries, variants and editions.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { makeTables, pairwise } from "./support/domains.mjs";
import { rowsOf, sitefuse } from "./support/mappings.mjs";

const OVERLAPS = [0.9, 0.5, 0.1];

function linkageF(tables) {
  const folder = mkdtempSync(join(tmpdir(), "sitefuse-bench-"));
  try {
    const files = Object.entries(tables).map(([site, rows]) => {
      const file = join(folder, `${site}.csv`);
      writeFileSync(file, Papa.unparse(rows.map(({ _thing, ...row }) => row)));
      return file;
    });
    sitefuse("fuse", ...files, "-o", join(folder, "out"));
    const records = rowsOf(folder, "out", "records.csv");
    return pairwise(records.map(({ _entity, _site, _page }) => [_entity, tables[_site][_page - 1]._thing])).f;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

console.log("F at an overlap of".padEnd(20), ...OVERLAPS.map((overlap) => `${overlap}`.padEnd(5)));
for (const domain of ["people", "companies", "products", "books", "titles"]) {
  console.log(domain.padEnd(20), ...OVERLAPS.map((overlap) => linkageF(makeTables({ domain, overlap })).toFixed(3)));
}
