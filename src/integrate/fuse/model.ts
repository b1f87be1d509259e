import type { Normal } from "../../values/normal.ts";

/** The claims on one attribute, entity by entity. */
export interface ClaimColumns {
  /** By entity: the place of its first claim. One more entry closes the last entity. */
  starts: Int32Array;
  /** By claim. */
  sites: Int32Array;
  rows: Int32Array;
  /** Its place among the `forms`. */
  formOf: Int32Array;
  /** As on the page. Only numbers have it, and only where an entity's claims differ. */
  spellings: string[];
  /** When it was fetched, in milliseconds. Empty if no record says. */
  times: number[];
  forms: Forms;
}

/** Normal forms, in parts: objects take several times as long to copy. An entity's equal claims have one. */
export interface Forms {
  values: string[];
  units: (string | undefined)[];
  unread: (true | undefined)[];
  /** How many of all the entities some site gives this text. It is counted only where an entity's claims differ. */
  holders: number[];
}

/** Whether the claims from `start` to `end` have several forms. */
export function differ(formOf: Int32Array, start: number, end: number): boolean {
  for (let at = start + 1; at < end; at++) if (formOf[at] !== formOf[start]) return true;
  return false;
}

export interface Claim {
  /** Among the claims of its batch. */
  place: number;
  /** Among the claims on its cell. */
  turn: number;
  site: number;
  normal: Normal;
  /** A number as the page spells it. */
  spelling: string;
  /** How many entities have this text. */
  holders: number;
  /** When it was fetched, in milliseconds; NaN if that is not known. */
  time: number;
  /** Below 1 for each of a site's duplicates, so that a site has one vote. */
  weight: number;
}

/** A value that may be the true one. */
export interface ClaimedValue {
  /** The claims that give it in full. */
  stating: Claim[];
  /** Those, and the claims that give it rounded, shortened or under another name. */
  supporting: Claim[];
  /** Of a list: the claims that give some of its items, and no others. */
  partial: Claim[];
  /** How many items it has. */
  size: number;
  /** How many times less likely it is than its rivals, before any site's word counts. */
  oddity: number;
}

/** One attribute of one entity, for which some site has a value. */
export interface DataItem {
  entity: number;
  claims: Claim[];
  values: ClaimedValue[];
}

export function isUnanimous(claims: Claim[]): boolean {
  for (let at = 1; at < claims.length; at++) if (claims[at].normal.value !== claims[0].normal.value) return false;
  return true;
}

export function isShared({ claims }: DataItem): boolean {
  for (let at = 1; at < claims.length; at++) if (claims[at].site !== claims[0].site) return true;
  return false;
}
