// Whether pages are about their main list, or about one thing that happens to have lists.
import { count, mean, share, sum, tally } from "../../../core/collections.ts";
import { type Features, probability } from "../../../core/scorer.ts";
import weights from "../../../core/weights/listing.json" with { type: "json" };
import { lineage } from "../../../html/outline.ts";
import type { NodeId, Page } from "../../../html/page.ts";
import { readText } from "../../../html/reading.ts";
import { compileXPath } from "../../../html/xpath/index.ts";
import { headingBefore } from "../children/titles.ts";
import { isLabel } from "../fields/marks.ts";
import { gridOf, tableOf } from "../grid.ts";
import { isInHeading, isNamed } from "../markup.ts";
import { FEW_RECORDS, PAGER_REACH } from "../tuning.ts";
import { factCount } from "./facts.ts";
import { type Layout, leavesIn, type NodeRange, type TextRun } from "./layout.ts";
import type { Region, Survey } from "./regions.ts";

const OPEN_GRAPH_TYPE = compileXPath("//meta[@property='og:type']/@content");
const LINKED_DATA = compileXPath("//script[@type='application/ld+json']");
/** The types of schema.org that say nothing of what a page is about, or that it is a list. */
const NO_THING =
  /^(?:Web|Breadcrumb|ListItem|Search|Organization|Corporation|Collection|ItemList|OfferCatalog|Entry|Image)/;
const H1 = compileXPath("//h1");
const TITLE = compileXPath("//title");
const REMARK_WORDS = new Set(["review", "reviews", "comment", "comments", "answers", "replies"]);
const SUGGESTIONS = /\b(related|similar|also (like|bought|viewed)|(may|might) like|recommended|more like)\b/i;
const SEARCH = /search|result|suche|ergebnis|recherche|résultat|b[uú]s(?:ca|queda)|ricerca|zoek|検索|搜索/i;
const RESULT_COUNT =
  /\d.{0,12}\b(results|matches|items|products|ergebnisse|treffer|artikel|résultats|produits|resultados|productos|risultati|resultaten)\b|\d ?件|\bresults\b.{0,12}(\d|for)|\d ?(-|–|to) ?\d+ of /i;

export function listingChance(survey: Survey, main: Region): number {
  return probability(weights, listingFeatures(survey, main));
}

