// The constants of drift detection and healing.

/** Values that a health is taken from, and checked on. More would add time and no certainty. */
export const HEALTH_SAMPLE = 200;
/** The records of one listing page resemble each other, so a page counts as no more independent ones than this. */
export const RECORDS_A_PAGE = 5;
/** The accepted chance that sampling alone raises an alarm on a site. It is shared out among the site's fields. */
export const FALSE_ALARM = 0.005;
/** A share has collapsed when it is at most this part of what it was. New entities move shares, but less. */
export const COLLAPSE = 0.5;
/** Shapes and common values kept for a field: enough for its usual values, few enough to read. */
export const KEPT_ITEMS = 12;
/** Longer values are all "text" in shape, and are not kept as common values. */
export const SHORT_VALUE = 40;
/** The share of records in which the same words must stand before a value to be its label. */
export const LABEL_SHARE = 0.9;
/** Records that the labels beside values are read from when learning. */
export const LABEL_RECORDS = 12;
/** A field that holds this share of its usual kind of value looks like itself. */
export const RESEMBLING = 0.7;
/** Entities seen before that it takes to say whose values a field holds. */
export const KNOWN_ENTITIES = 3;
/** The share of those entities whose values must be equal to be the same column. */
export const SAME_VALUES = 0.7;

/** The most distinct columns, by which a record is recognised in the next run. */
export const KEY_COLUMNS = 12;
/** The share of its own distinctive values that a record must keep to be recognised without its name or address. */
export const KEPT_KEYS = 0.5;

/** Other sites that are asked about a field. */
export const WITNESSES = 4;
/** Below this confidence a field stays empty. */
export const HEAL_CONFIDENCE = 0.5;
/** By how much a column must beat another with different values. Closer than this is a guess. */
export const HEAL_MARGIN = 0.04;
