// Whether two records are one thing. Its features rest on the weights of "sibling", so fit those first.
import type { Decision } from "../decision.ts";
import { observeRealLinks } from "../integration/links.ts";

export default { observe: () => observeRealLinks("link", 2000) } satisfies Decision;
