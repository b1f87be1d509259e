// Whether two records that look like a match, but for one difference, are two things.
import type { Decision } from "../decision.ts";
import { familyCases } from "../integration/families.ts";
import { observeLinks, observeRealLinks } from "../integration/links.ts";

export default {
  penalty: 0.2,
  async observe() {
    const observed = await observeRealLinks("sibling", 300);
    for (const family of familyCases(240)) observed.push(...(await observeLinks("sibling", family, 4)));
    return observed.map((one) => ({ ...one, label: !one.label }));
  },
} satisfies Decision;
