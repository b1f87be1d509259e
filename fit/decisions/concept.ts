// Whether a candidate is a wanted column.
import { askedCases } from "../concept/cases.ts";
import { type Contest, contestOf, observe } from "../concept/observe.ts";
import { PRIORS } from "../concept/priors.ts";
import { observeTaught } from "../concept/taught.ts";
import { tryCase } from "../concept/trials.ts";
import type { Decision } from "../decision.ts";

export default {
  ...PRIORS,
  async observe() {
    const contests: Contest[] = [];
    for (const asked of askedCases()) contests.push(await contestOf(await tryCase(asked)));
    return [...observe(contests), ...(await Promise.all(contests.map(({ trial }) => observeTaught(trial)))).flat()];
  },
} satisfies Decision;
