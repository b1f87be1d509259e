// The marks by which a wrapper tells the pages of its kind from the site's other pages.
import { count, maxBy, range } from "../../core/collections.ts";
import type { Page } from "../../html/page.ts";
import { normalizeSpace, stableClasses, stableId } from "../../html/selectors.ts";
import type { Expression } from "../../html/xpath/ast.ts";
import {
  among,
  anywhere,
  attributeIs,
  classIs,
  element,
  equals,
  infix,
  not,
  OWN_TEXT,
  printXPath,
  where,
} from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { parseXPath } from "../../html/xpath/parser.ts";
import type { Draft } from "../draft.ts";

/** A test of a page, and the pages that pass it. */
interface PageTest {
  tree: Expression;
  passes: Set<Page>;
  /** From 0 to 1: how likely it is to tell the kinds apart on other pages too. */
  merit: number;
}

/** A page needs a third of them. */
const MARKS = 6;
/** The tests of one mark: one for each template. */
const MOST_TESTS = 5;
const FIELDS_TRIED = 30;
/** Every page has these, even if the sample's strays do not. */
const ANY_PAGE = /^\(*\/\/(?:h1|h2|title|meta|link|script)(?:$|[[/)])/;
const HEADINGS = new Set(["h1", "h2", "h3", "th", "dt", "title"]);
const SHORT_HEADING = 80;

/** Each mark holds on all the `wanted` pages, and on as few of the `others` as can be. */
export function marksBetween(draft: Draft, wanted: Page[], others: Page[]): string[] {
  const pages = [...wanted, ...others];
  // Only other pages show which elements belong to the site's frame.
  const elements = others.length > 0 ? elementTests(pages) : [];
  const tests = [...ruleTests(draft, pages), ...elements];
  const leaks = (test: PageTest): number => count(others, (page) => test.passes.has(page));
  const clean = tests.filter((test) => leaks(test) === 0);
  const guards = elements.filter(({ passes }) => !wanted.some((page) => passes.has(page)));
  const used: PageTest[] = [];
  const marks = range(MARKS).map(() => {
    const parts: Expression[] = [];
    for (let left = wanted; left.length > 0 && parts.length < MOST_TESTS; ) {
      const gain = (test: PageTest): number => {
        const covered = count(left, (page) => test.passes.has(page));
        // Marks that differ fail apart, so a used one must be a good deal better to come again.
        const fresh = 0.6 ** count(used, (other) => other === test);
        return covered > 0
          ? covered * test.merit * fresh - leaks(test) / (others.length + 1)
          : Number.NEGATIVE_INFINITY;
      };
      const best = maxBy(clean, gain) ?? maxBy(tests, gain);
      if (!best) break;
      used.push(best);
      parts.push(guarded(best, others, guards));
      left = left.filter((page) => !best.passes.has(page));
    }
    return parts;
  });
  return [...new Set(marks.filter(({ length }) => length > 0).map((parts) => printXPath(infix("|", ...parts))))];
}

/** Where other pages have all that a wanted one has, they are told by what they have besides. */
function guarded({ tree, passes }: PageTest, others: Page[], guards: PageTest[]): Expression {
  const refusals: Expression[] = [];
  for (let left = others.filter((page) => passes.has(page)); refusals.length < MOST_TESTS; ) {
    const best = maxBy(guards, (guard) => count(left, (page) => guard.passes.has(page)) || Number.NEGATIVE_INFINITY);
    if (!best) break;
    refusals.push(not(best.tree));
    left = left.filter((page) => !best.passes.has(page));
  }
  return refusals.length > 0 ? among(tree, ...refusals) : tree;
}

/** The places of the values say most about a page, and last as long as the wrapper does. */
function ruleTests({ records, template = [], fields }: Draft, pages: Page[]): PageTest[] {
  const rules = records
    ? [records]
    : fields.slice(0, FIELDS_TRIED).flatMap(({ rule }) => rule.map(({ xpath }) => xpath));
  return [...new Set([...template, ...rules])].flatMap((xpath, at, { length }) => {
    const compiled = compileXPath(xpath);
    if (!compiled.selectsNodes || ANY_PAGE.test(xpath)) return [];
    return {
      tree: parseXPath(xpath),
      passes: new Set(pages.filter((page) => compiled.holds(page))),
      merit: 1 - at / length / 10,
    };
  });
}

/** Elements with a class or an id, and headings by their text. */
function elementTests(pages: Page[]): PageTest[] {
  const tests = new Map<string, PageTest>();
  for (const page of pages) {
    const add = (tag: string, key: string, condition: () => Expression, merit: number): void => {
      const known = tests.get(tag + key);
      if (known) known.passes.add(page);
      else tests.set(tag + key, { tree: anywhere(where(element(tag), condition())), passes: new Set([page]), merit });
    };
    const lastTagWith = new Map<readonly string[], string>();
    for (const node of page.elements()) {
      const tag = page.tag(node);
      const id = stableId(page, node);
      if (id) add(tag, `#${id}`, () => attributeIs("id", id), 0.55);
      const classes = stableClasses(page, node);
      if (classes.length > 0 && lastTagWith.get(classes) !== tag) {
        lastTagWith.set(classes, tag);
        for (const name of classes) add(tag, `.${name}`, () => classIs(name), 0.5);
      }
      const text = HEADINGS.has(tag) ? normalizeSpace(page.stringValue(node)) : "";
      if (text && text.length <= SHORT_HEADING) add(tag, ` ${text}`, () => equals(OWN_TEXT, text), 0.45);
    }
  }
  // Of the tests that the same pages pass, a few are enough.
  const seen = new Map<string, number>();
  const places = new Map(pages.map((page, at) => [page, at]));
  return [...tests.values()]
    .sort((a, b) => b.merit - a.merit)
    .filter(({ passes }) => {
      const key = [...passes].map((page) => places.get(page)).join();
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return (seen.get(key) ?? 0) <= MARKS;
    });
}
