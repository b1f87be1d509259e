// What an XPath predicate can recognise an element by.

import { collapse } from "../../../core/text.ts";
import { hasWords } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { stableClasses } from "../../../html/selectors.ts";
import type { AxisStep, Expression } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  ANY_NODE,
  along,
  attributeIs,
  call,
  classIs,
  element,
  OWN_TEXT,
  relative,
  SELF,
  where,
} from "../../../html/xpath/build.ts";
import { parseDate } from "../../../values/date.ts";
import { HEADINGS, isEmphasis, isStyleClass } from "../markup.ts";

export interface Mark {
  /** The same for the same test. */
  key: string;
  test: Expression;
  /** A name in its attributes, a label in or before it, or something that it holds. */
  kind: "name" | "label" | "content";
  text: string;
  /** Settles ties: below 1. */
  bonus: number;
  /** A label with a colon is one however few records have it. */
  sure?: boolean;
  /** The words beside a number, which name it less well than a label does. */
  unit?: boolean;
}

const NAMING_ATTRIBUTES = ["itemprop", "data-testid", "data-test", "data-label", "data-field", "data-stat"];
/** One number or range, with words on one side of it. */
const COUNTED = /^\D*\d[\d.,:–-]*\D*$/;
const MAX_LABEL = 40;
/** How far into an element its content is searched for a mark. */
const CONTENT_NODES = 12;

/** Labels and content matter only in a crowd of siblings with one tag. */
export function marksOf(page: Page, node: NodeId, crowded: boolean): Mark[] {
  const names = nameMarks(page, node);
  return crowded ? [...names, ...labelMarks(page, node), ...contentMarks(page, node)] : names;
}

export function nameMarks(page: Page, node: NodeId): Mark[] {
  const attributes = NAMING_ATTRIBUTES.flatMap((name): Mark[] => {
    const text = page.attribute(node, name);
    return text ? [{ key: `@${name} ${text}`, test: attributeIs(name, text), kind: "name", text, bonus: 0.03 }] : [];
  });
  const classes = stableClasses(page, node).map(
    (text): Mark => ({
      key: `class ${text}`,
      test: classIs(text),
      kind: "name",
      text,
      bonus: isStyleClass(text) ? 0 : 0.02,
    }),
  );
  return [...attributes, ...classes];
}

function labelMarks(page: Page, node: NodeId): Mark[] {
  const marks: Mark[] = [];
  const add = (text: string, key: string, test: Expression, bonus: number, unit = false): void => {
    if (text && text.length <= MAX_LABEL)
      marks.push({ key, test, kind: "label", text, bonus, sure: isLabel(text), unit });
  };
  const addUnit = (text: string, stem: string): void =>
    add(text, `unit ${stem}`, call("contains", SELF, stem), 0, true);
  const whole = readText(page, node);
  const lead = whole.match(/^[^:：\d]{2,40}[:：](?!\/)/)?.[0] ?? firstText(page, node, whole);
  if (lead) add(lead, `lead ${lead}`, call("starts-with", OWN_TEXT, lead), 0.03);
  // "3 beds", "1 bed", "$12": the words beside a number say what it counts.
  const unit = whole.length <= MAX_LABEL && COUNTED.test(whole) && whole.match(/\p{L}{2,}|[\p{Sc}%]/u)?.[0];
  // "2 days ago" and "1 year ago" are one field.
  if (whole.length <= MAX_LABEL && whole.endsWith(" ago")) addUnit("age", " ago");
  else if (unit && !parseDate(whole)) addUnit(unit, unit.replace(/(?<=...)s$/, ""));
  const before = textBefore(page, node);
  if (before && (isLabel(before.text) || before.term)) {
    const label = where(ANY_NODE, OWN_TEXT, 1, call("contains", SELF, before.text));
    add(before.text, `after ${before.text}`, relative(along("preceding-sibling", label)), 0.02);
  }
  return marks;
}

export function isLabel(text: string): boolean {
  return text.length <= MAX_LABEL && /\p{L}.*[:：]$/u.test(text);
}

/** A word that introduces a value without naming it. */
export function isConnective(text: string): boolean {
  return /^(by|in|on|at|to|of|for|from|and|or)$/i.test(text);
}

/** The first of several texts in an element. */
function firstText(page: Page, node: NodeId, whole: string): string | undefined {
  for (let inner = node + 1; inner < page.end(node); inner++) {
    if (page.tag(inner) === "a" || HEADINGS.has(page.tag(inner))) return undefined;
    if (!page.isText(inner) || !hasWords(page.data(inner))) continue;
    const text = collapse(page.data(inner));
    return text !== whole && whole.length < 3 * MAX_LABEL && whole.startsWith(text) && !/\d/.test(text)
      ? text
      : undefined;
  }
  return undefined;
}

/** The sibling just before a node, passing over white space. */
export function textBefore(page: Page, node: NodeId): { text: string; term: boolean } | undefined {
  const parent = page.parent(node);
  for (let before = node - 1, steps = 0; before > parent && steps < 4; before--, steps++) {
    while (page.parent(before) !== parent) before = page.parent(before);
    if (page.end(before) - before > CONTENT_NODES) return undefined;
    const text = page.tag(before) === "#comment" ? "" : readText(page, before);
    if (text)
      return { text: text.replace(/^[^\p{L}\p{N}]+/u, ""), term: ["dt", "th", "label"].includes(page.tag(before)) };
  }
  return undefined;
}

function contentMarks(page: Page, node: NodeId): Mark[] {
  const marks = new Map<string, Mark>();
  const add = (key: string, step: AxisStep, bonus: number): void => {
    marks.set(key, { key: `holds ${key}`, test: relative(SELF, ANY_DEPTH, step), kind: "content", text: "", bonus });
  };
  for (let inner = node + 1; inner < Math.min(page.end(node), node + CONTENT_NODES); inner++) {
    const tag = page.tag(inner);
    if (HEADINGS.has(tag) || tag === "img" || tag === "time") add(tag, element(tag), 0.01);
    if (page.isElement(inner) && !isEmphasis(page, inner))
      for (const { key, test, bonus } of nameMarks(page, inner)) add(key, where(ANY_ELEMENT, test), bonus);
  }
  return [...marks.values()];
}
