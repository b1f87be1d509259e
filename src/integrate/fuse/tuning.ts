// Large tables

/** The model is estimated from about this many records. They give each of ten sites' accuracies to within a percent. */
export const FITTED_RECORDS = 40_000;

/** However many sites there are, this many records of each are among them. */
export const LEAST_FITTED_A_SITE = 100;

/** Claims in one task: some tenths of a second, and a megabyte or two. */
export const CLAIMS_A_TASK = 40_000;

// Variants

/** Texts whose keys are kept, as categories come again and again. */
export const REMEMBERED_KEYS = 100_000;

/** The commonest values of a cell that the others are checked against as rounded or shortened forms. */
export const COMPARED_VALUES = 8;

/** The same for lists, which sites spell in more ways. */
export const COMPARED_LISTS = 40;

/** The commonest pairs of words that are tried as synonyms. Each costs a pass over the column. */
export const COMPARED_CATEGORIES = 200;

/** Contested cells that show what a column's texts hold. */
export const WORDING_SAMPLE = 200;

/** The share of them that must have a name in both orders, for the column to hold people. */
export const TURNED_NAMES = 0.2;

/** The share of them that must have the same items in two arrangements, for the column to hold lists. */
export const REARRANGED_LISTS = 0.3;

/** Steps in which sites measure, in normal units: inches, feet, pounds, ounces, stone, miles. */
export const IMPERIAL_STEPS = { length: [2.54, 30.48, 1.609344], weight: [0.45359237, 0.028349523, 6.35029318] };

/** Distinct values that must lie on a coarse step before a site is taken to round to it. Fewer may by chance. */
export const STEP_WITNESSES = 5;

/** A converted value is shown only if it is this many times more precise: 41.3 in is 104.9 cm, but 105 cm was meant. */
export const CONVERSION_DOUBT = 5;

/** The share by which a converted value can be off, as it keeps four digits. */
export const CONVERSION_ERROR = 0.0005;

/** Numbers further apart than this share are two values, however round one of them is. */
export const LARGEST_ROUNDING = 0.1;

/** Entities on which two words must stand for each other to be synonyms. */
export const SYNONYM_WITNESSES = 3;

/** The share of the entities with the one on which the other must be said. The rest are the sites' errors. */
export const SYNONYM_SHARE = 0.7;

/** Entities on which an abbreviation must meet its full form to be spelled out everywhere. Its letters are evidence too. */
export const ABBREVIATION_WITNESSES = 2;

/** Other entities that must have a text before a rival one keystroke from it looks mistyped. */
export const TYPO_WITNESSES = 2;

/** The odds against such a rival. Fewer than a good site's vote, as rare spellings such as "Jonn" do exist. */
export const TYPO_ODDS = 20;

// Attributes that rightly differ

/** Entities that several sites must give before their disagreement says anything about the attribute. */
export const PER_SITE_WITNESSES = 5;

/** Sites that agree less often than this are not reporting one fact, however careless they are. */
export const PER_SITE_AGREEMENT = 0.2;

/** A price, a stock or a rating is each site's own if sites agree on it this much less than on other things. */
export const OFFER_AGREEMENT = 0.75;

// Accuracy

/** What is assumed of a site before anything is known, and how many claims that assumption is worth. */
export const ASSUMED_ACCURACY = 0.85;
export const ASSUMED_CLAIMS = 4;

/** The share of lists that a site is assumed to cut short. */
export const ASSUMED_OMISSION = 0.2;

/** The log odds that the worst site adds: its word is never evidence against a value. */
export const LEAST_VOTE = 0.01;

/** A belief of this share of the highest is tied with it. */
export const TIED_BELIEFS = 0.8;

/** The number of wrong values that errors are assumed to spread over, and how many pairs of errors that is worth. */
export const ASSUMED_FALSE_VALUES = 20;
export const ASSUMED_ERROR_PAIRS = 3;

/** Rounds of estimation. It stops sooner once no accuracy moves by `SETTLED`. */
export const MOST_ROUNDS = 10;
export const SETTLED = 0.002;

/** Standard deviations by which a site must do better or worse on one attribute to get an accuracy of its own there. */
export const ATTRIBUTE_DEVIATIONS = 3;

// Copying

/** The share of their contested cells on which two sites are taken to err apart, unseen. Sites that hardly err show no copying. */
export const INDEPENDENT_ERRORS = 0.15;

/** A weaker dependence is chance, and is not worth its cost. */
export const LEAST_DEPENDENCE = 0.05;

/** Rounds under the first suspicion. It is only a start: kept up, it would silence good sites, which agree most. */
export const SUSPECT_ROUNDS = 3;

/** Estimates of dependence. Each sees the errors more clearly than the last. */
export const COPY_ROUNDS = 2;

/** A cell with more claims is left out of the search for copies: it would cost most, and no bloc can swing it. */
export const COMPARED_CLAIMS = 100;

/** Pairs of claims that the search looks at, however many there are. */
export const COMPARED_PAIRS = 1_000_000;

// Change over time

/** Fetches closer than this are one crawl, and say nothing about what came later. */
export const SAME_TIME_MS = 3_600_000;

/** The share of values that is assumed to change between the first fetch and the last. */
export const ASSUMED_CHANGE = 0.05;

/** Over a month, a change is at first thought as likely as the claims allow. */
export const CHANGE_TIME_MS = 30 * 24 * 3_600_000;
