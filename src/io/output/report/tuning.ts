// The report is read by a person and sent by mail, so every list in it is bounded. The files beside it are whole.

/** A screenful. */
export const FIRST_ROWS = 20;
/** Wider tables are read in a spreadsheet. */
export const MAX_ATTRIBUTES = 120;
/** Columns of the grid, and rules under an attribute. */
export const MAX_SITES_ACROSS = 40;
/** Rows of the ranking, the strays, the warnings and added sections. */
export const MAX_LISTED = 200;
export const CONTESTED_CELLS = 30;
/** So that one badly matched attribute does not fill the list of contested cells. */
export const CONTESTED_PER_ATTRIBUTE = 8;
/** Examples of disagreement under each attribute. */
export const EXAMPLES = 3;
/** Different values shown for a cell, and sites named for a value. */
export const MAX_CLAIMS = 50;
/** Attributes compared across sites, and sites side by side in each. */
export const MAX_COMPARED = 8;
/** Room for a long rule or warning, but not for a page of prose. */
export const MAX_TEXT_CHARS = 400;
/** A value among several in one cell. */
export const SHORT_VALUE_CHARS = 32;
