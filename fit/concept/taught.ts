// The choice among the rules that give a column's examples.
import { loadWanted } from "../../src/learn/choice/wanted.ts";
import { taughtFeatures } from "../../src/learn/examples/features.ts";
import { CERTAIN, closestTo } from "../../src/learn/examples/offers.ts";
import type { LabelledObservation } from "../decision.ts";
import { withoutWords } from "./observe.ts";
import { type CaseTrial, f1, tallyOf } from "./trials.ts";

const WEIGHT = 0.25;
/** Rules with a lower F1 are wrong. */
const LEAST_RIGHT = 0.5;
/** All of them give the examples, so a few wrong cells are what tells them apart. */
const STRICTNESS = 24;

/** Each lesson is observed twice, since users teach above all the columns whose words we do not know. */
export async function observeTaught(trial: CaseTrial): Promise<LabelledObservation[]> {
  const { domain, sites, least } = trial;
  const wanted = await loadWanted(trial);
  return sites.flatMap(({ candidates, answers, lessons }, site) =>
    lessons.flatMap(({ column, given, found }, nth) => {
      const fields = candidates.filter(({ setting }) => setting.traits.field);
      const options = closestTo(given, [...fields, ...found], wanted[column]);
      const scores = options.map((option) => f1(tallyOf(option, wanted[column], answers, least)));
      const best = Math.max(...scores);
      if (best < LEAST_RIGHT || scores.every((score) => score === best)) return [];
      return [wanted[column], withoutWords(wanted[column])].flatMap((one, round) =>
        options.map((option, at) => ({
          domain,
          choice: [trial.name, site, "lesson", nth, round].join(" "),
          weight: WEIGHT,
          offset: CERTAIN,
          features: taughtFeatures(option, one, given),
          label: scores[at] >= LEAST_RIGHT,
          credit: (scores[at] / best) ** STRICTNESS,
        })),
      );
    }),
  );
}
