// The Flint paper's own settings (section 6.1).

/** T: the matching threshold that every mapping starts with. */
export const PAPER_THRESHOLD = 0.5;

/** σ: fewer aligned records than this say nothing about two fields. */
export const MIN_OVERLAP = 5;

/** h: about how many sites must object before a mapping's threshold separates two fields. */
export const SPLIT_VOTES = 3;

// What the paper leaves open.

/** Sites that a singleton mapping may outlive. Only sites that align with its own are counted. */
export const SINGLETON_LIFE = 10;

/** Fields whose typical sizes differ by more than this factor are never compared. Wide enough for sampling noise. */
export const SIZE_RATIO = 4;

/** Members of a mapping that a field is scored against. All of them would make matching quadratic in the sites. */
export const JUDGES = 6;

// Alignment.

/** Up to this many sites, each is compared with every other. */
export const ALL_PAIRS_SITES = 24;

/** Beyond that, each is compared with this many of those that it overlaps most. */
export const NEIGHBOURS = 4;

/** And with this many of the widest sites, so that sites without overlap still meet. */
export const HUBS = 1;

/** Of the sites that hold one key, each counts its overlap with this many, which keeps the count linear. */
export const OVERLAP_WINDOW = 12;

/** Aligned records compared for two sites. The standard error of a share is then at most 0.05. */
export const ALIGNED_SAMPLE = 100;

/** The rows of a large site among which they are first sought. That finds enough where it shares one row in thirty. */
export const SEARCHED_ROWS = 3000;

/** Pairs of sites whose aligned rows are kept for reuse: a few megabytes. */
export const KEPT_ALIGNMENTS = 1000;

/** Texts longer than this are descriptions, not names. */
export const PROSE_LENGTH = 120;

/** The share of distinct values from which a field can identify records. */
export const NEAR_UNIQUE = 0.7;

/** A shared text is 1 vote that two records align. A date or number is less, as non-matches share birthdays. */
export const VOTES = { number: 0.4, likely: 0.75, sure: 1.1 };

/** Sites that share this many records by the first alignment gain nothing from linking before they are matched. */
export const AMPLE_OVERLAP = 15;

// Comparing fields.

/** Values that describe a field's distribution. */
export const SHAPE_SAMPLE = 150;

/** Characters of a text that are compared. Texts that agree this far agree. */
export const TEXT_PREFIX = 64;

/** Two text fields that have nothing in common on this many records are not compared further. */
export const PROBE_ROWS = 6;

/** Wrongly paired records that show what chance would give. */
export const CHANCE_ROWS = { least: 16, most: 60 };

/** Repeated texts longer than this are boilerplate, not the names of categories. */
export const CATEGORY_LENGTH = 50;

/** The default matcher joins fields from this probability. */
export const MATCH_THRESHOLD = 0.5;

/** Partners kept for a field in another site. It bounds memory where tables have thousands of like columns. */
export const PARTNERS = 24;

/** From this many telling records, the values decide and distributions are not looked at. */
export const AMPLE_EVIDENCE = 10;

/** Two fields are scored if their values, their labels or concepts, or their distributions are this alike. */
export const WORTH_SCORING = { values: 0.15, meaning: 0.25, distribution: 0.3 };

/** A field whose best match in its attribute is less probable than this is a doubt. */
export const SURE_MATCH = 0.7;

/** Two fields of one site are one thing said twice if they agree this well as wholes, or one is part of the other. */
export const TWIN_AGREEMENT = { whole: 0.85, part: 0.6 };

/** Records on which two fields of one site are compared. */
export const TWIN_SAMPLE = 50;

/** When two groups of fields merge, the share of the smaller that may have to give way to the other. */
export const CONFLICT_SHARE = 0.1;

// Names.

/** About how many sites must bear out a label before it names a column. Half a site is a class name. */
export const NAME_SUPPORT = 0.5;

/** PostgreSQL cuts names at 63 bytes, and a suffix may follow. */
export const NAME_LENGTH = 54;

// Refinement.

/** A rival must beat the rule by this much, so that noise does not replace a sound rule. */
export const REFINE_MARGIN = 0.02;

/** What filling every record adds to a rule's score: enough to decide between two that are about as right. */
export const COVERAGE_WEIGHT = 0.05;

/** Each round judges rules by values that the last one improved. */
export const REFINE_ROUNDS = 3;

/** Values of each field that are asked how the site spells dates and numbers. */
export const CONVENTION_VALUES = 8;
