// Whether a page comes from the same template as some others.
import { count, mean, share, sum, tally } from "../../../core/collections.ts";
import { collapse } from "../../../core/text.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { INLINE, UNSEEN } from "../../../html/reading.ts";
import { LIKENESS } from "../tuning.ts";
import { withoutDigits } from "../urls.ts";

/** Three views of a template. A site may vary any one of them from page to page, but hardly all. */
export interface Signature {
  /** The last few element names on the way to each element. */
  paths: Set<string>;
  classes: Set<string>;
  labels: Set<string>;
}

const VIEWS = ["paths", "classes", "labels"] as const;
const PATH_DEPTH = 5;
const LABEL_TAGS = new Set("th dt label legend caption h2 h3 h4 h5 h6".split(" "));

export function signatureOf(page: Page): Signature {
  const paths = new Set<string>();
  const classes: string[] = [];
  const labels: string[] = [];
  for (let node = 1; node < page.size; node++) {
    const tag = page.tag(node);
    if (tag === "head" || UNSEEN.has(tag)) node = page.end(node) - 1;
    else if (page.isElement(node)) {
      if (!INLINE.has(tag)) paths.add(pathOf(page, node));
      const names = `${page.attribute(node, "class") ?? ""} ${page.attribute(node, "id") ?? ""}`.match(/\S+/g) ?? [];
      for (const name of names) classes.push(`${tag}.${withoutDigits(name)}`);
    } else if (page.isText(node)) {
      const label = labelAt(page, node);
      if (label) labels.push(`${pathOf(page, page.parent(node))} ${label}`);
    }
  }
  const marked = (items: string[]): Set<string> =>
    new Set([...tally(items)].map(([item, times]) => (times >= LIKENESS.repeated ? `${item}+` : item)));
  return { paths, classes: marked(classes), labels: marked(labels) };
}

function pathOf(page: Page, element: NodeId): string {
  let path = "";
  for (let node = element, up = 0; node > DOCUMENT && up < PATH_DEPTH; node = page.parent(node), up++) {
    path += `${page.tag(node)} `;
  }
  return path;
}

/** A short text that is marked as a label, ends like one, or is the first of a pair. */
function labelAt(page: Page, node: NodeId): string | undefined {
  const text = collapse(page.data(node));
  if (text.length > LIKENESS.labelLength || !/\p{L}/u.test(text) || /\d/.test(text)) return undefined;
  const element = page.parent(node);
  const tag = page.tag(element);
  if (/[:：]$/.test(text) || LABEL_TAGS.has(tag)) return text;
  const leadsIn =
    (tag === "b" || tag === "strong") && element === page.parent(element) + 1 && !endsParent(page, element);
  return leadsIn || (tag !== "a" && tag !== "h1" && opensPair(page, element)) ? text : undefined;
}

function endsParent(page: Page, element: NodeId): boolean {
  return page.end(element) === page.end(page.parent(element));
}

function opensPair(page: Page, element: NodeId): boolean {
  const parent = page.parent(element);
  const next = (node: NodeId): NodeId => (node < page.end(parent) && page.isText(node) ? node + 1 : node);
  const second = next(page.end(element));
  return next(parent + 1) === element && second < page.end(parent) && next(page.end(second)) === page.end(parent);
}

/** What the pages of one template have in common, learned from the first few. */
export class Template {
  readonly #members: Signature[] = [];
  readonly #frame: Signature | undefined;
  #counts: Map<string, number>[] = [];

  /** `frame` is a page of the same site and another kind, such as its home page. */
  constructor(example: Signature, frame?: Signature) {
    const own = sum(VIEWS.map((view) => count(example[view], (feature) => !frame?.[view].has(feature))));
    // A home page that shows a whole entity would cancel the template out.
    this.#frame = own >= LIKENESS.ownFeatures ? frame : undefined;
    this.learn(example);
  }

  get settled(): boolean {
    return this.#members.length >= LIKENESS.teachers;
  }

  learn(member: Signature): void {
    if (this.settled) return;
    this.#members.push(member);
    this.#counts = VIEWS.map((view) => tally(this.#members.flatMap((each) => [...each[view]])));
  }

  /** From 0 to 1: how much of the template the page shows, and how little else. */
  likeness(page: Signature): number {
    const views = VIEWS.map((view, i) => this.#compare(page, view, this.#counts[i]));
    const telling = views.filter(({ expected }) => expected > 0.5);
    const labels = views[VIEWS.indexOf("labels")];
    // The same layout under other labels is another kind of page: a club's, say, and not a player's.
    const labelled = labels.expected < LIKENESS.tellingLabels ? 1 : Math.min(1, 0.3 + 2 * labels.score);
    return mean(telling.map(({ score }) => score)) * labelled;
  }

  #compare(page: Signature, view: keyof Signature, counts: Map<string, number>): Comparison {
    // Every template of a site shows its frame, so only the rest tells them apart.
    const isOwn = (feature: string): boolean => !this.#frame?.[view].has(feature);
    let [expected, shown] = [0, 0];
    for (const [feature, times] of counts) {
      // Squared, so that what only some members have, such as a value taken for a label, counts for little.
      const mass = isOwn(feature) ? (times / this.#members.length) ** 2 : 0;
      expected += mass;
      if (page[view].has(feature)) shown += mass;
    }
    const own = [...page[view]].filter(isOwn);
    const [recall, precision] = [shown / expected || 0, share(own, (feature) => counts.has(feature))];
    return { expected, score: view === "labels" ? recall : Math.sqrt(recall * precision) };
  }
}

interface Comparison {
  /** The weight of the template's features. */
  expected: number;
  score: number;
}
