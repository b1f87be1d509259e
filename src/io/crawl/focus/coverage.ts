import { FRONTIER } from "../tuning.ts";
import type { FrontierEntry } from "./frontier.ts";

/** Whether the indexes found so far account for the pages kept. The better they do, the sooner guessing stops. */
export class Coverage {
  /** Keys of the wanted links that indexes have shown. */
  readonly #listed = new Set<string>();
  /** The pages kept through each page that was not itself kept. */
  readonly #found = new Map<FrontierEntry, string[]>();
  readonly #covered = new Set<string>();

  /** Whether a page with these wanted links is an index, and not just another ordering of one already seen. */
  listsAnew(keys: readonly string[]): boolean {
    const unlisted = keys.filter((key) => !this.#listed.has(key));
    if (keys.length < FRONTIER.indexLinks || unlisted.length < keys.length / 2) return false;
    for (const key of unlisted) {
      this.#listed.add(key);
      this.#covered.add(key);
    }
    return true;
  }

  /** An index or sitemap may show itself only later, by the pages that it leads to. */
  noteKept(key: string, parent: FrontierEntry | undefined): void {
    if (!parent || parent.kept) return;
    const found = this.#found.get(parent) ?? [];
    if (found.push(key) >= FRONTIER.indexLinks)
      for (const each of found.slice(-FRONTIER.indexLinks)) this.#covered.add(each);
    this.#found.set(parent, found);
  }

  patience(kept: number): number {
    const { patience, patiencePerPage, wholePages, wholeShare } = FRONTIER;
    const whole = this.#covered.size >= Math.max(wholePages, wholeShare * kept);
    return (
      (whole ? patience.whole : this.#covered.size > 0 ? patience.partly : patience.unindexed) + patiencePerPage * kept
    );
  }
}
