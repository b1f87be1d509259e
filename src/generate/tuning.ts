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

/** The small web that `--serve` makes. */
export const WEB = {
  /** Shares of the sites. Those that are not indexed can be found only through links. */
  withSitemap: 0.5,
  withSessions: 0.15,
  indexed: 0.9,
  /** Links from every footer to other sites' home pages. */
  partners: 3,
  /** The share of entity pages that try to cite the same entity on another site. */
  citing: 0.1,
  /** In each of two sections, so that most of a site is not what a crawler wants. */
  articlesPerEntity: 2,
  perPage: 20,
  results: 10,
  faults: 0.02,
  slowMs: 500,
};

/** Values of a site's attribute whose spellings are remembered, so that equal ones are one text. */
export const SHARED_SPELLINGS = 10_000;
