import { range } from "../../core/collections.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import { outline } from "../../html/outline.ts";
import type { Page } from "../../html/page.ts";
import { unionOf } from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { typeColumn } from "../../values/column.ts";
import type { Draft, DraftField, LearnOptions } from "../draft.ts";
import { findChildLists } from "../listing/children/child-lists.ts";
import { findFields } from "./fields/fields.ts";
import type { Finding } from "./fields/finding.ts";
import { findMarks, groupByTemplate, mergeFields } from "./template/templates.ts";
import { NAME_LENGTH } from "./tuning.ts";

const SCRIPT = compileXPath("//script");
const NAMES_BY_TYPE: Record<string, string> = { money: "price", integer: "number", decimal: "number" };

/** Learns a wrapper from pages that each describe one entity. */
export function learnDetail(pages: Page[], options: LearnOptions = {}): Draft {
  const all = pages.map(outline).filter(({ page, leaves }) => leaves.length > 0 || SCRIPT.holds(page));
  if (all.length === 0) return { fields: [] };
  const { lists, covered } = findChildLists(pages);
  const coveredOn = new Map(pages.map((page, at) => [page, covered[at]]));
  const templates = groupByTemplate(all)
    .map((outlines) => {
      const fields = findFields(
        outlines,
        outlines.map(({ page }) => coveredOn.get(page) ?? []),
        options,
      );
      return { fields, marks: findMarks(fields, all) };
    })
    // Error pages and indexes have a template too, but little to say in it.
    .filter(({ fields }, _, [main]) => fields.length >= Math.min(3, main.fields.length));
  const taken = new Set<string>();
  const fields = templates
    .map((template) => template.fields)
    .reduce(mergeFields)
    .map((finding) => draftField(finding, taken));
  return { fields, template: joinMarks(templates.map(({ marks }) => marks)), ...(lists.length > 0 && { lists }) };
}

function draftField(finding: Finding, taken: Set<string>): DraftField {
  const { rule, list, labels, values, probability } = finding;
  const labelled = labels.map(({ text }) => snakeCase(text).slice(0, NAME_LENGTH).replace(/_$/, "")).find(Boolean);
  const { type } = labelled ? { type: "text" } : typeColumn(values);
  const name = claimName(labelled ?? NAMES_BY_TYPE[type] ?? type, taken);
  const rivals = finding.rivals?.map((rival) => ({ rule: rival.rule, labels: rival.labels }));
  return { name, list, labels, rule, probability, ...(rivals?.length && { rivals }) };
}

/** Each mark is one that a page of any of the templates shows. */
function joinMarks(marks: string[][]): string[] | undefined {
  if (marks.some((own) => own.length < 2)) return undefined;
  const size = Math.max(...marks.map((own) => own.length));
  return range(size).map((at) => unionOf([...new Set(marks.map((own) => own[at % own.length]))]));
}