export function listingFeatures(survey: Survey, main: Region): Features {
  const { layouts, weigh, isNew } = survey;
  const records = main.records.flatMap((spans, at) => spans.map((span) => leavesIn(layouts[at], span)));
  const inside = new Set(records.flat());
  const outside = layouts.map(({ leaves, furniture, hidden }) =>
    leaves.filter((leaf) => !inside.has(leaf) && !furniture[leaf.holder] && !hidden[leaf.holder] && isNew(leaf)),
  );
  const plain = outside.map((leaves) => leaves.filter(({ linked }) => !linked));
  const said = sum([...inside].filter(isNew).map(weigh));
  const saidOutside = sum(outside.flat().map((leaf) => weigh(leaf) * (leaf.linked ? 0.3 : 1)));
  const subject = mean(layouts.map((layout, at) => Number(hasSubject(layout, outside[at]))));
  const titled = titledShare(main);
  const table = mean(layouts.map(({ page }, at) => Number(isHeadedRow(page, main.records[at][0]))));
  const onPages = (holds: (layout: Layout, at: number) => boolean | number): number =>
    mean(layouts.map((layout, at) => Number(holds(layout, at))));
  // What follows a linked heading is another thing's, such as a featured record's.
  const startOn = (at: number): NodeId => {
    const other = outside[at].find(({ linked, holder }) => linked && isInHeading(layouts[at].page, holder));
    return Math.min(main.records[at][0]?.start ?? 0, other?.node ?? Number.POSITIVE_INFINITY);
  };
  const above = plain.map((leaves, at) => leaves.filter(({ node }) => node < startOn(at)));
  const facts = onPages((layout, at) => factCount(layout, plain[at], isNew));
  const dominance = said / (said + saidOutside || 1);
  return {
    dominance,
    nothingElse: dominance ** 4,
    titled,
    table: layouts.length === 1 ? table : table * (1 - subject),
    pager: main.aligned * onPages((layout, at) => hasPager(layout, main.records[at])),
    resultCount: onPages(({ leaves }) => leaves.some(({ text }) => text.length < 100 && RESULT_COUNT.test(text))),
    onePage: layouts.length === 1,
    subject,
    searched: onPages(({ page }) => SEARCH.test(TITLE.text(page)) || SEARCH.test(H1.text(page))),
    // A few facts are much for a page with a subject, and nothing among the filters of a search.
    subjectWithFacts: subject * Math.min(1, facts / 3),
    // A page about one thing gives its list a heading. A listing's own heading is that of its list.
    subheaded: onPages((layout, at) => isSubheaded(layout, main.records[at])),
    remarks: onPages(({ page }, at) => isRemarks(page, main.records[at][0])),
    ragged: 1 - main.aligned,
    declared: onPages(({ page }) => declaresOneThing(page)),
    facts: Math.min(1, facts / 15),
    // No filters of a search have this many labels.
    dataSheet: Math.min(1, Math.max(0, facts - 15) / 30),
    ownFigures: onPages((_, at) => Math.min(1, count(above[at], ({ text }) => isFigure(text)) / 3)),
    preamble: Math.min(1, mean(above.map(({ length }) => length)) / 20),
    labelled: isLabelled(survey, main) && (table === 0 || subject > 0),
    thin: main.fields.length <= 2 && titled < 0.3 && table === 0,
    few: Math.min(1, Math.max(0, (FEW_RECORDS - records.length / layouts.length) / 4)),
  };
}

function declaresOneThing(page: Page): boolean {
  const types = LINKED_DATA.texts(page).map((json) => /"@type"\s*:\s*"(\w+)"/.exec(json)?.[1]);
  // A listing may declare each of its records.
  return (
    !/^(?:website|article|blog|)$/i.test(OPEN_GRAPH_TYPE.text(page)) ||
    count(types, (type) => type && !NO_THING.test(type)) === 1
  );
}

/** A price, a date or a measure, and no count of results or number of a page. */
function isFigure(text: string): boolean {
  return text.length < 40 && /\d/.test(text) && !/^\W*\d+\W*$/.test(text) && !RESULT_COUNT.test(text);
}

/** Whether one lesser heading stands just before the whole list, after something that the page's title names. */
function isSubheaded({ page, leaves, leavesBefore }: Layout, records: NodeRange[]): boolean {
  if (records.length === 0) return false;
  const heading = headingBefore(page, records[0].start);
  if (heading === undefined || leaves[leavesBefore[heading]]?.linked) return false;
  const [title, text] = [TITLE.text(page), readText(page, heading)];
  if (title.includes(text) || SEARCH.test(text) || RESULT_COUNT.test(text)) return false;
  const between = leaves.slice(leavesBefore[heading], leavesBefore[records[records.length - 1].start]);
  const headsSection = ({ holder }: TextRun): boolean =>
    holder > records[0].start &&
    page.tag(holder) === page.tag(heading) &&
    !records.some(({ start, end }) => start <= holder && holder < end);
  const named =
    H1.nodes(page).some((h1) => h1 < heading) ||
    leaves.slice(0, leavesBefore[heading]).some((leaf) => leaf.text.length > 4 && title.includes(leaf.text));
  return named && !between.some(headsSection);
}

/** How many of the records have a link with a text of their own. */
export function titledShare({ fields, records }: Region): number {
  const links = fields.filter(({ leaves, support }) => support > 0.6 && share(leaves, ({ linked }) => linked) > 0.7);
  const texts = links.map(({ leaves }) => new Set(leaves.map(({ text }) => text)).size);
  return Math.max(0, ...texts) / sum(records.map(({ length }) => length));
}

