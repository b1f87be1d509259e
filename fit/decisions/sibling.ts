// Whether two records that look like a match, but for one difference, are two things.
import type { Decision } from "../decision.ts";
import { familyCases } from "../integration/families.ts";
import { observeLinks, observeRealLinks } from "../integration/links.ts";

export default {
  penalty: 0.2,
  async observe() {
    const madeUp = familyCases(240).flatMap((family) => observeLinks("sibling", family, 4));
    const observed = [...(await observeRealLinks("sibling", 300)), ...madeUp];
    return observed.map((one) => ({ ...one, label: !one.label }));
  },
} satisfies Decision;
