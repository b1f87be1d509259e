// Gives every node that may hold data a path. Nodes of different pages with the same path are one place.

import { maxBy } from "../../../core/collections.ts";
import { leafCount, type Outline } from "../../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../../html/page.ts";
import { INLINE } from "../../../html/reading.ts";
import { hides, isStruck } from "../../../html/visibility.ts";
import type { AxisStep } from "../../../html/xpath/ast.ts";
import {
  ANY_DEPTH,
  ANY_ELEMENT,
  ANY_NODE,
  along,
  anywhere,
  call,
  element,
  infix,
  not,
  OWN_TEXT,
  PARENT,
  where,
} from "../../../html/xpath/build.ts";
import type { LabelNode, Landmarks } from "../template/landmarks.ts";
import { MOST_POSITIONS, MOST_STEPS, STURDINESS } from "../tuning.ts";
import { FILLED_TEXT, type NodeTest, tagged } from "./node-test.ts";
import { Place, type Spellings } from "./place.ts";
import { cellsOf, headerAbove, headerBeside, rowTest, spannedCells } from "./rows.ts";

/** What paths may use besides tags and positions. */
export type Scheme = "labels" | "ids" | "absolute";

/** Siblings are counted from their parent, or from the last label among them. */
interface Origin {
  place: Place | undefined;
  label?: { node: NodeId; found: LabelNode };
  /** How many siblings since then pass each test. */
  counts: Map<string, number>;
}

const BLANK = /^[ \t\r\n]*$/;

export function findPlaces(outlines: Outline[], wanted: Uint8Array[], landmarks: Landmarks, scheme: Scheme): Place[] {
  const root = new Place(outlines.length);
  for (const [at, outline] of outlines.entries()) new Walk(outline, at, wanted[at], { root, landmarks, scheme }).run();
  return root.onwards();
}

interface Shared {
  root: Place;
  landmarks: Landmarks;
  scheme: Scheme;
}

/** One pass over one page. */
class Walk {
  readonly #outline: Outline;
  readonly #page: Page;
  readonly #at: number;
  readonly #wanted: Uint8Array;
  readonly #shared: Shared;
  readonly #places = new Map<NodeId, Place>();

  constructor(outline: Outline, at: number, wanted: Uint8Array, shared: Shared) {
    this.#outline = outline;
    this.#page = outline.page;
    this.#at = at;
    this.#wanted = wanted;
    this.#shared = shared;
  }

