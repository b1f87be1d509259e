// What a rule can start from: labels, ids and classes that a page of the site has at most once.
import { maxBy } from "../../../core/collections.ts";
import type { HtmlAttribute } from "../../../html/attributes.ts";
import { firstLeaf, type Leaf, leafCount, leavesIn, type Outline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { INLINE } from "../../../html/reading.ts";
import { normalizeSpace, stableClasses, stableId } from "../../../html/selectors.ts";
import type { Expression } from "../../../html/xpath/ast.ts";
import {
  ANY_ELEMENT,
  ANY_TEXT,
  attributeIs,
  call,
  classIs,
  element,
  equals,
  OWN_TEXT,
  where,
} from "../../../html/xpath/build.ts";
import { type NodeTest, tagged } from "../places/node-test.ts";
import { LABEL_LENGTH, RARE_SHARE, STURDINESS, TWICE_SHARE } from "../tuning.ts";

/** A node that holds a label and nothing else, or a text that begins with one. */
export interface LabelNode {
  leaf: Leaf;
  /** Selects it by its text, such as `[normalize-space()='Height:']`. */
  predicate: Expression;
  /** The node test and that predicate. */
  test: NodeTest;
}

export interface Landmark {
  test: NodeTest;
  sturdiness: number;
}

interface Census {
  pages: number;
  /** Pages that have it more than once. */
  twice: number;
  lastPage: number;
  timesThere: number;
  /** For a class: no element has another beside it. */
  alone: boolean;
}

/** Attributes that say what an element means. */
const NAMING_ATTRIBUTES = ["itemprop", "data-testid", "data-test", "data-qa", "slot"];
const SINGULAR_TAGS = new Set(["h1", "h2", "title", "main", "article", "address"]);
const MOST_LABEL_NODES = 30;

export class Landmarks {
  readonly #pages: number;
  readonly #census = new Map<string, Census>();
  readonly #spanning = new Set<string>();
  readonly #labels: Map<NodeId, LabelNode>[];

  constructor(outlines: Outline[]) {
    this.#pages = outlines.length;
    this.#labels = outlines.map(findLabelNodes);
    for (const [at, { page }] of outlines.entries()) {
      for (const [node, { test }] of this.#labels[at]) {
        if (this.#labels[at].get(page.parent(node))?.test.key !== test.key) this.#count(test.key, at);
        if (Number(page.attribute(node, "rowspan")) > 1) this.#spanning.add(test.key);
      }
      for (const node of firstTwoOfEach(page)) {
        for (const { key } of namedBy(page, node)) this.#count(key, at);
        for (const name of stableClasses(page, node)) {
          this.#count(`${page.tag(node)}.${name}`, at).alone &&= page.attribute(node, "class") === name;
        }
      }
    }
  }

  label(page: number, node: NodeId): LabelNode | undefined {
    return this.#labels[page].get(node);
  }

  isUnique({ key }: Pick<NodeTest, "key">): boolean {
    const census = this.#census.get(key);
    return census !== undefined && this.#isCommon(census) && census.twice <= census.pages * TWICE_SHARE;
  }

  /** Whether half of the pages have it. */
  isUsual({ key }: NodeTest): boolean {
    return (this.#census.get(key)?.pages ?? 0) >= this.#pages / 2;
  }

  /** Whether a label's cell spans several rows on some page. */
  spansRows({ key }: NodeTest): boolean {
    return this.#spanning.has(key);
  }

  /** A test by id, by a naming attribute or by tag that finds this element alone. */
  named(page: Page, node: NodeId): Landmark | undefined {
    const test = namedBy(page, node).find((one) => this.isUnique(one));
    return test === undefined ? undefined : { test, sturdiness: STURDINESS.id };
  }

  /** The element's most telling class: the one on most pages, and there on fewest elements. */
  classOf(page: Page, node: NodeId): { test: NodeTest; unique: boolean } | undefined {
    const tag = page.tag(node);
    if (tag === "html" || tag === "body") return undefined;
    const name = maxBy(stableClasses(page, node), (candidate) => {
      const census = this.#census.get(`${tag}.${candidate}`);
      if (!census || !this.#isCommon(census)) return Number.NEGATIVE_INFINITY;
      const everywhere = census.pages >= this.#pages / 2;
      return census.pages + (everywhere && this.isUnique({ key: `${tag}.${candidate}` }) ? this.#pages : 0);
    });
    if (name === undefined) return undefined;
    const key = `${tag}.${name}`;
    const test: NodeTest = { key, step: () => where(element(tag), classIs(name, this.#census.get(key)?.alone)) };
    return { test, unique: this.isUnique(test) };
  }

  #isCommon({ pages }: Census): boolean {
    return pages >= Math.max(Math.min(2, this.#pages), this.#pages * RARE_SHARE);
  }

  #count(key: string, page: number): Census {
    let census = this.#census.get(key);
    if (!census) {
      census = { pages: 0, twice: 0, lastPage: -1, timesThere: 0, alone: true };
      this.#census.set(key, census);
    }
    if (census.lastPage !== page) {
      census.pages++;
      census.lastPage = page;
      census.timesThere = 0;
    }
    if (++census.timesThere === 2) census.twice++;
    return census;
  }
}

/** The page's elements, short of those that repeat another's tag and attributes a third time. */
function firstTwoOfEach(page: Page): NodeId[] {
  const tagsWith = new Map<readonly HtmlAttribute[], string[]>();
  return page.elements().filter((node) => {
    const [tag, tags = []] = [page.tag(node), tagsWith.get(page.attributes(node))];
    if (tags.indexOf(tag) !== tags.lastIndexOf(tag)) return false;
    tagsWith.set(page.attributes(node), [...tags, tag]);
    return true;
  });
}

function namedBy(page: Page, node: NodeId): NodeTest[] {
  const tag = page.tag(node);
  const tests = SINGULAR_TAGS.has(tag) ? [tagged(tag)] : [];
  for (const { name, value } of page.attributes(node)) {
    const names = name === "id" ? stableId(page, node) : NAMING_ATTRIBUTES.includes(name) && /^\D+$/.test(value);
    if (!names) continue;
    tests.push({
      key: name === "id" ? `#${value}` : `${tag} ${name}=${value}`,
      step: () => where(name === "id" ? ANY_ELEMENT : element(tag), attributeIs(name, value)),
    });
  }
  return tests;
}

/** Each label's text node, and the elements around it as far as they hold nothing else. */
function findLabelNodes(outline: Outline): Map<NodeId, LabelNode> {
  const { page } = outline;
  const found = new Map<NodeId, LabelNode>();
  for (const leaf of outline.leaves) {
    if (!leaf.label) continue;
    for (let node = leaf.node; node > DOCUMENT && holdsOnly(outline, node, leaf); node = page.parent(node)) {
      if (leaf.role === "prefixed" && node !== leaf.node) break;
      const text = normalizeSpace(page.stringValue(node));
      const prefix = leaf.role === "prefixed" ? /^[^:：]*[:：]/.exec(text)?.[0] : undefined;
      if ((prefix ?? text).length > 2 * LABEL_LENGTH) break;
      const predicate = prefix ? call("starts-with", OWN_TEXT, prefix) : equals(OWN_TEXT, text);
      const tag = page.tag(node);
      const test: NodeTest = {
        key: prefix ? `${tag} begins ${prefix}` : `${tag} says ${text}`,
        step: () => where(tag === "#text" ? ANY_TEXT : element(tag), predicate),
      };
      found.set(node, { leaf, predicate, test });
    }
  }
  return found;
}

/** A label may come in a few inline parts: "Rating (<a>MPAA</a>)". */
function holdsOnly(outline: Outline, node: NodeId, leaf: Leaf): boolean {
  const { page } = outline;
  if (firstLeaf(outline, node) !== leaf || page.end(node) - node > MOST_LABEL_NODES) return false;
  if (leafCount(outline, node) === 1) return true;
  if (leaf.role !== "label" || leavesIn(outline, node).some(({ role }) => role !== "label")) return false;
  const parts = page.children(node).filter((child) => leafCount(outline, child) > 0);
  return (
    parts.length <= 3 &&
    parts.every((part) => page.isText(part) || INLINE.has(page.tag(part)) || leafCount(outline, part) > 1)
  );
}
