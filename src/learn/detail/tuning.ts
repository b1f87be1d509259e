// The constants of wrapper induction.

/** The share of a column that must begin or end with the same words; under 1, as a few values lack them. */
export const AFFIX_SHARE = 0.9;
/** Fewer distinct values than this share a first word by chance: "New York", "New Jersey". */
export const AFFIX_VALUES = 4;
/** The share of a column's texts that must hold a label; low, as its part may be optional. */
export const INLINE_LABEL_SHARE = 0.2;
/** Longer runs before a colon are sentences. */
export const LABEL_WORDS = 5;
/** The share of a column that must hold a separator equally often. */
export const SEPARATOR_SHARE = 0.7;
/** The share of notes in brackets that must stand alone to be a value of their own, and not a remark on one. */
export const LONE_NOTE_SHARE = 0.2;
/** Texts that are longer on average are prose, and stay whole. */
export const GLUED_LENGTH = 160;
/** Longer texts are sentences, and what they count is seldom the entity's. */
export const PHRASE_LENGTH = 60;
/** A text with more parts is a list or a table, not a few values. */
export const MOST_PIECES = 6;
/** Longer items between commas are clauses. */
export const LIST_ITEM_LENGTH = 30;

/** Flint's s: a text that occurs on this share of the pages may be template. */
export const INVARIANT_SHARE = 1 / 3;
/** A label, id or class on fewer pages than this is more likely a value's than the template's. */
export const RARE_SHARE = 0.04;
/** A landmark may occur twice on this share of its pages, where the first then counts. */
export const TWICE_SHARE = 0.1;
/** Longer template texts are sentences, which get reworded. */
export const LABEL_LENGTH = 60;
/** Nobody means the thirtieth `div`; the widest tables of figures stay under it. */
export const MOST_POSITIONS = 30;

/** Two for each level below a landmark, and real pages nest less than 60 deep. Trying a path costs its length. */
export const MOST_STEPS = 200;

/** How likely each kind of step is to hold on other pages. Only their order and rough ratios matter. */
export const STURDINESS = {
  label: 1,
  id: 0.95,
  invariant: 0.93,
  uniqueClass: 0.92,
  marker: 1,
  row: 0.99,
  /** Offered only where it fits the pages better than counting from the start. */
  fromEnd: 0.98,
  text: 0.97,
  class: 0.96,
  sibling: 0.95,
  position: 0.93,
  /** For any position but the first. */
  later: 0.95,
};

/** Two like siblings may be two facts; three are a run of records. */
export const RUN_LENGTH = 3;
/** Where this share of a place's sibling groups are runs, the shorter ones are too. */
export const RUN_SHARE = 0.3;
/** Few books have two authors, and the field is a list all the same. */
export const LIST_SHARE = 0.05;
/** Texts that are this long on average are running text. */
export const PROSE_LENGTH = 100;
/** An element with more leaves is a block of values, unless it is prose. */
export const VALUE_LEAVES = 12;
/** An element that has the same parts on this share of the pages has a value in each part. */
export const REGULAR_SHARE = 0.7;
/** A candidate that finds this share of its leaves taken has lost to a better one. */
export const TAKEN_SHARE = 0.4;
/** What is left of the score of a path to one item of a list, so that the list is tried first. */
export const ITEM_SHARE = 0.4;
/** A rule that strays from its place on more of its pages is no rule. */
export const WRONG_SHARE = 0.3;
/** Each rival is run on every page. */
export const MOST_RIVALS = 3;
/** How many leaves before a value its label may stand. */
export const LABEL_REACH = 6;
/** Findings that agree on this share of their pages are one; titles get cut short on a few. */
export const SAME_SHARE = 0.85;
export const NAME_LENGTH = 60;

/** A finding that is this likely to be a fact gets a column. Under a half, since a lost fact costs more than a spare column. */
export const LIKELY_FACT = 0.33;
/** Those that are this likely come first. */
export const SURE_FACT = 0.7;

/** Pages that share this much of their structure, beyond the site's frame, have one template. */
export const SAME_TEMPLATE = 0.4;
/** Fewer pages than these do not show what their template is. */
export const TEMPLATE_PAGES = 3;
export const TEMPLATE_SHARE = 0.05;
export const MOST_MARKS = 6;

/** More siblings than this are a list or a table, not a few values that shift. */
export const MOST_SHIFTED = 12;

/** What surrounds a field is the template's, so a few pages tell as much as all. */
export const PAGES_ASKED = 10;

/** Template text beside a number that is no longer than this is its unit. */
export const UNIT_LENGTH = 6;

/** Columns with no more distinct values than this can be equal by chance. */
export const FEW_VALUES = 6;

/** A separator is left on a value where something optional follows it, so on few. */
export const MARK_SHARE = 0.1;

/** An element with more leaves than a long description has is a part of the page. */
export const PROSE_LEAVES = 150;
/** Twice what the widest table that we keep can need. It bounds the work on a page of endless rows. */
export const MOST_FINDINGS = 1600;

/** How many leaves before a label the heading of its section may stand. */
export const SECTION_REACH = 60;

/** Values of a column that the recognisers read, and the share of them that must agree on what it holds. */
export const RECOGNISED_VALUES = 12;
export const RECOGNISED_SHARE = 0.7;

/** A longer text is prose, and a date or an address in it is no field. */
export const RECOGNISED_LENGTH = 140;
