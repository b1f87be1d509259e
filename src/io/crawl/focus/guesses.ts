// What a page's links promise, going by where they sit and how their URLs compare with the wanted pages'.
import { count, groupBy, mean } from "../../../core/collections.ts";
import { words } from "../../../core/text.ts";
import type { PageLink } from "../links.ts";
import { FRONTIER, LIKENESS } from "../tuning.ts";
import { patternsOf, resemblance, type Shape, shapeOf } from "../urls.ts";
import type { Guess } from "./frontier.ts";

export type PlacedLink = Pick<PageLink, "url" | "text" | "place">;

const EXEMPLARS = 8;
/** Long enough to tell words apart, short enough to join "player" and "players". */
const STEM = 5;

const stemsOf = (text: string): string[] =>
  words(text).flatMap((word) => (/^\D{3}/.test(word) ? word.slice(0, STEM) : []));

export class Guesser {
  readonly #exemplars: Shape[] = [];
  readonly #wanted: ((text: string) => boolean) | undefined;

  /** Links whose text is `wanted` go first. */
  constructor(wanted?: (text: string) => boolean) {
    this.#wanted = wanted;
  }

  learn(url: string): void {
    if (this.#exemplars.length < EXEMPLARS) this.#exemplars.push(shapeOf(url));
  }

  resemblance(shape: Shape): number {
    return Math.max(...this.#exemplars.map((exemplar) => resemblance(shape, exemplar)));
  }

  /** `depth` is that of the page that holds the links. */
  *guess<T extends PlacedLink>(links: readonly T[], depth: number): Generator<[T, Guess]> {
    const sections = new Set(this.#exemplars.flatMap(sectionStems));
    for (const [place, siblings] of groupBy(links, (link) => link.place)) {
      const shapes = siblings.map(({ url }) => shapeOf(url));
      const patterns = patternsOf(shapes);
      const menu = isMenu(siblings, depth);
      const alphabet = count(siblings, ({ text }) => /^\p{L}$/u.test(text)) >= FRONTIER.alphabetLinks;
      for (const [i, link] of siblings.entries()) {
        const close = this.resemblance(shapes[i]);
        const named = stemsOf(`${shapes[i].tokens.join(" ")} ${link.text}`).some((stem) => sections.has(stem));
        const wanted = this.#wanted?.(link.text) ?? false;
        const { prior } = FRONTIER;
        const hunch =
          (alphabet ? prior.alphabet : (menu ? prior.menu : prior.other) / (1 + depth)) +
          (named ? prior.sharesWord : 0);
        const kind = close >= FRONTIER.resemblance && !alphabet ? "resembling" : menu || alphabet ? "menu" : "other";
        const urgency = this.#wanted && !wanted && close >= LIKENESS.similarUrl ? FRONTIER.unwanted : 1;
        const pattern = `${patterns[i]} ${kind} ${named && kind === "menu"} ${wanted}`;
        yield [link, { place, pattern, kind, urgency, prior: wanted ? prior.wanted : Math.max(close ** 2, hunch) }];
      }
    }
  }
}

/** The words of a URL that name its section: all but the last token's, which names the page. */
function sectionStems({ tokens }: Shape): string[] {
  return stemsOf(tokens.slice(0, -1).join(" ").replace(/\.\w+/g, ""));
}

function isMenu(siblings: readonly PlacedLink[], depth: number): boolean {
  const short = mean(siblings.map(({ text }) => words(text).length)) <= FRONTIER.menuWords;
  const worded = mean(siblings.map(({ text }) => Number(/\p{L}/u.test(text) && !/\d/.test(text)))) > 0.5;
  // One link down, a pair is more often "previous" and "next" than a menu.
  return (
    short && worded && (depth === 0 || (depth === 1 && siblings.length > 2 && siblings.length <= FRONTIER.menuLinks))
  );
}
