// A wrapper's results as nested JSON, XML or flat CSV.
import { groupBy } from "../../core/collections.ts";
import { type Extracted, flatRows } from "../../wrapper/oxpath/results.ts";
import { type CsvOptions, csvText } from "../output/csv.ts";
import { jsonText } from "../output/folder.ts";
import type { PageResult } from "./run.ts";

export const FORMATS = ["json", "xml", "csv"] as const;
export type OXPathFormat = (typeof FORMATS)[number];

/** What a wrapper gave: once from its own `doc(…)`, or once for each saved page. */
export type OXPathResults = { header: string[] } & ({ extracted: Extracted[] } | { pages: PageResult[] });

export function printResults(results: OXPathResults, format: OXPathFormat, options: CsvOptions): string {
  if (format === "json") return jsonText(jsonOf(results));
  if (format === "xml") return xmlOf(results);
  const { header, rows } = tableOf(results);
  return csvText(header, rows, options);
}

export function tableOf(results: OXPathResults): { header: string[]; rows: string[][] } {
  const { header } = results;
  if ("extracted" in results) return { header, rows: flatRows(results.extracted, header) };
  const rows = results.pages.flatMap(({ site, page, extracted }) =>
    flatRows(extracted, header).map((cells, i) => [site, page, String(i + 1), ...cells]),
  );
  return { header: ["_site", "_page", "_record", ...header], rows };
}

/** Records are always arrays. A value is one in every record if it repeats in any, so that all have one shape. */
function jsonOf(results: OXPathResults): unknown {
  const lists = new Set<string>();
  const findLists = (children: Extracted[]): void => {
    const seen = new Set<string>();
    for (const child of children) {
      if ("children" in child) findLists(child.children);
      else (seen.has(child.column) ? lists : seen).add(child.column);
    }
  };
  const content = (node: Extracted): unknown => ("value" in node ? node.value : object(node.children));
  const member = (nodes: Extracted[]): unknown =>
    nodes.length === 1 && "value" in nodes[0] && !lists.has(nodes[0].column) ? nodes[0].value : nodes.map(content);
  const object = (children: Extracted[]): object =>
    Object.fromEntries([...groupBy(children, ({ name }) => name)].map(([name, nodes]) => [name, member(nodes)]));
  for (const { extracted } of "pages" in results ? results.pages : [results]) findLists(extracted);
  if ("extracted" in results) return object(results.extracted);
  return results.pages.map(({ site, page, extracted }) => ({ _site: site, _page: page, ...object(extracted) }));
}

function xmlOf(results: OXPathResults): string {
  const body =
    "extracted" in results
      ? elements(results.extracted, "  ")
      : results.pages
          .map(
            ({ site, page, extracted }) =>
              `  <page site="${xmlText(site)}" name="${xmlText(page)}">\n${elements(extracted, "    ")}  </page>\n`,
          )
          .join("");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<results>\n${body}</results>\n`;
}

function elements(nodes: Extracted[], indent: string): string {
  const element = (node: Extracted): string => {
    // A prefix would need a namespace, and XML has no Latin-1 symbols in its names.
    const name = node.name.replace(/[:\u0080-\u00bf\u2070-\u2bff]/g, "_");
    const content = "value" in node ? xmlText(node.value) : `\n${elements(node.children, `${indent}  `)}${indent}`;
    return `${indent}<${name}>${content}</${name}>\n`;
  };
  return nodes.map(element).join("");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

/** XML 1.0 cannot hold control characters, even as references. */
function xmlText(text: string): string {
  return text.replace(/[&<>"\ufffe\uffff]|(?![\t\n])[\p{Cc}\p{Cs}]/gu, (character) => ENTITIES[character] ?? "\ufffd");
}
