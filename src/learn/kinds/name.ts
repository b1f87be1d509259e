// What to call a kind of page, so that a reader of strays.csv knows it.
import { commonest, count, maxBy, mean } from "../../core/collections.ts";
import { words } from "../../core/text.ts";
import type { PageGroup } from "./groups.ts";
import type { PageSketch } from "./sketch.ts";
import type { PageView } from "./traits.ts";

/** The name of pages that are like no others. */
export const NO_KIND = "other";

const USUAL_SHARE = 0.7;
const PROSE_SHARE = 0.25;
const NAME_WORDS = 6;

/** By what most of its pages have and the `kept` ones lack: a heading, a folder, words of the title, or a type. */
export function nameKind(kind: PageGroup, kept: PageGroup, sketches: PageSketch[]): string {
  const own = (view: PageView): string[] =>
    [...kind.counts[view]].flatMap(([trait, pages]) =>
      pages >= kind.pages.length * USUAL_SHARE && (kept.counts[view].get(trait) ?? 0) <= kept.pages.length / 10
        ? String(trait)
        : [],
    );
  const headings = kind.pages.map(
    (at, nth) => kind.traits[nth].name || sketches[at].headings[0]?.text || sketches[at].title,
  );
  const heading = commonest(headings) ?? "";
  const lone = kind.pages.length === 1;
  const constant = !lone && count(headings, (text) => text === heading) >= headings.length * USUAL_SHARE;
  if (heading && (constant || kind.traits.every(({ failed }) => failed))) return shortened(heading);
  const [[folder], [type]] = [own("folders"), own("declared")];
  const title = lone ? undefined : longestRun(sketches[kind.pages[0]].title, new Set(own("title")));
  const prose = mean(kind.traits.map((page) => page.prose)) >= PROSE_SHARE ? "article" : undefined;
  const example = maxBy(headings.filter(Boolean), ({ length }) => -length);
  return folder ?? title ?? prose ?? type ?? (lone || !example ? NO_KIND : `like ${shortened(example)}`);
}

/** The longest stretch of a title that has only these words, and no numbers. */
function longestRun(title: string, known: Set<string>): string | undefined {
  const fits = (part: string): boolean =>
    /^\P{N}*\p{L}\P{N}*$/u.test(part) && words(part).some((word) => known.has(word));
  const runs = title
    .split(" ")
    .map((part) => (fits(part) ? part : "\n"))
    .join(" ")
    .split("\n");
  const longest = maxBy(runs, ({ length }) => length)?.trim() ?? "";
  return /\p{L}{2}/u.test(longest) ? shortened(longest) : undefined;
}

function shortened(text: string): string {
  const parts = text.split(" ");
  return parts.length > NAME_WORDS ? `${parts.slice(0, NAME_WORDS).join(" ")}…` : text;
}
