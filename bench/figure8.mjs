// Figure 8 of the Flint paper: F against the starting threshold. Writes docs/figure8.svg.
// Usage: figure8.mjs [SITES]. The paper has 1,000.
import { runAndScore, withSites } from "./support/mappings.mjs";
import { line, plot } from "./support/plot.mjs";

const sites = Number(process.argv[2] ?? 50);
const thresholds = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

const series = withSites(["--preset", "figure8", "--sites", sites, "--noise", 0.05], (folder) => {
  const sweep = (matcher) =>
    thresholds.map(
      (threshold) => runAndScore(folder, { ids: true, flags: ["--matcher", matcher, "--threshold", threshold] }).f,
    );
  const { f } = runAndScore(folder, { ids: false });
  return {
    naive: sweep("naive"),
    "split-and-merge": sweep("split-and-merge"),
    "default, with no ids": thresholds.map(() => f),
  };
});

console.log(`F on ${sites} sites`.padEnd(22), ...thresholds.map((threshold) => threshold.toFixed(2).padEnd(5)));
for (const [name, scores] of Object.entries(series)) console.log(name.padEnd(22), ...scores.map((f) => f.toFixed(3)));
plot("figure8", line, [
  { title: `F on ${sites.toLocaleString("en")} sites`, axis: "starting threshold", labels: thresholds, series },
]);
