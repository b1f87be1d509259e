// An optional sibling shifts the positions of those after it. These paths find them all the same.
import { count, range, share, sum, tally } from "../../../core/collections.ts";
import { firstLeaf, leafCount, type Outline } from "../../../html/outline.ts";
import type { NodeId } from "../../../html/page.ts";
import type { Expression } from "../../../html/xpath/ast.ts";
import { call, equals, infix, OWN_TEXT, printXPath, SELF } from "../../../html/xpath/build.ts";
import { MOST_SHIFTED, STURDINESS } from "../tuning.ts";
import type { Place } from "./place.ts";

interface Sibling {
  node: NodeId;
  text: string;
}

/** Coarsely what a text looks like: how it begins and ends, and whether it has digits. */
export function lookOf(text: string): string {
  return text.length < 40 && /\d/.test(text) ? `${kindOf(text[0])}9${kindOf(text[text.length - 1])}` : "a";
}

function kindOf(character: string): string {
  return character >= "0" && character <= "9" ? "9" : /\p{L}/u.test(character) ? "a" : "$";
}

/** Places for the siblings that `family` reaches: by a unit or sign that one has, or counted from the end. */
export function realign(family: Place, outlines: Outline[]): Place[] {
  const sizes = new Set(family.all.map((row) => row.length).filter(Boolean));
  const width = Math.max(...sizes);
  if (sizes.size < 2 || width > MOST_SHIFTED) return [];
  const rows = outlines.map((outline, at): Sibling[] =>
    (family.all[at] ?? []).map((node) => ({
      node,
      text: leafCount(outline, node) === 1 ? (firstLeaf(outline, node)?.text ?? "") : "",
    })),
  );
  if (share(rows.flat(), ({ text }) => text) < 0.7) return [];
  const column = (position: number): (Sibling | undefined)[] => rows.map((row) => row.at(position));
  const [forwards, backwards] = [(at: number) => at, (at: number) => -1 - at].map((position) =>
    sum(range(width).map((at) => misfits(column(position(at))))),
  );
  if (forwards === 0) return [];
  const place = (predicate: Expression, siblings: (Sibling | undefined)[], sturdiness: number): Place => {
    const member = family.member(printXPath(predicate), sturdiness, predicate);
    for (const [at, sibling] of siblings.entries()) if (sibling) member.reach(at, sibling.node);
    return member;
  };
  const marked = markers(rows).map((marker) =>
    place(
      call("contains", SELF, marker),
      rows.map((row) => row.find(({ text }) => text.includes(marker))),
      STURDINESS.marker,
    ),
  );
  const shaped = shapes(rows).map((shape) =>
    place(
      equals(call("translate", OWN_TEXT, "012345678", "999999999"), shape),
      rows.map((row) => row.find(({ text }) => shapeOf(text) === shape)),
      STURDINESS.fromEnd,
    ),
  );
  if (backwards > forwards / 2) return [...marked, ...shaped];
  const fromEnd = range(width).map((at) =>
    place(at === 0 ? call("last") : infix("-", call("last"), at), column(-1 - at), STURDINESS.fromEnd),
  );
  return [...marked, ...shaped, ...fromEnd];
}

/** How many of the texts do not look like most, or are one phrase among texts that otherwise never repeat. */
export function misfits(siblings: (Pick<Sibling, "text"> | undefined)[]): number {
  const texts = siblings.filter((sibling) => sibling !== undefined).map(({ text }) => text);
  const times = tally(texts);
  const phrase = Math.max(0, ...times.values());
  const intruders = phrase >= 3 && times.size > Math.max(texts.length - phrase, phrase) ? phrase : 0;
  return Math.max(intruders, texts.length - Math.max(0, ...tally(texts.map(lookOf)).values()));
}

/** Words and signs that go with a number, and that one sibling at most has: "pages", "kg", "€". */
function markers(rows: Sibling[][]): string[] {
  const tokens = (text: string): string[] =>
    /\d/.test(text) ? (text.match(/(?<=\d ?)\p{L}{2,}|[\p{Sc}%]/gu) ?? []) : [];
  const pagesWith = tally(rows.flatMap((row) => [...new Set(row.flatMap(({ text }) => tokens(text)))]));
  return [...pagesWith]
    .filter(
      ([token, pages]) =>
        pages >= Math.max(2, rows.length / 5) &&
        rows.every((row) => count(row, ({ text }) => text.includes(token)) <= 1),
    )
    .map(([token]) => token);
}

const shapeOf = (text: string): string => text.replace(/\d/g, "9");

/** Patterns of digits that one sibling at most has, and nothing much like it does: a date, a postcode, an ISBN. */
function shapes(rows: Sibling[][]): string[] {
  const texts = rows.flatMap((row) => row.map(({ text }) => shapeOf(text))).filter((shape) => /9/.test(shape));
  const kinds = tally(texts.map((shape) => shape.replace(/9+/g, "9")));
  return [...tally(texts)]
    .filter(([shape, times]) => times >= Math.max(2, rows.length / 5) && times === kinds.get(shape.replace(/9+/g, "9")))
    .map(([shape]) => shape)
    .filter((shape) => rows.every((row) => count(row, ({ text }) => shapeOf(text) === shape) <= 1));
}
