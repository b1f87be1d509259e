// The content of a page: one record, or a list of them.
import { escapeUTF8 as escaped } from "entities";
import type { Design, DesignRow } from "./design.ts";
import { Random } from "./random.ts";
import type { SyntheticRecord, SyntheticSite } from "./sites.ts";
import { REMARKS } from "./tuning.ts";
import { phrase } from "./words.ts";

export interface Hyperlink {
  href: string;
  text: string;
}

/** The elements of the block of facts, a row, a label and a value. */
const TAGS: Record<Design["layout"], [string, string, string, string]> = {
  table: ["table", "tr", "th", "td"],
  definitions: ["dl", "", "dt", "dd"],
  list: ["ul", "li", "b", ""],
  blocks: ["div", "div", "div", "div"],
  paragraphs: ["section", "p", "strong", "span"],
};

export function element(tag: string, className: string, html: string): string {
  return tag ? `<${tag}${className && ` class="${className}"`}>${html}</${tag}>` : html;
}

export function link({ href, text }: Hyperlink): string {
  return `<a href="${escaped(href)}">${escaped(text)}</a>`;
}

export function linkList(anchors: readonly Hyperlink[], className = ""): string {
  return element("ul", className, anchors.map((anchor) => `<li>${link(anchor)}</li>`).join(""));
}

export function headingOf({ printed }: SyntheticRecord): string {
  return printed[0];
}

function valueMarkup(design: Design, row: DesignRow, record: SyntheticRecord): string {
  const text = record.printed[row.attribute] || design.placeholder;
  return text ? row.wrappers.reduceRight((html, tag) => element(tag, "", html), escaped(text)) : "";
}

function facts(design: Design, record: SyntheticRecord, remark?: string): string {
  const { classes } = design;
  const [blockTag, rowTag, labelTag, valueTag] = TAGS[design.layout];
  const pairs = design.rows.map((row) => [row.label, valueMarkup(design, row, record)]);
  if (remark) pairs.splice(design.remarkAt, 0, ["Remark", remark]);
  const rows = pairs
    .filter(([, value]) => value)
    .map(([label, value]) => {
      const labelHtml = element(labelTag, classes.label, escaped(label) + design.afterLabel);
      return element(rowTag, classes.row, `${labelHtml} ${element(valueTag, classes.value, value)}`);
    });
  return element(blockTag, classes.facts, `\n${rows.join("\n")}\n`);
}

export function detailMarkup({ name, design }: SyntheticSite, record: SyntheticRecord): string {
  const random = new Random(name, record.key, "remark");
  const remark = random.chance(REMARKS) ? phrase(random, 4) : undefined;
  return `${element("h1", design.classes.title, escaped(headingOf(record)))}\n${facts(design, record, remark)}`;
}

export function listingMarkup(
  design: Design,
  records: readonly SyntheticRecord[],
  hrefOf: (record: SyntheticRecord) => string,
): string {
  const { classes, heading, rows } = design;
  const title = (record: SyntheticRecord): string => link({ href: hrefOf(record), text: headingOf(record) });
  if (design.listLayout === "cards") {
    const card = (record: SyntheticRecord): string =>
      element("article", classes.item, element("h3", classes.title, title(record)) + facts(design, record));
    return element("div", classes.list, records.map(card).join("\n"));
  }
  const head = [heading, ...rows].map((row) => element("th", classes.label, escaped(row.label))).join("");
  const body = records.map((record) => {
    const cells = rows.map((row) => element("td", classes.value, valueMarkup(design, row, record)));
    return element("tr", classes.item, element("td", classes.title, title(record)) + cells.join(""));
  });
  return element("table", classes.list, `<thead><tr>${head}</tr></thead><tbody>\n${body.join("\n")}\n</tbody>`);
}
