import { collapse, joinList } from "../core/text.ts";
import type { NodeId, Page } from "../html/page.ts";
import { compileXPath, type XPath } from "../html/xpath/index.ts";
import { type Alternative, CELL_MARK, type Extractor, type Rule, type Wrapper } from "./model.ts";
import { compileSteps } from "./steps.ts";
import { LEAST_TEMPLATE_SHARE } from "./tuning.ts";

/** The cell that a rule gives on a page, or on one record of it. */
export type CellReader = (page: Page, context?: NodeId) => string;

export interface PageExtraction {
  /** The page is not of the site's template, and gives nothing. */
  stray: boolean;
  /** A cell for each field of each record. */
  records: string[][];
  /** The same for each child list. */
  lists: string[][][];
}

export function compileWrapper(wrapper: Wrapper): (page: Page) => PageExtraction {
  const isStray = compileStrayTest(wrapper.template);
  const records = compileExtractor(wrapper);
  const lists = (wrapper.lists ?? []).map(compileExtractor);
  return (page) =>
    isStray(page)
      ? { stray: true, records: [], lists: lists.map(() => []) }
      : { stray: false, records: records(page), lists: lists.map((list) => list(page)) };
}

export function compileStrayTest(template: readonly string[] = []): (page: Page) => boolean {
  const marks = template.map(compileXPath);
  return (page) => {
    let missing = marks.length * LEAST_TEMPLATE_SHARE;
    for (let i = 0; i < marks.length && missing > 0; i++) if (marks[i].holds(page)) missing--;
    return missing > 0;
  };
}

/** The records of a page. One without any value is no record. */
export function compileExtractor({ records, fields }: Extractor): (page: Page) => string[][] {
  const starts = compileXPath(records ?? "/");
  const readers = fields.map((field) => compileRule(field.rule, field.list));
  return (page) =>
    starts
      .nodes(page)
      .map((start) => readers.map((read) => read(page, start)))
      .filter((cells) => cells.some(Boolean));
}

export function compileRule(rule: Rule, list = false): CellReader {
  const readers = rule.map((alternative) => compileAlternative(alternative, list));
  return (page, context) => {
    for (const read of readers) {
      const cell = read(page, context);
      if (cell !== "") return cell;
    }
    return "";
  };
}

function compileAlternative({ xpath: source, cells, steps = [] }: Alternative, list: boolean): CellReader {
  const xpath = compileXPath(source);
  if (!list && !cells && steps.length === 0) return (page, context) => collapse(xpath.text(page, context));
  const transform = compileSteps(steps);
  const readers = cells?.map((cell) => compileRule(cell.rule, cell.list));
  const select: XPath["texts"] = readers
    ? (page, context) =>
        xpath.nodes(page, context).map((node) => readers.map((read) => read(page, node)).join(CELL_MARK))
    : xpath.texts;
  return (page, context) => {
    const texts = transform(select(page, context), page);
    return list ? joinList(texts) : (texts[0] ?? "");
  };
}
