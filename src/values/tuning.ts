/** The share of a column's values that must read as a type. Below 1, so that a few odd values do not make it text. */
export const TYPED_SHARE = 0.8;

/** The share that is enough when the caller expects the type, as other sites give it. */
export const EXPECTED_SHARE = 0.5;

/** Values read to choose a column's type. More would not move a share of 0.8 by much. */
export const TYPE_SAMPLE = 60;

/** Values that a type looks at before it reads the whole sample. */
export const FIRST_LOOK = 12;

/** No number or date is spelled longer, even with a note. It also bounds the cost of every pattern. */
export const LONGEST_VALUE = 120;

/** Language tags, and spellings of values, whose readings are kept. Each stage meets the same ones again. */
export const TAGS_KEPT = 1000;
export const SPELLINGS_KEPT = 20_000;

/** Whole numbers of one width, this wide and never grouped, are ISBNs, barcodes and phone numbers. */
export const CODE_DIGITS = 9;

/** The share of zero-padded numbers that makes a column codes. One shirt number "00" in a team does not. */
export const PADDED_SHARE = 0.05;

/** Lengths from this many centimetres up are distances, and are given in kilometres. */
export const DISTANCE_CM = 50_000;

/** Significant digits kept after converting from imperial units: 220 lb is 99.79 kg, not 99.7903214. */
export const CONVERTED_DIGITS = 4;

/** Whole numbers this long are identifiers: no count is known to so many digits, and a double cannot hold them. */
export const LONG_INTEGER_DIGITS = 16;

/** Significant digits of seconds as minutes: enough to get the milliseconds back. */
export const MINUTE_DIGITS = 8;

/** The last year in which anybody was born. Fixed, like those below, so that output does not depend on today's date. */
export const PRESENT_YEAR = 2026;

/** Two digits mean a year up to this one, unless a label or the column says otherwise. */
export const LATEST_YEAR = PRESENT_YEAR + 5;

/** From `LATEST_YEAR` up to this one, two digits may as well mean the future as the past. */
export const DOUBTFUL_YEAR = PRESENT_YEAR + 24;

/** The last year in which anything expires or is due. */
export const FUTURE_YEAR = PRESENT_YEAR + 50;
