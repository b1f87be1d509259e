/** What a user can change. */
export const DEFAULTS = {
  /** A site of this size takes about twenty minutes at the default delay. */
  maxPages: 1000,
  maxDepth: 10,
  maxSites: 20,
  maxPageBytes: 10 * 2 ** 20,
  /** What Google's crawler follows. */
  maxRedirects: 10,
  timeoutSecs: 30,
  /** No faster than a person clicks. The user's own machine gets no delay. */
  delaySecs: 1,
  concurrency: 2,
};

export const NET = {
  /** Requests in flight over all hosts. */
  connections: 16,
  retries: 3,
  /** Doubles with each retry. */
  backoffMs: 500,
  /** A host that asks for a longer wait is left alone for the rest of the crawl. */
  longestWaitSecs: 600,
  /** So is one on which this many URLs in a row have failed, retries and all. */
  failuresInARow: 8,
  /** RFC 9309 asks crawlers to read at least 500 KiB. */
  robotsBytes: 2 ** 20,
  /** It asks for at least five, whatever is allowed for pages. */
  robotsRedirects: 10,
  /** Chromium's limit on the headers of a response. */
  headerBytes: 2 ** 18,
  /** The limit of the sitemaps protocol. */
  sitemapBytes: 50 * 2 ** 20,
  /** Longer URLs come from traps, or carry a page's whole state. */
  urlLength: 2000,
};

export const RENDER = {
  tabs: 4,
  /** A page is built when it has asked for nothing, and has not changed, for this long. */
  quietMs: 300,
  /** Pages that poll or animate are never quiet. */
  longestMs: 30_000,
  requestsPerPage: 200,
  /** A page with scripts and fewer characters of text than this is a shell that they fill. */
  shellText: 200,
};

export const LIKENESS = {
  /** The likeness that makes a page one of the kind, by whether its URL resembles theirs. */
  alike: 0.3,
  alikeAtOtherUrl: 0.55,
  similarUrl: 0.5,
  /** With fewer features than this beyond the frame, the frame is the template. */
  ownFeatures: 2,
  /** Fewer labels than this may all be values. */
  tellingLabels: 3,
  /** Near misses that are judged again when the template is better known. */
  doubtful: 50,
  /** The profile learns from this many pages, and then stays put so that it cannot drift. */
  teachers: 12,
  /** From this many occurrences a class marks items of a list, and a text is not a label. */
  repeated: 4,
  labelLength: 40,
};

export const FRONTIER = {
  /** Fruitless pages in a row that end a group of links. Each page that has paid adds as many again, up to the most. */
  strikes: 3,
  mostStrikes: 25,
  /** Fruitless pages in a row that end all unproven groups in one place of the template. */
  strikesPerPlace: 10,
  /** Fruitless files in a row that end a sitemap index. Its entries have no order, so this only bounds a trap. */
  sitemapStrikes: 1000,
  /** Fruitless guesses in a row that end the search: with no index found, with some, and with a whole one. */
  patience: { unindexed: 150, partly: 40, whole: 8 },
  /** A large site earns more guesses: this many for each page kept. */
  patiencePerPage: 0.05,
  /** The indexes seem whole when they list this share of the pages kept, and more pages than a teaser would. */
  wholeShare: 0.9,
  wholePages: 25,
  /** The chance that a link pays, before any like it has been tried. */
  prior: {
    wanted: 0.95,
    alphabet: 0.6,
    ancestor: 0.5,
    fromIndex: 0.4,
    sharesWord: 0.3,
    sitemap: 0.5,
    menu: 0.45,
    other: 0.05,
  },
  /** In a trial, how far links that do not name a known entity are put back. */
  unwanted: 0.2,
  /** A page that newly lists this many wanted pages is an index. */
  indexLinks: 3,
  /** URLs at least this close are taken to name the same kind of page. */
  resemblance: 0.6,
  /** Pages asked for at once from a group that pays. */
  batch: 8,
  /** Names of sections are short, and headlines are not. */
  menuWords: 3,
  menuLinks: 12,
  /** This many links of one letter each are an A to Z. */
  alphabetLinks: 5,
  /** A word that this many sibling URLs share names a section, not a page. */
  sharedToken: 5,
  /** The same text on links to this many pages is "More", not a name. */
  genericAnchor: 4,
};

export const DISCOVERY = {
  /** Pages spent on a candidate in looking for a known entity. */
  probes: 12,
  /** Which link is probed next. Each page seen multiplies the rank of its likely siblings by `doubt`. */
  rank: { naming: 4, namedEntrance: 3, letter: 2, entrance: 1, section: 0.9, other: 0.1, doubt: 0.6 },
  /** A page that repeats this many values of the entity in its heading ends that search. */
  mentions: 3,
  /** Pages on which a candidate is judged, and records of each known site that they are compared with. */
  sample: 16,
  knownRecords: 60,
  knownSites: 3,
  /** Bounds the search for that sample. */
  trialVisits: 40,
  /** A candidate must agree on this many attributes, the name included, each for this many entities. */
  attributes: 3,
  entities: 3,
  /** Sites disagree, so this share of equal values is agreement. */
  agreement: 0.5,
  /** The distance up to which two values are equal: rounding, or another unit. */
  sameValue: 0.02,
  /** Pages of a kept site that are read for names and values. */
  knownPages: 2000,
  /** Names are looked for in this many words of a heading. */
  headingWords: 16,
  attempts: 2,
  searchesPerRound: 10,
  /** Rounds in a row that find no site. */
  barrenRounds: 2,
  /** Bounds the hosts tried, as a multiple of the sites wanted: most outbound links lead nowhere. */
  candidatesPerSite: 10,
  /** Sites crawled at the same time. */
  together: 8,
};

export const PAGING = {
  /** Fruitless pages in a row that end one way of paging. A pager's "first" link gives one. */
  strikes: 3,
  /** Unmarked links may be "next" and "back" in another language. More of them are records or filters. */
  unmarkedLinks: 4,
  /** Parts of the URL that a pager may change, as in `/page/2`. A link that says "next" may change twice as many. */
  changes: 2,
};

export const RECRAWL = {
  /** A page that keeps more than this share of its own words is the same page. A block may repeat a few, from its URL. */
  sameWords: 0.4,
  /** One with fewer than this share as many words of its own is a notice in the site's frame. */
  asFull: 0.5,
  /** Two copies of a notice differ in a time or the number of the request. */
  sameNotice: 0.75,
  framePages: 5,
};
