/** Bare numbers are in a unit only if that brings their median within this factor of another site's. */
export const UNIT_FIT = 4;

/** Numbers this close are the same fact on two sites. The readings of one spelling are 60 or 1,000 times apart. */
export const SAME_AMOUNT = 0.1;

/** Another site settles a reading when it agrees on this many entities, and on this share of those compared. */
export const LEAST_WITNESSES = 2;
export const WITNESS_SHARE = 0.6;

/** Values of a column that are read in each of the ways that are open, besides those that other sites have too. */
export const REREAD_VALUES = 500;

/** The probability that a reading is wrong where nothing settles it. */
export const UNSETTLED_RISK = 0.5;
