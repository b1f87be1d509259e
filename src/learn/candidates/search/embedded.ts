// Embedded values whose keys may name something wanted, whether they vary or not.
import { addTo } from "../../../core/collections.ts";
import { DOCUMENT } from "../../../html/page.ts";
import { type EmbeddedValue, labelsOfKeys, ruleOfValues } from "../../embedded/model.ts";
import { scriptValues } from "../../embedded/scripts.ts";
import { tagValues } from "../../embedded/tags.ts";
import type { Lead, Quest } from "../model.ts";
import type { Probe } from "../probe.ts";

/** A script's state has a hundred names and prices. The shallowest are the likeliest to be the entity's. */
const MOST_BY_KEY = 5;
/** Without a schema, longer scripts are not worth the time to read. */
const SHORT_SCRIPT = 10_000;

export function* embeddedLeads(probes: Probe[], { heeds, thorough }: Quest): Generator<Lead> {
  const places = new Map<string, EmbeddedValue[]>();
  for (const { page } of probes.filter(({ context }) => context === DOCUMENT))
    for (const value of [...tagValues(page), ...scriptValues(page, thorough ? Number.POSITIVE_INFINITY : SHORT_SCRIPT)])
      if (labelsOfKeys(value).some(({ text }) => heeds(text))) addTo(places, JSON.stringify(value.alternative), value);
  const used = new Map<string, number>();
  for (const seen of [...places.values()].sort((a, b) => b.length - a.length || a[0].keys.length - b[0].keys.length)) {
    const [own, ...paths] = labelsOfKeys(seen[0]);
    const key = `${seen[0].kind} ${own.text}`;
    used.set(key, (used.get(key) ?? 0) + 1);
    if ((used.get(key) ?? 0) > (thorough ? MOST_BY_KEY : 2)) continue;
    const around = paths.map(({ text }) => ({ text, channel: "around" as const }));
    yield { ...ruleOfValues(seen), labels: [{ text: own.text, channel: "declared" }, ...around] };
  }
}
