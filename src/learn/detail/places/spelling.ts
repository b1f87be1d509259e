// A place can be written in several ways. Running each on the pages shows which are right.
import { sum } from "../../../core/collections.ts";
import type { Outline } from "../../../html/outline.ts";
import { readText } from "../../../html/reading.ts";
import { attribute as attributeNamed, extend, printXPath } from "../../../html/xpath/build.ts";
import { isNothing } from "../../../values/column.ts";
import { compileRule } from "../../../wrapper/apply.ts";
import type { Alternative } from "../../../wrapper/model.ts";
import type { Candidate } from "./candidates.ts";

export interface Spelling {
  alternative: Alternative;
  /** By page. */
  values: string[];
}

/** The plainest of the spellings that go wrong on the fewest pages, and on no more than `allowed`. */
export function bestSpelling(candidate: Candidate, outlines: Outline[], allowed: number): Spelling | undefined {
  const { place, attribute, steps, kind } = candidate;
  let best: Spelling | undefined;
  let limit = allowed;
  const paths = place.paths().map((path) => (attribute ? extend(path, attributeNamed(attribute)) : path));
  for (const xpath of new Set(paths.map(printXPath))) {
    const alternative = steps.length > 0 ? { xpath, steps } : { xpath };
    const read = compileRule([alternative], kind === "list");
    const values: string[] = [];
    let wrong = 0;
    for (let at = 0; at < outlines.length && wrong <= limit; at++) {
      values.push(read(outlines[at].page));
      if (!isMeant(values[at], candidate, outlines[at], at)) wrong++;
    }
    if (wrong <= limit) [best, limit] = [{ alternative, values }, wrong - 1];
    if (limit < 0) break;
  }
  return best;
}

function isMeant(value: string, { nodes, attribute, steps, kind }: Candidate, { page }: Outline, at: number): boolean {
  if (nodes[at].length === 0) return isNothing(value);
  if (attribute) return value !== "" || kind === "symbol";
  const texts = nodes[at].map((node) => readText(page, node));
  if (steps.length === 0 && kind !== "list") return value === texts[0];
  // A list or a joined text goes wrong by taking in too much.
  return value !== "" && value.length <= sum(texts.map((text) => text.length + " | ".length));
}
