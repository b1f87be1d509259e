/** The share of rows that the likely sequences must cover: the WADaR paper's figure. */
export const COVERAGE = 0.85;

/** Rows learned from. A fault that shows in none of these is rarer than the errors of the recognisers. */
export const SAMPLE_ROWS = 1500;

/** And their tokens, which bounds the time that wide tables take. */
export const SAMPLE_TOKENS = 120_000;

/** The middle of a longer cell is not analysed. Glued values sit near the ends, and this bounds every pattern's cost. */
export const ANALYSED_CHARS = 600;

/** Fields in a schema. The search for their order grows with the cube of this. */
export const MOST_FIELDS = 100;

/** Instructions in a user's compiled pattern. RE2's time is linear in the text, but also in this. */
export const LARGEST_PATTERN = 5000;

/** Rows handed to a thread at a time. Smaller tables are done in place: a thread takes a second to load the lexicon. */
export const BATCH_ROWS = 2500;

// Annotation

/** A user's own examples and pattern say more about a field than any recogniser of its type. */
export const OWN_CONFIDENCE = 0.95;

/** For a word that is only spelled like an example, as "PF" is like "SG". */
export const LOOKALIKE_CONFIDENCE = 0.3;

/** What is left of a confidence when the value spans cells, or has no space between it and its neighbour. */
export const BROKEN_FACTOR = 0.85;

/** Weaker findings only break ties, and stay out of the Markov chain. */
export const SURE = 0.4;

/** The share of a column's cells that must have words run together ("LeedsPrice") before recognisers see them parted. */
export const GLUED_SHARE = 0.4;

/** What is left of a confidence when the value runs on over such a place. */
export const SEAM_FACTOR = 0.6;

/** The words of a cell in one letter case, up to which its capitals are guessed back. */
export const CASELESS_WORDS = 40;

// The template

/** The share of a column's cells that a word or a separator must be in. Lower, and "Engineer" would leave job titles. */
export const CONSTANT_SHARE = 0.75;

/** The same for a phrase that ends in a colon, stands apart at one end of the cell, or stands beside an annotation. */
export const RECURRING_SHARE = 0.15;

/** The longest label, such as "Date of first registration (EU):". */
export const LABEL_TOKENS = 7;

/** Tokens of a unit between a number and the word that names it, as "m" and "²" in "90 m² area". */
export const UNIT_TOKENS = 2;

// Segmentation. Scores are log odds; what matters is how they compare.

export const SCORE = {
  /** Times the confidence. A sure annotation outweighs two ugly boundaries. */
  annotation: 6,
  /** Times the confidence, for each item of a list. */
  item: 1.5,
  /** Times the confidence, for a value that is the annotation and no more. */
  exact: 1,
  /** A label or header that names the field weighs as much as a middling annotation. */
  named: 3,
  /** What the weaker of the two adds, where a value has both. */
  namedTwice: 0.7,
  /** For a value that no recogniser knows, by how freely its type is spelled. */
  unrecognised: { text: 1.5, name: 0.8, closed: -2.5 },
  /** The part of that which a header has, for a field with a recogniser. */
  headerShare: 0.6,
  /** Leaving a phrase out of every value: one word, and many. */
  strayPhrase: [-2, -3],
  /** And each of its words, where few rows have stray words. */
  rareStray: -1,
  /** A boundary at a separator that the template does not have, at a plain space, and inside a word. */
  atSeparator: -0.7,
  atSpace: -2,
  inWord: -3.5,
  /** What is left of those two beside a sure finding. */
  besideFinding: 0.4,
  /** Running on over a cell's edge, a separator of the template, a label, and a constant word. */
  overEdge: -4.5,
  overSeparator: -3.2,
  overLabel: -4,
  overConstant: -0.6,
  /** Free text running on over a comma of the template: a little more than the boundary there costs. */
  overComma: -1.2,
  /** Free text after a label that names something else. Small, since the label may be in another language. */
  otherLabel: -2,
  /** Of two fields that fit a value equally, the earlier in the schema gets it. */
  earlier: 0.1,
  /** Reading a row in another order than the usual one. */
  otherOrder: -2,
  /** Finite, so that sums of it can still be compared. */
  impossible: -1000,
} as const;

