/** The right answers are held in memory, which these keep to a few gigabytes. */
export const LIMITS = { sites: 20_000, records: 1_000_000, attributes: 200, pageBytes: 10_000_000, editions: 100 };

/** Wrong sites choose among this many values for a cell, so that they sometimes agree by chance, as real ones do. */
export const FALSE_VALUES = 10;

/** A wrong number is off by a share in this range: too much for rounding, too little to be absurd. */
export const FALSE_OFFSET = [0.05, 0.3] as const;

/** The share of cells that a copier takes from its source. The rest is its own work, which hides the copying. */
export const COPIED = 0.9;

/** From one edition to the next: the share of entities replaced, and of numbers changed. */
export const TURNOVER = 0.2;
export const CHANGED = 0.1;

/** The share of a site's pages with a remark, an extra row that shifts the rows below it. */
export const REMARKS = 0.25;
