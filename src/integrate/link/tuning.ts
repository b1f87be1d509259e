// Large tables

/** Match weights are estimated from about this many candidates. The rarest levels that matter are seen dozens of times. */
export const FITTED_PAIRS = 200_000;

/** However many sites there are, this many candidates of any two are among them. They give the overlap to 2%. */
export const LEAST_FITTED_A_MEETING = 2000;

/** Pairs in one task: some tenths of a second where they are of texts, and a megabyte or two. */
export const PAIRS_A_TASK = 25_000;

/** Records that search for candidates in one task. */
export const SEARCHES_A_TASK = 10_000;

/** Pairs that are scored between two reports of progress. */
export const PAIRS_BETWEEN_CHECKS = 100_000;

/** Decisions between two reports of progress. */
export const STEPS_BETWEEN_CHECKS = 10_000;

// Comparisons

/** Attributes compared. More of them mostly repeat what these say, and each costs time in every pair. */
export const MOST_COMPARISONS = 24;

/** Attributes from which they are chosen. The widest and most useful come first. */
export const CONSIDERED_ATTRIBUTES = 80;

/** Characters of a value that are compared. Long texts that start alike go on alike. */
export const COMPARED_CHARACTERS = 300;

/** In a longer text than this no single mark decides whether it is the same. */
export const SHORT_TEXT = 100;

/** Texts with fewer trigrams in common than this are not aligned, unless one may be an acronym. Most pairs are such. */
export const WORTH_ALIGNING = 0.2;

/** Texts of up to this many words are also aligned word by word, which finds typos and abbreviations. */
export const ALIGNED_WORDS = 12;

/** Texts that each have a word which the other lacks are at most this similar: "Black" for "Red" is another thing. */
export const REPLACED = 0.85;

/** Texts of which one only adds words, or spells them otherwise, are at least this similar. */
export const ADDED = 0.5;

/** Words at the start of a description that still name the thing. Later ones list what it fits or comes with. */
export const OPENING_WORDS = 6;

/** The share of a site's values that no other of its records has, from which a column tells records apart. */
export const DISTINCT_SHARE = 0.7;

/** The share of rows that count up by one, from which a column numbers the rows and says nothing about things. */
export const COUNTER_SHARE = 0.9;

/** Pairs of a column's values whose levels are remembered: enough for its categories, and for a block's spellings. */
export const REMEMBERED_LEVELS = 1 << 14;

/** The commonest values of a comparison, whose frequencies are stored with the model. */
export const STORED_TERMS = 100;

// Blocking

/** Words of a record that become keys in an index that outlives the run. */
export const INDEXED_WORDS = 10;

/** Records that a search looks at for each candidate that it wants. It is what keeps the cost linear. */
export const SEARCH_BUDGET = 20;

/** Records that a search looks at under one key, when more have it: those nearest in sorted order. */
export const SEARCH_WINDOW = 60;

/** Records of other sites that each record is compared with. */
export const CANDIDATES = 10;

/** A candidate must share this much of what the best one shares. Behind a clear best, the rest only cost time. */
export const CANDIDATE_SHARE = 0.4;

/** Records of its own site that each record is compared with, as possible duplicates and as known non-matches. */
export const SITE_CANDIDATES = 2;

/** From this many records, an entity's candidates may all have been its own records. */
export const LARGE_GROUP = CANDIDATES / 2 + 1;

/** Further searches from such entities. */
export const REGROUP_ROUNDS = 4;

// Weights

/** Steps of similarity between nothing in common and almost equal. Equal is one step more. */
export const LEVELS = 24;

/** Random pairs that show how similar unrelated records are. */
export const RANDOM_PAIRS = 1000;

/** Kinds of relatives that are modelled. One blurs households with namesakes; more than two did no better. */
export const KINDS = 2;

/** How much commoner relatives are taken to be across sites than within them. Above 1, so that doubt means no link. */
export const CAUTION = 1.3;

/** Pairs of relatives that are assumed where none has been seen. */
export const ASSUMED_RELATIVES = 0.1;

/** A candidate is an example of non-matches only if this many times its odds would still not link it. */
export const NON_MATCH_MARGIN = 100;