/**
 * Whether the records are one thing's properties. A listing repeats its labels in every record;
 * properties have a label each, which ends in a colon or which the other pages have too.
 */
export function isLabelled({ layouts, pagesWith }: Survey, { records }: Region): boolean {
  const recurs = (text: string, pages: number): boolean => (pagesWith.get(text) ?? 0) > Math.max(1, pages);
  const labelled = records.flatMap((spans, at) => {
    const { page } = layouts[at];
    const texts = spans.map((span) => leavesIn(layouts[at], span));
    const onPage = tally(texts.flat().map(({ text }) => labelIn(text)));
    const isOwn = (text: string): boolean =>
      /^\p{L}.{0,50}$/u.test(labelIn(text)) && (onPage.get(labelIn(text)) ?? 0) <= Math.max(1, spans.length / 5);
    const hasLabel = (leaves: TextRun[]): boolean => {
      const [{ text, linked, holder }] = leaves;
      const pair = leaves.length <= 2 && !linked;
      // A bare pair may be optional, and may have its label below its value.
      if (pair && leaves.some((leaf) => isOwn(leaf.text) && recurs(leaf.text, 0))) return true;
      if (pair && isOwn(text) && page.tag(holder) === "th") return true;
      return (
        isOwn(text) && (isLabel(leaves.length > 2 || linked ? text : labelIn(text)) || recurs(text, layouts.length / 2))
      );
    };
    // A record that other pages have in full says nothing either way: results overlap.
    return texts.filter((leaves) => leaves.some(({ text }) => !recurs(text, layouts.length / 2))).map(hasLabel);
  });
  return labelled.length === 0
    ? layouts.length > 1 && records.flat().length < FEW_RECORDS * layouts.length
    : share(labelled, Boolean) >= 0.6;
}

function labelIn(text: string): string {
  return text.replace(/(?<=:) .*/, "");
}

function isHeadedRow(page: Page, first: NodeRange | undefined): boolean {
  if (!first || page.tag(first.start) !== "tr") return false;
  const { headers, cells } = gridOf(page, tableOf(page, first.start));
  return headers > 0 && new Set(cells[headers - 1]).size > 1;
}

/** A text that this page alone has, and that is its main heading or stands in its title. */
function hasSubject({ page }: Layout, texts: TextRun[]): boolean {
  const title = TITLE.text(page);
  const inHeading = (node: NodeId): boolean =>
    H1.nodes(page).some((h1) => h1 < node && node < page.end(h1) && !SEARCH.test(readText(page, h1)));
  const inTitle = (text: string): boolean => text.length > 4 && title.includes(text) && !SEARCH.test(title);
  return texts.some(({ node, text }) => inTitle(text) || inHeading(node));
}

/** Whether a list's heading or the markup around it calls it opinions, or suggestions. */
function isRemarks(page: Page, first: NodeRange | undefined): boolean {
  if (!first) return false;
  const heading = headingBefore(page, first.start);
  if (heading !== undefined && SUGGESTIONS.test(readText(page, heading))) return true;
  const around = lineage(page, first.start, 5);
  return around.some((node) => isNamed(page, node, REMARK_WORDS));
}

/** Links to further pages, just above or below the list. */
function hasPager({ leaves: all, leavesBefore }: Layout, records: NodeRange[]): boolean {
  if (records.length === 0) return false;
  const [first, last] = [leavesBefore[records[0].start], leavesBefore[records[records.length - 1].end]];
  const leaves = [...all.slice(Math.max(0, first - PAGER_REACH), first), ...all.slice(last, last + PAGER_REACH)];
  return leaves.some(
    ({ text, linked }, at) =>
      linked && ((text === "2" && leaves[at + 1]?.text === "3") || /^\W{0,3}next( page)?\W{0,3}$/i.test(text)),
  );
}
