// What a rule can start from: labels, ids and classes that a page of the site has at most once.
import { maxBy, memoised } from "../../../core/collections.ts";
import { firstLeaf, type Leaf, leafCount, leavesIn, type Outline, plainOutline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { INLINE } from "../../../html/reading.ts";
import { normalizeSpace, stableClasses, stableId } from "../../../html/selectors.ts";
import type { AxisStep, Expression } from "../../../html/xpath/ast.ts";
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
export interface LabelNode extends LabelTest {
  leaf: Leaf;
}

interface LabelTest {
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

/** What is known of the elements with one tag and one `class` attribute. */
interface Styling {
  /** For each stable class. */
  keys: string[];
  censuses: Census[];
  best?: ClassTest | null;
}

interface ClassTest {
  test: NodeTest;
  unique: boolean;
}

/** Attributes that say what an element means. */
const NAMING_ATTRIBUTES = ["id", "itemprop", "data-testid", "data-test", "data-qa", "slot"];
const SINGULAR_TAGS = new Set(["h1", "h2", "title", "main", "article", "address"]);
const MOST_LABEL_NODES = 30;

export class Landmarks {
  readonly #pages: number;
  readonly #census = new Map<string, Census>();
  readonly #spanning = new Set<string>();
  /** By the classes, which elements with one `class` attribute share, and by tag. */
  readonly #stylings = new Map<readonly string[], Map<string, Styling>>();
  readonly #labels: (LabelNode | undefined)[][];

  constructor(outlines: Outline[]) {
    this.#pages = outlines.length;
    const testsFor = memoised(labelTests);
    this.#labels = outlines.map((outline) => findLabelNodes(outline, testsFor));
    for (const [at, outline] of outlines.entries()) {
      // A rule sees the rows that learning leaves out, so they count too.
      for (let node = DOCUMENT + 1; node < outline.page.size; node++) this.#countNode(outline.page, at, node);
      for (const key of omittedLabels(outline, testsFor)) note(this.#censusOf(key), at);
    }
  }

  #countNode(page: Page, at: number, node: NodeId): void {
    const key = this.#labels[at][node]?.test.key;
    if (key !== undefined) {
      if (this.#labels[at][page.parent(node)]?.test.key !== key) note(this.#censusOf(key), at);
      if (Number(page.attribute(node, "rowspan") ?? 1) > 1) this.#spanning.add(key);
    }
    if (!page.isElement(node)) return;
    for (const test of namedBy(page, node)) note(this.#censusOf(test.key), at);
    for (const census of this.#stylingOf(page, node)?.censuses ?? []) note(census, at);
  }

  #stylingOf(page: Page, node: NodeId): Styling | undefined {
    const classes = stableClasses(page, node);
    if (classes.length === 0) return undefined;
    const tag = page.tag(node);
    const known = this.#stylings.get(classes)?.get(tag);
    if (known) return known;
    const keys = classes.map((name) => `${tag}.${name}`);
    const styling = { keys, censuses: keys.map((key) => this.#censusOf(key)), best: undefined };
    for (const [at, name] of classes.entries()) styling.censuses[at].alone &&= page.attribute(node, "class") === name;
    this.#stylings.set(classes, (this.#stylings.get(classes) ?? new Map()).set(tag, styling));
    return styling;
  }

  /** The keys of the tests by class that an element passes. */
  classKeys(page: Page, node: NodeId): readonly string[] {
    return this.#stylingOf(page, node)?.keys ?? [];
  }

  label(page: number, node: NodeId): LabelNode | undefined {
    return this.#labels[page][node];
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
  classOf(page: Page, node: NodeId): ClassTest | undefined {
    const tag = page.tag(node);
    const styling = tag === "html" || tag === "body" ? undefined : this.#stylingOf(page, node);
    if (styling && styling.best === undefined) styling.best = this.#bestClass(tag, styling) ?? null;
    return styling?.best ?? undefined;
  }

  #bestClass(tag: string, { keys }: Styling): ClassTest | undefined {
    const key = maxBy(keys, (key) => {
      const census = this.#censusOf(key);
      if (!this.#isCommon(census)) return Number.NEGATIVE_INFINITY;
      const everywhere = census.pages >= this.#pages / 2;
      return census.pages + (everywhere && this.isUnique({ key }) ? this.#pages : 0);
    });
    if (key === undefined) return undefined;
    const step = (): AxisStep => where(element(tag), classIs(key.slice(tag.length + 1), this.#censusOf(key).alone));
    return { test: { key, step }, unique: this.isUnique({ key }) };
  }

  #isCommon({ pages }: Census): boolean {
    return pages >= Math.max(Math.min(2, this.#pages), this.#pages * RARE_SHARE);
  }

  #censusOf(key: string): Census {
    let census = this.#census.get(key);
    if (!census) {
      census = { pages: 0, twice: 0, lastPage: -1, timesThere: 0, alone: true };
      this.#census.set(key, census);
    }
    return census;
  }
}

function note(census: Census, page: number): void {
  if (census.lastPage !== page) {
    census.pages++;
    census.lastPage = page;
    census.timesThere = 0;
  }
  if (++census.timesThere === 2) census.twice++;
}

function namedBy(page: Page, node: NodeId): NodeTest[] {
  const tag = page.tag(node);
  const tests = SINGULAR_TAGS.has(tag) ? [tagged(tag)] : [];
  if (!NAMING_ATTRIBUTES.some((name) => page.attribute(node, name))) return tests;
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

/** By node. */
function findLabelNodes(outline: Outline, testsFor: typeof labelTests): (LabelNode | undefined)[] {
  const found = new Array<LabelNode | undefined>(outline.page.size);
  for (const leaf of outline.leaves) {
    if (!leaf.label) continue;
    for (const [node, { predicate, test }] of labelNodes(outline, leaf, testsFor))
      found[node] = { leaf, predicate, test };
  }
  return found;
}

/** The keys of the labels that cells of the omitted rows repeat. */
function omittedLabels({ page, leaves, omitted }: Outline, testsFor: typeof labelTests): string[] {
  if (omitted.size === 0) return [];
  const whole = plainOutline(page);
  const labels = new Set(leaves.filter(({ role }) => role === "label").map(({ text }) => text));
  return [...omitted]
    .flatMap((row) => leavesIn(whole, row).filter(({ text }) => labels.has(text)))
    .flatMap((leaf) => [...new Set(labelNodes(whole, leaf, testsFor).map(([, { test }]) => test.key))]);
}

/** A label's text node, and the elements around it as far as they hold nothing else. */
function labelNodes(outline: Outline, leaf: Leaf, testsFor: typeof labelTests): [NodeId, LabelTest][] {
  const { page } = outline;
  const isPrefix = leaf.role === "prefixed";
  const found: [NodeId, LabelTest][] = [];
  for (let node = leaf.node; node > DOCUMENT && holdsOnly(outline, node, leaf); node = page.parent(node)) {
    const own = testsFor(page.stringValue(node))(page.tag(node), isPrefix);
    if (own) found.push([node, own]);
    if (!own || isPrefix) break;
  }
  return found;
}

/** The tests for the nodes with one string-value. Most are the same on every page. */
function labelTests(written: string): (tag: string, isPrefix: boolean) => LabelTest | undefined {
  const text = normalizeSpace(written);
  const [says, begins] = [undefined, /^[^:：]*[:：]/.exec(text)?.[0]].map((prefix) =>
    memoised((tag): LabelTest | undefined => {
      if ((prefix ?? text).length > 2 * LABEL_LENGTH) return undefined;
      const predicate = prefix ? call("starts-with", OWN_TEXT, prefix) : equals(OWN_TEXT, text);
      const key = prefix ? `${tag} begins ${prefix}` : `${tag} says ${text}`;
      return { predicate, test: { key, step: () => where(tag === "#text" ? ANY_TEXT : element(tag), predicate) } };
    }),
  );
  return (tag, isPrefix) => (isPrefix ? begins : says)(tag);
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