/** Rounds of estimation. It stops sooner once the probabilities move by less than `SETTLED` of their sum. */
export const MOST_ROUNDS = 15;
export const SETTLED = 0.002;

/** What is assumed of matches before any is seen: the shares with equal values, and with nothing in common. */
export const ASSUMED_EQUAL = 0.5;
export const ASSUMED_UNLIKE = { distinct: 0.01, other: 0.08 };

/** The comparisons on which matches are assumed to agree closely. Behind them come blurbs and notes, which differ. */
export const LEADING_COMPARISONS = 4;

/** How many matches that assumption is worth. It steadies sites that share only a handful. */
export const ASSUMED_PAIRS = 8;

/** The share of the smaller site that is first assumed to be in the larger. Low, as links must earn their place. */
export const ASSUMED_OVERLAP = 0.1;

/** The overlap is never taken to be higher, or the last unmatched records would be paired off for nothing. */
export const HIGHEST_OVERLAP = 0.96;

/** The pairs of sites whose overlaps are stored one by one: all those of 24 sites. */
export const STORED_OVERLAPS = 276;

/** Passes of belief propagation in a round of estimation, which starts from the last, and in scoring, which does not. */
export const PASSES = { estimating: 4, scoring: 12 };

/** Pairs with one value that show what else such pairs agree on, and the rows of a site among which they are sought. */
export const DEPENDENCE_SAMPLE = 200;
export const DEPENDENCE_ROWS = 10_000;

/** One comparison depends on another if this share of the non-matches that agree on the other agree on it. */
export const DEPENDENT_SHARE = 0.5;

/** A stored model is fitted anew for this many times the records that it has seen. */
export const OUTGROWN = 3;

// Siblings

/** Seeming matches from which the rates of errors and differences are counted. */
export const SIBLING_SAMPLE = 3000;

/** Names with more words than this between them that the other lacks are worded differently. */
export const REPLACED_WORDS = 3;

/** Pairs of one site that must differ in a column alone, for it to tell variants apart whatever it is called. */
export const VARIANT_PAIRS = 2;

/** A column tells variants apart only if fewer of the seeming matches than this differ in it. */
export const VARIANT_SHARE = 0.4;

/** Words with this share of their letters in common may be spellings of one: "Mohammed" and "Muhammad". */
export const RESPELLED = 0.7;

// Decisions

/** A pair is a seeming match when it is more likely than not. */
export const LIKELY = 0.5;

/** A link needs more than that: a false one loses a row, and a missed one is listed for review. */
export const ACCEPTED = 0.55;

/** The calibration is fitted to pairs whose rivals and siblings leave them this share, as it does not allow for those. */
export const UNRIVALLED = 0.8;

/** A pair that stays apart is a doubt from this probability. */
export const DOUBTFUL = 0.25;

/** A rejected pair is kept for review from this probability. */
export const NEAR_MISS = 0.05;

/** The most that sharing no site adds to two large groups' odds. Sites of two countries each stock their own things. */
export const MOST_COMPLEMENT = 10;

/** Records of each of two entities that are compared before the entities merge. */
export const WITNESSES = 3;

/** The share of two sites' links that must agree on a code for it to be an identifier that both use. */
export const SHARED_CODE_SHARE = 0.6;

/** A code may be mistyped if its format is this rare beside the commonest. A second format in use is commoner. */
export const ODD_FORMAT = 0.2;

/** Equal distinct values that make a differing code a mistake. Editions share a title, a blurb and little else. */
export const OUTVOTING_VALUES = 5;

/** Two records of a site are duplicates when their agreement is this many times rarer than one in the site. */
export const DUPLICATE_ODDS = 20;

/** The first fields of words that are taken to name a record, whatever their labels: a title, an author, a series. */
export const NAMING_FIELDS = 3;

/** The share of their compared fields on which duplicates may differ, such as an address or a counter of visits. */
export const DUPLICATE_CONFLICTS = 0.25;

/** The share of a site's ISBNs or the like that are different, from which they say which thing a record is. */
export const KEY_SHARE = 0.5;

/** Pages with so many equal fields may be one page saved on two days, and this share of their fields may have changed. */
export const RECAPTURE = { agreeing: 12, conflicts: 0.4 };
