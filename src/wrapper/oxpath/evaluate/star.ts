import { createHash } from "node:crypto";
import { DOCUMENT, type Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { MAX_ROUNDS } from "../tuning.ts";
import type { PageBatch, Stage } from "./model.ts";

/** The Kleene star: what `least` to `most` rounds of a path reach. A place that was reached before is not taken again. */
export function repeating(path: Stage, least: number, most: number, acts: boolean): Stage {
  return async function* (start, scope) {
    const earliest = new Map<string, number>();
    const pending = [{ round: 0, batches: iterate([{ ...start, more: false }]) }];
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      const { round } = top;
      const { done, value: batch } = await top.batches.next();
      // Letting go of a round with nothing left keeps the pages of a long listing out of memory.
      if (done || !batch.more) pending.pop();
      if (done) continue;
      const prefix = `${acts ? fingerprintOf(batch.page) : ""} ${Math.min(round, least)} `;
      const fresh = batch.contexts.filter(({ item }) => !earliest.has(prefix + item));
      const onward = batch.contexts.filter(({ item }) => round < (earliest.get(prefix + item) ?? round + 1));
      for (const { item } of onward) earliest.set(prefix + item, round);
      if (round >= least && fresh.length > 0) yield { ...batch, contexts: fresh, more: true };
      if (round >= most || onward.length === 0) continue;
      if (acts && round >= MAX_ROUNDS && most === Number.POSITIVE_INFINITY) {
        scope.warn(`a star was stopped after ${MAX_ROUNDS} rounds; give it an upper bound to go further`);
      } else
        pending.push({ round: round + 1, batches: iterate(path({ ...batch, contexts: onward, more: false }, scope)) });
    }
  };
}

const ADDRESSES = compileXPath("//a/@href | //img/@src");

/** Equal for two visits that show the same, although tokens in their scripts and hidden fields differ. */
function fingerprintOf(page: Page): string {
  return createHash("sha256").update(readText(page, DOCUMENT)).update(ADDRESSES.texts(page).join(" ")).digest("base64");
}

async function* iterate(batches: AsyncIterable<PageBatch> | Iterable<PageBatch>): AsyncGenerator<PageBatch, void> {
  yield* batches;
}