  run(): void {
    this.#places.set(DOCUMENT, this.#shared.root);
    for (let node = DOCUMENT; node < this.#page.size; node++) {
      if (!this.#wanted[node]) node = this.#page.end(node) - 1;
      else if (!this.#page.isText(node)) this.#placeChildren(node);
    }
  }

  #placeChildren(parent: NodeId): void {
    const page = this.#page;
    const { landmarks, scheme } = this.#shared;
    // A label that the page has many times ("total:") is found from the last that it has once ("Area").
    let section: Origin = { place: this.#places.get(parent), counts: new Map() };
    let origin = section;
    for (let node = parent + 1; node < page.end(parent); node = page.end(node)) {
      if (page.isText(node) && page.opening(node, 1) === 0) continue;
      const found = scheme === "labels" ? landmarks.label(this.#at, node) : undefined;
      if (found) {
        const place = this.#placeLabel(node, found, section);
        if (place) this.#places.set(node, place);
        if (found.leaf.role === "label") {
          origin = { place, label: { node, found }, counts: new Map() };
          if (landmarks.isUnique(found.test)) section = origin;
          continue;
        }
        this.#count(node, origin);
      } else this.#placeNode(node, origin);
    }
  }

  #placeLabel(node: NodeId, found: LabelNode, section: Origin): Place | undefined {
    const sturdiness = found.leaf.explicit ? STURDINESS.label : STURDINESS.invariant;
    if (this.#shared.landmarks.isUnique(found.test)) return this.#landmark(node, found.test, sturdiness);
    const header = this.#spanningHeader(node);
    if (header) {
      const spell = (): Spellings => [[ANY_DEPTH, header.step(), where(along("following", found.test.step()), 1)]];
      return this.#shared.root.step(`${header.key} over ${found.test.key}`, sturdiness, spell).reach(this.#at, node);
    }
    return this.#nth(node, section, found.test, bump(section.counts, found.test.key), sturdiness);
  }

  /** Keeps a step along the siblings from running on past the next label. */
  #guarded(step: AxisStep, { label }: Pick<Origin, "label">): AxisStep {
    if (!label || this.#page.isText(label.node)) return step;
    const test = this.#shared.landmarks.classOf(this.#page, label.node)?.test ?? tagged(this.#page.tag(label.node));
    return where(step, where(along("preceding-sibling", test.step()), 1, label.found.predicate));
  }

  #placeNode(node: NodeId, origin: Origin): void {
    const page = this.#page;
    const position = this.#count(node, origin);
    const value = origin.label && this.#placeValue(node, origin);
    if (!this.#wanted[node]) return;
    const places = [value];
    if (page.isText(node)) places.push(this.#nth(node, origin, FILLED_TEXT, position, STURDINESS.text));
    else places.push(...this.#placeElement(node, origin, position));
    // Paths into the node go on from the sturdiest path to it.
    const best = maxBy(places, (place) => place?.sturdiness ?? Number.NEGATIVE_INFINITY);
    if (best && best.steps < MOST_STEPS) this.#places.set(node, best);
  }

  /** The first sibling after a label that has anything to read is its value, be it text, a link or a cell. */
  #placeValue(node: NodeId, origin: Origin): Place | undefined {
    const page = this.#page;
    if (origin.counts.has("value")) return undefined;
    const reads = leafCount(this.#outline, node) > 0;
    if (!reads && BLANK.test(page.stringValue(node))) return undefined;
    const position = bump(origin.counts, "node");
    if (!reads || isStruck(page, node) || hides(page, node)) return undefined;
    origin.counts.set("value", 1);
    if (!this.#wanted[node]) return undefined;
    const spell = (): Spellings => {
      const tag = page.tag(node);
      const any = where(along("following-sibling", ANY_NODE), OWN_TEXT, position);
      const byTag =
        page.isText(node) || (INLINE.has(tag) && tag !== "span")
          ? any
          : where(along("following-sibling", element(tag)), 1);
      const labelTag = page.tag(origin.label?.node ?? node);
      const careful =
        labelTag === tag || labelTag === "#text"
          ? this.#guarded(any, origin)
          : where(any, not(along("self", element(labelTag))));
      return [[byTag], [any], [careful]];
    };
    return origin.place?.step(`value ${position}`, 1, spell).reach(this.#at, node);
  }

  #placeElement(node: NodeId, origin: Origin, position: number): (Place | undefined)[] {
    const page = this.#page;
    const { landmarks, scheme } = this.#shared;
    const tag = page.tag(node);
    if (tag === "tbody" && position === 1 && !origin.label)
      return [origin.place?.step("rows", 1, () => ROWS).reach(this.#at, node)];
    const named = scheme === "absolute" ? undefined : landmarks.named(page, node);
    const places = [named && this.#landmark(node, named.test, named.sturdiness)];
    if (scheme !== "labels") return [...places, this.#nth(node, origin, tagged(tag), position, STURDINESS.position)];

    if (tag === "td") places.push(this.#placeUnderHeader(node));
    if (tag === "td") this.#placeBesideHeader(node);
    const row = rowTest(this.#outline, node, (inner) => landmarks.label(this.#at, inner));
    const byClass = landmarks.classOf(page, node);
    if (byClass?.unique) places.push(this.#landmark(node, byClass.test, STURDINESS.uniqueClass));
    if (row) places.push(this.#nth(node, origin, row, bump(origin.counts, row.key), STURDINESS.row));
    else if (byClass) {
      places.push(this.#nth(node, origin, byClass.test, origin.counts.get(byClass.test.key) ?? 1, STURDINESS.class));
    } else places.push(this.#nth(node, origin, tagged(tag), position, STURDINESS.position));
    return places;
  }

  /** A cell in the row below a header, whichever column that header is in. */
  #placeUnderHeader(cell: NodeId): Place | undefined {
    const { landmarks } = this.#shared;
    const header = headerAbove(this.#outline, cell);
    const found = header === undefined ? undefined : landmarks.label(this.#at, header);
    if (!found || !landmarks.isUnique(found.test)) return undefined;
    const spell = (): Spellings => {
      const label = found.test.step();
      const column = infix("+", call("count", anywhere(label, along("preceding-sibling", ANY_ELEMENT))), 1);
      return [[ANY_DEPTH, label, where(along("following", element("tr")), 1), where(ANY_ELEMENT, column)]];
    };
    return this.#shared.root.step(`under ${found.test.key}`, STURDINESS.row, spell).reach(this.#at, cell);
  }

  /** The label of a cell that spans the row of this one, here or on another page. */
  #spanningHeader(cell: NodeId): NodeTest | undefined {
    const { landmarks } = this.#shared;
    const header = headerBeside(this.#page, cell);
    const test = header === undefined ? undefined : landmarks.label(this.#at, header)?.test;
    return test && landmarks.spansRows(test) && landmarks.isUnique(test) ? test : undefined;
  }

  /** The cells of the rows that one header spans are the items of its value. */
  #placeBesideHeader(cell: NodeId): void {
    const header = this.#spanningHeader(cell);
    const cells = cellsOf(this.#page, this.#page.parent(cell));
    if (!header || cells.length > (cells[0] === headerBeside(this.#page, cell) ? 2 : 1)) return;
    const family = this.#shared.root.step(`beside ${header.key}`, STURDINESS.label, () => [
      spannedCells(header.step()),
    ]);
    family.all[this.#at] ??= [];
    family.all[this.#at].push(cell);
  }

  #landmark(node: NodeId, test: NodeTest, sturdiness: number): Place {
    return this.#shared.root
      .step(`any ${test.key}`, sturdiness, () => [[ANY_DEPTH, test.step()]])
      .reach(this.#at, node);
  }

  /** Counts a sibling under each test that it passes, and gives its position among those of its tag. */
  #count(node: NodeId, { counts }: Origin): number {
    const tag = this.#page.tag(node);
    if (this.#shared.scheme === "labels" && tag[0] !== "#") {
      for (const key of this.#shared.landmarks.classKeys(this.#page, node)) bump(counts, key);
    }
    return bump(counts, tag);
  }

  #nth(
    node: NodeId,
    { place, label }: Origin,
    test: NodeTest,
    position: number,
    sturdiness: number,
  ): Place | undefined {
    if (!place) return undefined;
    const family = label
      ? place.step(`after ${test.key}`, STURDINESS.sibling, () => {
          const step = along("following-sibling", test.step());
          return [[step], [this.#guarded(step, { label })]];
        })
      : place.step(test.key, 1, () => [[test.step()]]);
    family.all[this.#at] ??= [];
    family.all[this.#at].push(node);
    if (position > MOST_POSITIONS) return undefined;
    return family
      .member(position, position === 1 ? sturdiness : sturdiness * STURDINESS.later, position)
      .reach(this.#at, node);
  }
}

/** Paths to a table's rows that hold whether or not a parser inserts `tbody`. The first lets in nested tables. */
const ROWS: Spellings = [
  [ANY_DEPTH],
  [where(along("descendant", element("tr")), 1), PARENT],
  [where(along("descendant", element("tr")), not(along("parent", element("thead"))), 1), PARENT],
];

function bump(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
