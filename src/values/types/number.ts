import { compareNumbers } from "../distance.ts";
import { DIGITS } from "../number.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const FRACTION = String.raw`(?:\d+ )?\d/\d\d?|\d* ?[¼½¾⅓⅔⅛]`;
export const AMOUNT = `(?:${FRACTION}|${DIGITS})`;

/** A space between digits groups thousands in "1 299" and parts two numbers in "3 120", so both readings are given. */
const findNumber: Find = (text) => [
  ...Array.from(text.matchAll(/(?<![\p{L}\d]|\p{L}_)(?:(?<=^|[\s(:])[-−])?\d+(?:[.,]\d+)*/gu), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    confidence: 0.5,
  })),
  ...findLongNumber(text),
];

const findLongNumber = anyOf(matching(String.raw`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?`, 0.5), matching(FRACTION, 0.45));

export const number: ValueType = { name: "number", writtenAs: "decimal", find: findNumber, compare: compareNumbers };
