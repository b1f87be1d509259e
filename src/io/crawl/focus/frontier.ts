// The links waiting to be followed, in groups that are tried, trusted or dropped together.
import { maxBy } from "../../../core/collections.ts";
import type { Target } from "../model.ts";
import { FRONTIER } from "../tuning.ts";
import { keyOf } from "../urls.ts";

/** How a link looks before it is followed. */
export interface Guess {
  /** Where it sits in the template. */
  place: string;
  /** The shape that its URL shares with its siblings'. */
  pattern: string;
  /** The chance that it pays. */
  prior: number;
  /** A `menu` leads to a different kind of page with each link, so one miss says little about the next. */
  kind: "resembling" | "menu" | "sitemap" | "other";
  /** Scales its group's turn, whatever that has earned. */
  urgency?: number;
}

export interface FrontierEntry extends Target {
  depth: number;
  /** The page on which it was found. */
  parent?: FrontierEntry;
  group?: LinkGroup;
  /** From 0 to 1: whole for a wanted page or an index, and a part for each wanted page that it has led to. */
  earned?: number;
  kept?: boolean;
}

interface Account {
  tried: number;
  /** The sum of what its pages have earned. */
  paid: number;
  /** Pages since the last that paid. */
  strikes: number;
}

export interface LinkGroup extends Account {
  guess: Guess;
  place: Account;
  kept: number;
  /** The page on which its first link was found. */
  source?: FrontierEntry;
  waiting: Map<string, FrontierEntry>;
}

export class Frontier {
  readonly #groups = new Map<string, LinkGroup>();
  readonly #places = new Map<string, Account>();
  readonly #open = new Set<LinkGroup>();
  readonly #taken = new Set<string>();
  #fruitlessGuesses = 0;

  /** A URL may wait in several groups, so that a dropped one does not take it down. */
  add(lead: FrontierEntry, guess: Guess): LinkGroup {
    const name = `${guess.place}\n${guess.pattern}`;
    const place = this.#places.get(guess.place) ?? { tried: 0, paid: 0, strikes: 0 };
    const fresh = { guess, place, tried: 0, paid: 0, strikes: 0, kept: 0, source: lead.parent, waiting: new Map() };
    const group = this.#groups.get(name) ?? fresh;
    this.#places.set(guess.place, place);
    this.#groups.set(name, group);
    const key = keyOf(lead.url);
    if (!this.#taken.has(key) && !group.waiting.has(key)) {
      group.waiting.set(key, { ...lead, group });
      this.#open.add(group);
    }
    return group;
  }

  markTaken(url: string): void {
    this.#taken.add(keyOf(url));
  }

  /** Up to `most` links from the best group; none when nothing worth trying is left. */
  take(most: number, patience: number): FrontierEntry[] {
    const leads: FrontierEntry[] = [];
    while (leads.length === 0) {
      const worthTrying = [...this.#open].filter(
        (g) => isAlive(g) && !(isGuess(g) && this.#fruitlessGuesses >= patience),
      );
      const group = maxBy(worthTrying, promiseOf);
      if (!group) break;
      const size = group.strikes === 0 ? Math.min(most, group.kept) : 1;
      for (const [key, lead] of group.waiting) {
        group.waiting.delete(key);
        if (this.#taken.has(key)) continue;
        this.#taken.add(key);
        if (leads.push(lead) >= size) break;
      }
      if (group.waiting.size === 0) this.#open.delete(group);
    }
    return leads;
  }

  /** Counts a lead as fruitless, until `credit` says otherwise. */
  charge({ group }: FrontierEntry): void {
    if (!group) return;
    if (isGuess(group)) this.#fruitlessGuesses++;
    for (const account of [group, group.place]) {
      account.tried++;
      account.strikes++;
    }
  }

  /** Rewards a lead, and the pages that led to it, which may bring a dropped group back. */
  credit(paying: FrontierEntry): void {
    this.#fruitlessGuesses = 0;
    if (paying.kept && paying.group) paying.group.kept++;
    const part = paying.kept ? 1 / FRONTIER.indexLinks : 1;
    for (let lead: FrontierEntry | undefined = paying; lead && (lead.earned ?? 0) < 1; lead = lead.parent) {
      const gain = Math.min(lead === paying ? 1 : part, 1 - (lead.earned ?? 0));
      lead.earned = (lead.earned ?? 0) + gain;
      for (const account of lead.group ? [lead.group, lead.group.place] : []) {
        account.paid += gain;
        account.strikes = 0;
      }
    }
  }
}

/** Whether a group's links are, as a rule, wanted pages. */
export function isProven({ kept, tried }: LinkGroup): boolean {
  return kept > tried / 2;
}

function isAlive({ guess, paid, strikes, place }: LinkGroup): boolean {
  if (guess.kind === "menu") return strikes < FRONTIER.mostStrikes;
  if (guess.kind === "sitemap") return strikes < FRONTIER.sitemapStrikes;
  const allowed = Math.min(FRONTIER.strikes * (1 + paid), FRONTIER.mostStrikes);
  return strikes < allowed && (paid > 0 || place.strikes < FRONTIER.strikesPerPlace);
}

function isGuess({ guess, paid, strikes, place }: LinkGroup): boolean {
  if (guess.kind === "menu") return place.paid === 0;
  return guess.kind === "other" && (paid === 0 || strikes >= FRONTIER.strikes);
}

/** The share that has paid, smoothed by the prior, which a paying place or source raises. */
function promiseOf({ guess, tried, paid, strikes, place, source }: LinkGroup): number {
  if (guess.kind === "menu" && paid === 0) return guess.prior / (1 + place.strikes / FRONTIER.strikesPerPlace);
  const fromIndex = source && !source.kept && source.depth > 0 ? (source.earned ?? 0) * FRONTIER.prior.fromIndex : 0;
  const prior = Math.max(guess.prior, fromIndex / (1 + place.strikes), place.paid / (place.tried + 1) / 2);
  return ((guess.urgency ?? 1) * (paid + 2 * prior)) / (tried + 2) / (1 + strikes);
}
