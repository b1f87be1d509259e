// The people that texts name, however they are ordered, separated and shortened.
import { words } from "../../../core/text.ts";
import { abbreviates } from "../../../values/abbreviation.ts";
import { isFiller, isTypo } from "../../link/spelling.ts";

interface Name {
  surname: string;
  given: string[];
}

/** What stands between two names. Commas also stand inside one. */
const SEPARATOR =
  /\([^)]*\)?|&#?\w+;?(?=\s)|[;/|&+]|\b(?:and|with|und|et al|(?:edited |foreword )?by|eds?|editors?)\b/i;
/** Where a separator was lost: "Kim Lee-ParkSmith, Jo". A capital after "Mc" or "Di" starts no name. */
const SEAM = /(?<=\p{L}{2}\p{Ll})(?<!\b(?:Mac|Van|Fitz))(?=\p{Lu})|(?<=\p{Lu}\.)(?=\p{Lu}\p{L}+,)/gu;
const LONGEST_NAMES = 1000;
const PARTICLES = new Set("van von der den de del della di da du la le st bin al el jr sr ii iii phd".split(" "));

function nameWords(text: string): string[] {
  return words(text.replace(/['’]/g, "")).filter((word) => !PARTICLES.has(word) && !isFiller(word));
}

/** "Lee, Kim, Park, Jo" is two names with the surname first, and "Kim Lee, Jo Park" two with the surname last. */
function namesIn(text: string): Name[] {
  return text
    .replace(SEAM, ";")
    .split(SEPARATOR)
    .flatMap((stretch) => {
      const parts = stretch.split(",").filter((part) => nameWords(part).length > 0);
      const names: Name[] = [];
      for (let at = 0; at < parts.length; at++) {
        const own = nameWords(parts[at]);
        const leads = own.length === 1 || nameWords(parts[at].replace(/[-_]/g, "")).length === 1;
        const inverted = at + 1 < parts.length && (leads || (parts.length === 2 && isGiven(parts[1])));
        const last = own.findLastIndex((word) => word.length > 1);
        const others = own.filter((_, place) => place !== last);
        names.push({ surname: own.at(last) as string, given: inverted ? nameWords(parts[++at]) : others });
      }
      return names;
    });
}

function isGiven(text: string): boolean {
  return nameWords(text).filter((word) => word.length > 1).length <= 1;
}

/** Initials, short forms a middle name used alone and one typo all fit. */
function mayBeOne(a: Name, b: Name): boolean {
  if (a.surname !== b.surname && !isTypo(a.surname, b.surname)) return false;
  const fits = (x: string, y: string): boolean =>
    x.startsWith(y) || abbreviates(y, x) || (a.surname === b.surname && isTypo(x, y));
  const leadsTo = ([first]: string[], others: string[]): boolean =>
    first === undefined || others.some((other) => fits(first, other) || fits(other, first));
  return leadsTo(a.given, b.given) || leadsTo(b.given, a.given);
}

/** For each text, a key for each of its people. Texts that are plainly written show who is in those that are not. */
export function peopleIn(texts: string[]): string[][] {
  const parsed = texts.map(namesIn);
  const surnameVotes = new Map<string, number>();
  const vote = (word: string, by: number): void => void surnameVotes.set(word, (surnameVotes.get(word) ?? 0) + by);
  for (const { surname, given } of parsed.flat()) {
    vote(surname, 1);
    // A run of words may be several names, and only its first can be told.
    if (given.length > 0) vote(given[0], -1);
  }
  const isPlain = ({ surname }: Name): boolean => (surnameVotes.get(surname) ?? 0) >= 0;
  const people: Name[] = [];
  const personOf = (name: Name): number => {
    const fitting = people.filter((person) => mayBeOne(person, name));
    const known = fitting.find(({ surname }) => surname === name.surname) ?? fitting[0];
    return known ? people.indexOf(known) : people.push(name) - 1;
  };
  // A surname alone would join all who bear it.
  for (const name of parsed.flat()) if (isPlain(name) && name.given.length > 0) personOf(name);
  const named = parsed.map((names) => names.filter(isPlain).map(personOf));
  return texts.map((text, at) => {
    const own = new Set(nameWords(text.replace(SEAM, " ")));
    const told = new Set(named[at].map((person) => people[person].surname));
    const hidden = [...people.keys()].filter((person) => {
      const { surname, given } = people[person];
      return !told.has(surname) && own.has(surname) && (given.length === 0 || own.has(given[0]) || told.size === 0);
    });
    const found = [...named[at], ...hidden].map(String);
    return found.length > 0 ? found : [text];
  });
}

/** Whether one text has a name as "Lee, Kim" and another as "Kim Lee", as only people's names are written. */
export function turnsAName(texts: string[]): boolean {
  const orders = texts.map((text) =>
    text.length <= LONGEST_NAMES ? words(text).filter((word) => word.length > 1) : [],
  );
  return texts.some((text, at) => {
    const [surname, given] = orders[at];
    const isTurned = (other: string[]): boolean =>
      other.some((word, place) => word === given && other[place + 1] === surname);
    return /^\p{Lu}[\p{L}'’]+, ?\p{Lu}/u.test(text) && !isFiller(given) && orders.some(isTurned);
  });
}

/** How many of a text's people have more than a surname. A role or a note beside them counts a little against it. */
export function fullNamesIn(text: string): number {
  const full = namesIn(text).filter(({ given }) => given.length > 0);
  return new Set(full.map(({ surname }) => surname)).size - Number(/\(|\bby\b|&\w/i.test(text)) / 2;
}
