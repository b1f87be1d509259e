// Fields from what a page holds for machines: meta tags, microdata, JSON-LD and the state of its scripts.
import { addTo, count, spread } from "../../../core/collections.ts";
import { NONE, type Page } from "../../../html/page.ts";
import { compileRule } from "../../../wrapper/apply.ts";
import { type EmbeddedValue, labelsOfKeys, ruleOfValues } from "../../embedded/model.ts";
import { scriptValues } from "../../embedded/scripts.ts";
import { tagValues } from "../../embedded/tags.ts";
import type { Finding } from "./finding.ts";

/** A script's state has thousands of values, and a few pages show which of them vary. */
const PAGES_FOR_JSON = 10;
const MOST_POINTERS = 150;

export function findEmbedded(pages: Page[]): Finding[] {
  const asked = spread(pages, PAGES_FOR_JSON);
  const places = new Map<string, EmbeddedValue[]>();
  for (const page of asked)
    for (const value of [...tagValues(page), ...scriptValues(page)])
      addTo(places, JSON.stringify(value.alternative), value);
  const varying = [...places.values()].filter(
    (seen) =>
      seen.length >= asked.length / 3 &&
      new Set(seen.map(({ values }) => values.join())).size >= Math.min(2, asked.length),
  );
  const depth = ([{ keys, kind }]: EmbeddedValue[]): number => (kind === "state" ? keys.length : 0);
  return varying
    .sort((a, b) => depth(a) - depth(b))
    .slice(0, MOST_POINTERS)
    .map((seen) => findingOf(seen, pages))
    .filter((finding) => count(finding.values, Boolean) > 0);
}

function findingOf(seen: EmbeddedValue[], pages: Page[]): Finding {
  const { rule, list } = ruleOfValues(seen);
  const read = compileRule(rule, list);
  const values = pages.map((page) => read(page));
  return { kind: seen[0].kind, rule, list, labels: labelsOfKeys(seen[0]), values, nodes: pages.map(() => NONE) };
}
