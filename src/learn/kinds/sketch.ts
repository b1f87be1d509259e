// What is kept of a page to tell its kind: small, plain JSON, so that threads can hand it over.
import { ancestors, contains, hash, type Outline } from "../../html/outline.ts";
import { DOCUMENT, type NodeId, type Page } from "../../html/page.ts";
import { readText } from "../../html/reading.ts";
import { stableClasses } from "../../html/selectors.ts";

export interface PageSketch {
  title: string;
  /** The texts that may name its subject: main headings, then texts that the title repeats, then subheadings. */
  headings: SketchedHeading[];
  /** The types that its metadata declares, such as "product". */
  declared: string[];
  /** The folders of its address or file. */
  folders: string[];
  leaves: SketchedLeaf[];
}

interface SketchedHeading {
  text: string;
  /** Its place among the leaves. */
  leaf: number;
  /** Hashes of the elements around it. */
  around: number[];
}

/** Hashes of a leaf's place in the markup, its text and its look ("$9.9", or 0), and whether it is a link. */
export type SketchedLeaf = [place: number, text: number, look: number, linked: boolean];

/** The looks of longer texts. */
const SENTENCE = 1;
export const PROSE = 2;

/** Enough for the labels of a sheet of properties. Later leaves of one place only lengthen a list. */
const LEAVES_IN_PLACE = 24;
const MOST_LEAVES = 1500;
const MOST_HEADINGS = 6;
/** A class further up than this says little about a text. */
const PLACE_DEPTH = 4;
const MOST_ANCESTORS = 30;
const SHORT_TEXT = 40;
const LONG_TEXT = 160;
const FRAME_TAGS = ["nav", "footer", "aside"];

/** `address` is the page's URL, or else its path in the site's folder. */
export function sketchPage({ page, leaves }: Outline, address = page.url ?? ""): PageSketch {
  const frame = new Uint8Array(page.size);
  for (const tag of FRAME_TAGS) for (const node of page.tagged(tag)) frame.fill(1, node, page.end(node));
  const [titleNode] = page.tagged("title");
  const title = titleNode === undefined ? "" : readText(page, titleNode).slice(0, LONG_TEXT);
  const [main, lesser] = ["h1", "h2"].map((tag) => page.tagged(tag).slice(0, MOST_HEADINGS));
  const ranked: SketchedHeading[][] = [[], [], []];
  const filled = new Map<number, number>();
  const sketched: SketchedLeaf[] = [];
  for (const { node, text } of leaves) {
    if (sketched.length >= MOST_LEAVES) break;
    if (frame[node] || page.parent(node) === titleNode) continue;
    const { place, linked } = placeOf(page, node);
    const before = filled.get(place) ?? 0;
    filled.set(place, before + 1);
    if (before >= LEAVES_IN_PLACE) continue;
    const isAround = (heading: NodeId): boolean => contains(page, heading, node);
    const h1 = main.find(isAround);
    const inTitle = text.length > 3 && title.includes(text);
    const headings = h1 ? ranked[0] : inTitle ? ranked[1] : lesser.some(isAround) ? ranked[2] : undefined;
    if (headings && headings.length < MOST_HEADINGS) {
      const whole = h1 === undefined ? text : readText(page, h1).slice(0, LONG_TEXT);
      headings.push({ text: whole, leaf: sketched.length, around: surroundings(page, node) });
    }
    // A label may share its leaf with its value.
    const colon = text.length > LONG_TEXT ? -1 : text.search(/[:：] ?\S/);
    for (const part of colon > 1 && colon < SHORT_TEXT ? [text.slice(0, colon), text.slice(colon + 1).trim()] : [text])
      sketched.push([
        place,
        hash(
          0,
          part
            .slice(0, LONG_TEXT)
            .replace(/ ?[:：]$/, "")
            .toLowerCase(),
        ),
        lookOf(part),
        linked,
      ]);
  }
  return {
    title,
    headings: ranked.flat(),
    declared: declaredTypes(page),
    folders: foldersOf(address),
    leaves: sketched,
  };
}

function surroundings(page: Page, node: NodeId): number[] {
  const names = ancestors(page, node, MOST_ANCESTORS).flatMap((outer) => stableClasses(page, outer));
  return [...new Set(names)].map((name) => hash(0, name));
}

function placeOf(page: Page, leaf: NodeId): { place: number; linked: boolean } {
  let place = 0;
  let linked = false;
  let node = page.isText(leaf) ? page.parent(leaf) : leaf;
  for (let depth = 0; node > DOCUMENT && depth < PLACE_DEPTH; node = page.parent(node), depth++) {
    const tag = page.tag(node);
    linked ||= tag === "a";
    const name = stableClasses(page, node)[0] ?? "";
    place = hash(place, tag + name);
    if (name) break;
  }
  return { place, linked };
}

/** Words alone, such as a label or a name, have no look. */
function lookOf(text: string): number {
  if (text.length > SHORT_TEXT) return text.length > LONG_TEXT ? PROSE : SENTENCE;
  return /\d/.test(text) ? hash(0, text.replace(/\d[\d,]*/g, "9").replace(/\p{Lu}\p{L}*/gu, "A")) : 0;
}

function foldersOf(address: string): string[] {
  return address
    .replace(/^(?:[a-z]+:)?\/\/[^/]*|[?#].*|\/(?:index\.\w+)?$/g, "")
    .split("/")
    .slice(0, -1)
    .filter((folder) => /^\p{L}[\p{L}_-]+$/u.test(folder));
}

/** Types that sites declare on every page, or for parts of one. */
const NO_SUBJECT = /^(?:web(?:site|page)|breadcrumb\w*|listitem|searchaction|entrypoint|imageobject|wp\w+|sitenav\w+)$/;

function declaredTypes(page: Page): string[] {
  // "article" is what many programs declare by default.
  const open = page
    .tagged("meta")
    .flatMap((node) => (page.attribute(node, "property") === "og:type" ? (page.attribute(node, "content") ?? []) : []));
  const linked = page
    .tagged("script")
    .filter((node) => page.attribute(node, "type") === "application/ld+json")
    .flatMap((node) => /"@type"\s*:\s*"([^"]{1,40})"/.exec(page.stringValue(node))?.[1] ?? []);
  const items = page.elements("itemtype").flatMap((node) => page.attribute(node, "itemtype") ?? []);
  const types = [...open.filter((type) => type !== "article"), ...linked, ...items.slice(0, 3)].map((type) =>
    type
      .replace(/.*[/:]/, "")
      .trim()
      .toLowerCase(),
  );
  return [...new Set(types)].filter((type) => type !== "" && !NO_SUBJECT.test(type));
}
