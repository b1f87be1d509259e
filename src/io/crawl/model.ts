import type { Page } from "../../html/page.ts";
import type { PageLink } from "./links.ts";
import type { Referrer, Zone } from "./net/address.ts";
import type { Refusal } from "./net/model.ts";

/** A URL, and who led to it. */
export interface Target {
  url: string;
  from: Referrer;
}

/** A page that has been fetched. */
export interface PageVisit {
  /** After redirects. */
  url: string;
  zone: Zone;
  page: Page;
  links: PageLink[];
}

export interface Sitemap {
  zone: Zone;
  /** Whether the URLs are further sitemaps. */
  nested: boolean;
  urls: string[];
}

/** All that the strategies see of the network. Asking for a URL again costs no request. */
export interface Web {
  visit(target: Target): Promise<PageVisit | Refusal>;
  sitemapsOf(target: Target): Promise<string[]>;
  sitemap(target: Target): Promise<Sitemap | undefined>;
}

export interface KeptPage {
  url: string;
  /** The text of a link to it: the page's identifier. */
  anchor?: string;
}

/** What was gathered from one site. */
export interface CrawledSite {
  pages: KeptPage[];
  /** Links to other sites. */
  outbound: (Target & { text: string })[];
  /** Pages that were probably wanted, but gave no reply. */
  missed: { url: string; refusal: Refusal }[];
  /** Whether a limit on pages cut it short. */
  limited: boolean;
}

export function emptySite(): CrawledSite {
  return { pages: [], outbound: [], missed: [], limited: false };
}

export interface GatherOptions {
  maxPages: number;
  maxDepth: number;
  onKept?: (url: string) => void;
}
