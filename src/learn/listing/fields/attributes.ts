// The values of a record that are not in its text: addresses, and what icons and stars say in attributes or classes.
import { count, share } from "../../../core/collections.ts";
import { collapse } from "../../../core/text.ts";
import { readText } from "../../../html/reading.ts";
import { attribute } from "../../../html/xpath/build.ts";
import { mayBeSymbol, readSymbols } from "../../symbols.ts";
import type { Spot } from "./groups.ts";
import type { RecordPlace, Trail } from "./place.ts";

const IMAGE_SOURCES = ["data-src", "data-original", "data-lazy-src", "src"];
const TELLING_ATTRIBUTES = ["content", "datetime", "aria-label", "title", "alt"];
const CUT_SHORT = /\s*(?:\.\.\.|…)$/;

function valuesOf(spots: Spot[], name: string): string[] {
  return spots.map(({ page, node }) => collapse(page.attribute(node, name) ?? ""));
}

/** `silent` elements have no text, so what they say is in their attributes. `rows` is the number of all records. */
export function attributePlaces(spots: Spot[], trail: Trail, silent: boolean, rows: number): RecordPlace[] {
  const varies = (name: string): boolean => new Set(valuesOf(spots, name).filter(Boolean)).size > 1;
  // A tick says something by being there in some records only.
  const tells = (name: string): boolean =>
    varies(name) || (spots.length < rows && valuesOf(spots, name).every(Boolean));
  const place = (kind: RecordPlace["kind"], name: string): RecordPlace => ({
    ...trail,
    kind,
    tail: [attribute(name)],
    steps: kind === "attribute" ? [] : [{ url: true }],
  });
  const tag = spots[0].page.tag(spots[0].node);
  const told = silent ? (TELLING_ATTRIBUTES.find(varies) ?? TELLING_ATTRIBUTES.find(tells)) : undefined;
  return [
    ...(tag === "a" && varies("href") ? [place("link", "href")] : []),
    ...(tag === "img" ? IMAGE_SOURCES.filter(varies).map((name) => place("image", name)) : []),
    ...(told && varies(told) ? [] : silent ? symbolPlaces(spots, trail) : []),
    ...(told ? [place("attribute", told)] : []),
  ];
}

/** Stars, ticks and crosses that only a class spells out. */
export function symbolPlaces(spots: Spot[], trail: Trail): RecordPlace[] {
  const classes = valuesOf(spots, "class");
  const reading = !trail.list && classes.some(mayBeSymbol) ? readSymbols(classes) : undefined;
  if (!reading) return [];
  const labels = reading.label ? [...trail.labels, { text: reading.label, distance: 1 }] : trail.labels;
  return [{ ...trail, labels, kind: "symbol", tail: [attribute("class")], steps: reading.steps }];
}

/** Whether the elements show their texts cut short, and have them whole in `title`. */
export function isWholeInTitle(spots: Spot[]): boolean {
  const titles = valuesOf(spots, "title");
  if (share(titles, Boolean) < 1) return false;
  const texts = spots.map(({ page, node }) => readText(page, node));
  const begins = texts.every((text, at) => titles[at].startsWith(text.replace(CUT_SHORT, "")));
  return begins && count(texts.entries(), ([at, text]) => CUT_SHORT.test(text) && text !== titles[at]) > 0;
}
