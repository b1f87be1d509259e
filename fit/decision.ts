import type { ChoicePriors } from "./choices.ts";
import type { Observation } from "./regression.ts";

export interface LabelledObservation extends Observation {
  /** The subject of the sites, such as "football". Whole domains are left out, to judge the fit. */
  domain: string;
}

/** The default export of each file in decisions/. Its weights go to src/core/weights/, under the same name. */
export interface Decision {
  observe(): Promise<LabelledObservation[]> | LabelledObservation[];
  /** See `fitWeights`. */
  penalty?: number;
  /** Given where the observations are the options of choices: see `fitChoices`. */
  signs?: ChoicePriors["signs"];
}
