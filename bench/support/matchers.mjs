// Runs a matcher alone on the fields that a run extracted, so that a sweep learns its wrappers only once.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "tsdown";
import { rowsOf } from "./mappings.mjs";

// Matching is no part of the package's interface, so it gets a build of its own.
const root = fileURLToPath(new URL("../..", import.meta.url));
const outDir = mkdtempSync(join(root, "dist", "bench-"));
const entry = {
  alignment: "src/integrate/match/alignment.ts",
  matcher: "src/integrate/match/matcher.ts",
  profile: "src/integrate/match/profile.ts",
  monitor: "src/core/monitor.ts",
};
await build({ cwd: root, config: false, entry, outDir, dts: false, logLevel: "error" });
const load = (name) => import(pathToFileURL(join(outDir, `${name}.mjs`)).href);
const [{ seedAlignment }, { matcherFor }, { profileSite }, { atOnce }] = await Promise.all(
  Object.keys(entry).map(load),
);
rmSync(outDir, { recursive: true });

/** Returns a function from a matcher's options to its mappings, with the records aligned by their true ids. */
export function matcherOn(folder) {
  const ids = new Map(rowsOf(folder, "sites", "truth", "ids.csv").map(({ site, page, id }) => [`${site}/${page}`, id]));
  const sites = readdirSync(join(folder, "out", "sites"))
    .sort()
    .map((file) => {
      const [name, rows] = [file.replace(/\.csv$/, ""), rowsOf(folder, "out", "sites", file)];
      const records = rows.map(({ _page }) => ({ page: _page, record: 1, id: ids.get(`${name}/${_page}`) }));
      const fields = Object.keys(rows[0])
        .filter((field) => !field.startsWith("_"))
        .map((field) => ({ name: field, labels: [], list: false, values: rows.map((row) => row[field]) }));
      return { name, records, fields };
    });
  const profiles = sites.map(profileSite);
  const alignment = seedAlignment(sites, profiles);
  const named = ({ site, field }) => ({ site: sites[site].name, field: sites[site].fields[field].name });
  return (options) =>
    atOnce(matcherFor(options).matching(profiles, alignment))
      .mappings.filter((mapping) => mapping.length > 1)
      .map((mapping) => mapping.map(named));
}
