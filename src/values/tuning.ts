/** The share of a column's values that must read as a type. Below 1, so that a few odd values do not make it text. */
export const TYPED_SHARE = 0.8;

/** The share that is enough when the caller expects the type, as other sites give it. */
export const EXPECTED_SHARE = 0.5;

/** Values read to choose a column's type. More would not move a share of 0.8 by much. */
export const TYPE_SAMPLE = 60;

/** No number or date is spelled longer, even with a note. It also bounds the cost of every pattern. */
export const LONGEST_VALUE = 120;

/** Whole numbers of one width, this wide and never grouped, are ISBNs, barcodes and phone numbers. */
export const CODE_DIGITS = 9;

/** The share of zero-padded numbers that makes a column codes. One shirt number "00" in a team does not. */
export const PADDED_SHARE = 0.05;

/** Lengths from this many centimetres up are distances, and are given in kilometres. */
export const DISTANCE_CM = 50_000;

/** Significant digits kept after converting from imperial units: 220 lb is 99.79 kg, not 99.7903214. */
export const CONVERTED_DIGITS = 4;

/** Two-digit years below this are in the 2000s. Fixed, so that output does not depend on today's date. */
export const CENTURY_PIVOT = 40;
