// Figure 8 of the Flint paper: F against the starting threshold. Writes docs/method/figure8.svg.
// Usage: figure8.mjs [SITES]. The default is the paper's 1,000.
import { mappingScorer, runAndScore, withSites } from "./support/mappings.mjs";
import { matcherOn } from "./support/matchers.mjs";
import { line, plot } from "./support/plot.mjs";

const sites = Number(process.argv[2] ?? 1000);
// Above 0.95 the mappings fragment, and split-and-merge gets too slow.
const thresholds = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

console.log(`F on ${sites} sites`.padEnd(22), ...thresholds.map((threshold) => threshold.toFixed(2).padEnd(5)));
const series = {};
function add(name, scoreAt) {
  series[name] = thresholds.map(scoreAt);
  console.log(name.padEnd(22), ...series[name].map((f) => f.toFixed(3)));
}

withSites(["--preset", "figure8", "--sites", sites, "--noise", 0.05], (folder) => {
  const { f } = runAndScore(folder, { ids: false });
  const [match, score] = [matcherOn(folder), mappingScorer(folder)];
  for (const matcher of ["naive", "split-and-merge"])
    add(matcher, (threshold) => score(match({ matcher, threshold })).f);
  add("default, with no ids", () => f);
});
plot("figure8", line, [
  { title: `F on ${sites.toLocaleString("en")} sites`, axis: "starting threshold", labels: thresholds, series },
]);
