// The records that candidates are looked for on, and tried on.
import { addTo, maxBy, range, spread } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { isUnread, type Outline, plainOutline } from "../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { stableClasses, stableId } from "../../html/selectors.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileStrayTest } from "../../wrapper/apply.ts";
import type { Draft } from "../draft.ts";

/** An attribute by which a rule can tell an element. */
export interface Handle {
  tag: string;
  /** Empty where the tag alone tells it. */
  attribute: string;
  value: string;
  /** The record's elements that have it, in order. */
  nodes: NodeId[];
}

const NAMING_ATTRIBUTE =
  /^(?:itemprop|data-(?:test\w*|test-id|qa|cy|field|stat|name|role|ref|component|automation\w*))$/;
const CANONICAL = compileXPath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content");
const TELLING_TAG = /^(?:h[1-3]|del|s|strike|ins|time|address)$|-/;

/** One record: a whole page, or an item of a listing. */
export class Probe {
  readonly page: Page;
  readonly outline: Outline;
  /** The node that rules start from. */
  readonly context: NodeId;
  /** Its leaves are those from `first` up to `end`. */
  readonly first: number;
  readonly end: number;
  #title?: string;
  #heading?: number;
  #handles?: Map<NodeId, Handle[]>;
  #text?: string;
  #address?: string;

  constructor(whole: Outline, context: NodeId) {
    this.page = whole.page;
    this.outline = whole;
    this.context = context;
    this.first = whole.before[context];
    this.end = whole.before[whole.page.end(context)];
  }

  /** The page's title, folded. An item of a listing has none. */
  get title(): string {
    const [node] = this.context === DOCUMENT && this.#title === undefined ? this.page.tagged("title") : [];
    this.#title ??= node === undefined ? "" : fold(this.page.stringValue(node));
    return this.#title;
  }

  /** The page's own address, folded. */
  get address(): string {
    this.#address ??= this.context === DOCUMENT ? fold(CANONICAL.text(this.page) || (this.page.url ?? "")) : "";
    return this.#address;
  }

  /** The leaf that most likely names the entity: one that the title repeats, in the main heading if possible. */
  get heading(): number {
    this.#heading ??= maxBy(range(this.end - this.first), (at) => this.#prominence(this.first + at)) ?? 0;
    return this.first + this.#heading;
  }

  /** The visible text around the heading, folded. */
  get text(): string {
    this.#text ??= fold(
      this.outline.leaves
        .slice(Math.max(this.first, this.heading - 30), Math.min(this.end, this.heading + 200))
        .map(({ text }) => text.slice(0, 200))
        .join(""),
    );
    return this.#text;
  }

  /** By element, the surest first. */
  get handles(): ReadonlyMap<NodeId, Handle[]> {
    if (this.#handles) return this.#handles;
    const { page, context } = this;
    const known = new Map<string, Handle>();
    this.#handles = new Map();
    for (let node = context + 1; node < page.end(context); node++) {
      const tag = page.tag(node);
      if (isUnread(tag)) node = page.end(node) - 1;
      else if (page.isElement(node)) {
        for (const [attribute, value] of namesOn(page, node)) {
          const key = `${tag} ${attribute} ${value}`;
          const handle = known.get(key) ?? { tag, attribute, value, nodes: [] };
          known.set(key, handle);
          handle.nodes.push(node);
          addTo(this.#handles, node, handle);
        }
      }
    }
    return this.#handles;
  }

  #prominence(at: number): number {
    const { page, outline, title } = this;
    const { node, text } = outline.leaves[at];
    const tags: string[] = [];
    for (let outer = node; outer > DOCUMENT && tags.length < 4; outer = page.parent(outer)) tags.push(page.tag(outer));
    if (tags.includes("title") || text.length > 250) return -1;
    const folded = fold(text);
    const echo = folded.length > 2 && title.includes(folded) ? 0.7 + (2 * folded.length) / title.length : 0;
    const rank = tags.includes("h1") ? 1.2 : tags.some((tag) => /^h[2-4]$/.test(tag)) ? 0.4 : 0;
    // The site's own name is in the title too, and is a link.
    return (echo + rank) * (tags.includes("a") && title !== "" ? 0.4 : 1);
  }
}

function namesOn(page: Page, node: NodeId): [attribute: string, value: string][] {
  const names: [string, string][] = [];
  for (const { name, value } of page.attributes(node))
    if (NAMING_ATTRIBUTE.test(name) && /^\D{2,40}\d{0,2}$/.test(value)) names.push([name, value]);
  const id = stableId(page, node);
  if (id) names.push(["id", id]);
  for (const name of stableClasses(page, node)) names.push(["class", name]);
  if (TELLING_TAG.test(page.tag(node))) names.push(["", page.tag(node)]);
  return names;
}

/** At most `size` of the records that a draft finds on the pages. */
export function probesOf(pages: Page[], { records, template }: Draft, size: number): Probe[] {
  const isStray = compileStrayTest(template);
  const own = spread(
    pages.filter((page) => !isStray(page)),
    size,
  );
  const starts = compileXPath(records ?? "/");
  const all = own.map(plainOutline).flatMap((whole) => starts.nodes(whole.page).map((node) => new Probe(whole, node)));
  return spread(all, size);
}
