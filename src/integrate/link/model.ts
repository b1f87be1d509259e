// What linkage learns, as plain JSON: `linkage.json`. Sites and attributes go by name.
import type { ColumnType } from "../../values/types.ts";

export interface LinkageModel {
  version: 1;
  sites: { name: string; records: number }[];
  /** Those that are compared, whether or not the table shows them. */
  attributes: ComparedAttribute[];
  comparisons: ComparisonSettings[];
  /** Absent if no records of two sites were worth comparing. */
  parameters?: LinkParameters;
}

export interface ComparedAttribute {
  name: string;
  type: ColumnType;
  unit?: string;
  list: boolean;
  members: { site: string; field: string }[];
}

/**
 * An identifier, such as an ISBN, means the same everywhere; a code may be a site's own. A variant is a size or a
 * colour.
 */
export const COMPARISON_ROLES = ["identifier", "code", "name", "variant", "detail"] as const;

/** One thing on which records are compared: an attribute, the codes inside one, or the text of a link. */
export interface ComparisonSettings {
  name: string;
  type: ColumnType;
  role: (typeof COMPARISON_ROLES)[number];
  /** Whether it tells most of a site's records apart, as a name or a code does. */
  distinct: boolean;
  /** The comparisons from whose texts it takes the codes. */
  derivedFrom?: string[];
  frequencies: TermFrequencies;
}

/** Each is the probability that some other thing has a value too. */
export interface TermFrequencies {
  /** The share of pairs within sites that have one value. */
  repeats: number;
  /** Of a value about which nothing is known. */
  usual: number;
  /** The commonest values, by their keys. */
  common: [key: string, chance: number][];
  /** The most for any other value. */
  ceiling: number;
}

export interface LinkParameters {
  weights: MatchWeights;
  overlaps: Overlaps;
  siblings: SiblingStatistics;
  sharedCodes: SharedCode[];
}

/** By comparison and level, the probability of that level for each kind of pair: Fellegi and Sunter's m and u. */
export interface MatchWeights {
  match: number[][];
  nonMatch: number[][];
  /** Each kind of relatives, with its share of all non-matches. */
  relatives: { levels: number[][]; share: number }[];
  dependencies: Dependency[];
}

/** Of the non-matches that agree on the comparison `on`, a `share` agree on `comparison` too. */
export interface Dependency {
  comparison: number;
  on: number;
  share: number;
}

/** How many things two sites have in common. */
export interface Overlaps {
  largest: [site: string, other: string, matches: number][];
  /** For any other two sites, as a share of the smaller. */
  usual: number;
}

/** The ways in which two alike records may be two things, the surest first. */
export const DIFFERENCES = [
  "generation",
  "number",
  "variant",
  "edition",
  "replaced",
  "lookalike",
  "unlike",
  "reworded",
  "added",
] as const;

export type Difference = (typeof DIFFERENCES)[number];

/** What the seeming matches show of the data. */
export interface SiblingStatistics {
  matches: number;
  /** For each difference: the seeming matches that have it, and the alike pairs of one site. */
  differences: Record<Difference, { across: number; within: number }>;
  /** The share of them whose names differ by a typing error. */
  misspelt: number;
  /** The share of their other texts and dates that are nothing alike. */
  contradictions: number;
  /** By comparison: the share of those without a difference that are equal on it. */
  equal: number[];
  /** The comparisons that tell the variants of a thing apart. */
  variants: number[];
}

/** A code that two sites both use, so that where it differs the things do. */
export interface SharedCode {
  comparison: number;
  /** Whether it is shared between any two sites but the `exceptions`. */
  usually: boolean;
  exceptions: [site: string, other: string][];
  /** The formats in common use, with "a" for a letter and "9" for a digit. A code in another may be mistyped. */
  formats: string[];
}
