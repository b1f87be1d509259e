// Figure 9 of the Flint paper: both matchers with and without refinement, from absolute rules. Writes docs/method/figure9.svg.
import { runAndScore, withSites } from "./support/mappings.mjs";
import { bars, plot } from "./support/plot.mjs";

const FIGURES = ["precision", "recall", "f", "cohesion"];
const paper = (matcher, ...flags) => ({ ids: true, flags: ["--rules", "absolute", "--matcher", matcher, ...flags] });
const RUNS = {
  naive: paper("naive", "--no-refine"),
  "naive, refined": paper("naive"),
  "split-and-merge": paper("split-and-merge", "--no-refine"),
  "the same, refined": paper("split-and-merge"),
  "default, no ids": { ids: false },
};

const panels = ["players", "recipes", "finance"].map((preset) =>
  withSites(["--preset", preset, "--sites", 20, "--pages", 40, "--nulls", 0.05], (folder) => {
    console.log(preset.padEnd(20), FIGURES.join(" "));
    const series = Object.entries(RUNS).map(([name, run]) => {
      const score = runAndScore(folder, run);
      console.log(`  ${name}`.padEnd(20), ...FIGURES.map((figure) => score[figure].toFixed(3)));
      return [name, FIGURES.map((figure) => score[figure])];
    });
    return { title: preset, labels: ["precision", "recall", "F", "cohesion"], series: Object.fromEntries(series) };
  }),
);
plot("figure9", bars, panels);
