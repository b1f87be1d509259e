// What fusion estimates. It is plain JSON, by the names of sites and attributes, so that it can be stored.

/** By the key of a spelling. */
export interface Vocabulary {
  /** The one spelling in which a category is shown. */
  shown: [key: string, text: string][];
  /** The keys of wider categories, which sites without this word say in its place: "Guard" for "Point Guard". */
  wider: [key: string, others: string[]][];
}

/** What a column's claims show of how its texts are to be compared. */
export interface ColumnWording extends Vocabulary {
  /** Whether a text is one value, or holds several items or people. */
  holds: "value" | "items" | "people";
}

/** What is estimated of one attribute. */
export interface Reliability {
  /** By site: the share of its claims that say nothing false. */
  accuracy: number[];
  /** By site: the share of those that leave out some of a list. */
  omission: number[];
  /** Errors fall on this many values. The fewer, the less it means that two sites agree. */
  falseValues: number;
  /** The share of values that change between the first fetch and the last. */
  change: number;
  /** How many votes are worth one, because some cells mislead many sites at once. 1 where sites err on their own. */
  dispersion: number;
}

/** What is learned of an attribute from its own claims. */
export interface Estimate {
  perSite: boolean;
  wording: ColumnWording;
}

export interface FusionModel {
  /** Whatever is by site is in this order. */
  sites: string[];
  accuracy: (number | null)[];
  dependence: [first: number, second: number, rate: number][];
  attributes: (Estimate & { name: string; reliability: Reliability })[];
}
