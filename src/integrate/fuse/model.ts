import type { Normal } from "../../values/normal.ts";
import type { RecordRef } from "../model.ts";

export interface Claim extends RecordRef {
  normal: Normal;
  /** When it was fetched, in milliseconds; NaN if that is not known. */
  time: number;
  /** Below 1 for each of a site's duplicates, so that a site has one vote. */
  weight: number;
}

/** A value that may be the true one. */
export interface Candidate {
  /** The claims that give it in full. */
  stating: Claim[];
  /** Those, and the claims that give it rounded, shortened or under another name. */
  supporting: Claim[];
  /** Its full form, if it is an abbreviation that sites spell out for other entities. */
  shown?: string;
  /** How many times less likely it is than its rivals, before any site's word counts. */
  oddity?: number;
}

/** A cell for which some site has a value. */
export interface Question {
  entity: number;
  claims: Claim[];
  candidates: Candidate[];
}