/** The weight of what the table itself teaches. Below 1, since its features are far from independent. */
export const PROFILE_WEIGHT = 0.6;

/** No one learned feature counts for more, so a rare but sure annotation survives. */
export const PROFILE_LIMIT = 4;

/** What is left of the scores for ugly boundaries once the table has shown where its own are. */
export const BOUNDARY_SHARE = 0.4;

/** Occurrences of one value that are counted. More would let a frequent mistake confirm itself. */
export const REPEATS = 3;

/** The share of rows with stray words in a cell from which such words are expected there. */
export const STRAY_SHARE = 0.4;

/** A cell with this many small words holds sentences, and its commas part no values. */
export const PROSE_WORDS = 10;

/** Passes of learning from the segmentation. It settles in two or three. */
export const PROFILE_PASSES = 4;

/** Rounds of analysis and induction, each from the values of the one before. */
export const MOST_ROUNDS = 4;

/** Sequences taken from the chain, and partial ones that Viterbi keeps for each state. */
export const MOST_SEQUENCES = 12;

/** Orders of the fields in one table, and the share of rows that a further one must explain clearly better. */
export const MOST_ORDERS = 4;
export const ORDER_SHARE = 0.04;

/** Tokens times fields that one trial of an order may cost. */
export const ORDER_BUDGET = 40_000;

/** Orders tried in one go. A schema of sixteen fields or fewer has no more. */
export const MOST_TRIALS = 400;

/** The least rows of a layout, and their least share. */
export const LAYOUT_ROWS = 4;
export const LAYOUT_SHARE = 0.08;

/** The share of a layout's rows that may have another's sign, and of all rows that must have some sign. */
export const LAYOUT_OVERLAP = 0.05;
export const LAYOUTS_SHARE = 0.55;
export const MOST_LAYOUTS = 6;

/** The share of rows with a value out of place, up to which a column is still one field's own. */
export const MISPLACED_SHARE = { named: 0.2, unnamed: 0.02 } as const;

/** The share of a field's numbers that must have a qualifier, such as "per person", for it to be the template's. */
export const UNIFORM_SHARE = 0.98;

// Induction

/** Cuts in an expression. More would be a list of exceptions. */
export const MOST_CUTS = 6;

/** The share of rows that a further cut must put right. Below it, the cut would learn the recognisers' mistakes. */
export const LEAST_GAIN = 0.002;

/** Values are listed only where no pattern comes this close, as a share of the rows. */
export const VALUES_MARGIN = 0.02;

/** The most values in such a list. */
export const MOST_VALUES = 1000;

/** Candidates are first tried on this many rows, and the best on all. */
export const TRIAL_ROWS = 90;
export const FINALISTS = 14;

/** Characters that a Unicode property is spelled out as in a trial. A longer list, as of Chinese, saves nothing. */
export const MOST_SPELLED = 200;

/** The commonest contexts tried on each side of a value. */
export const CONTEXTS = 22;

/** Values with more shapes, or a longer pattern for them, are described by their characters instead. */
export const MOST_SHAPES = 8;
export const LONGEST_SHAPE = 180;

// The error estimate

/** Rows whose cells are weighed one by one. The mean of so many is within about two points of the table's. */
export const JUDGED_ROWS = 500;

/** The segmentation's scores are surer than they should be, by about this factor. */
export const DOUBT_SCALE = 2;

/** The estimate from which a field is worth a warning. */
export const DOUBTFUL_RATE = 0.2;

// The proposal

/** Rows that a schema is proposed from. Every recogniser reads each of them. */
export const PROPOSAL_ROWS = 200;

/** A proposal parts no value that a recogniser is this sure of. A price that lacks the space before it has 0.76. */
export const UNBROKEN_CONFIDENCE = 0.76;

/** The share of a place's values that must start or end with a number or code for it to be a field of its own. */
export const EDGE_SHARE = 0.9;
