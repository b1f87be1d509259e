// One kind of page may come in several templates. Each is learned alone, and their rules become alternatives.
import { spread } from "../../core/collections.ts";
import { claimName } from "../../core/text.ts";
import type { Page } from "../../html/page.ts";
import type { Expression } from "../../html/xpath/ast.ts";
import { among, not, printXPath, unionOf } from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { parseXPath } from "../../html/xpath/parser.ts";
import { compileExtractor } from "../../wrapper/apply.ts";
import type { Rule } from "../../wrapper/model.ts";
import { pairFields } from "../detail/template/templates.ts";
import type { Draft, DraftField } from "../draft.ts";
import { trialWrapper } from "../drafts.ts";

export interface LearnedTemplate {
  draft: Draft;
  pages: Page[];
}

const PAGES_COMPARED = 12;
/** With fewer pages, a field that the other template lacks may be any text. */
const PAGES_FOR_NEW_FIELDS = 3;

/** One draft for both. Undefined if they have too little in common to be one table. */
export function joinTemplates(main: LearnedTemplate, extra: LearnedTemplate): Draft | undefined {
  const [own, others] = [main, extra].map((side) => withValues(side.draft.fields, side));
  const twins = pairFields(own, others);
  if (twins.size < Math.min(2, own.length)) return undefined;
  const [mainOnly, extraOnly] = [keptFrom(extra, main), keptFrom(main, extra)];
  const taken = new Set(own.map(({ name }) => name));
  const twinOf = new Map([...twins].map(([other, twin]) => [twin, other]));
  const fields = main.draft.fields.map((field, at) => {
    const twin = twinOf.get(own[at]);
    const rule = [...mainOnly(field, twin), ...(twin ? extraOnly(twin, own[at]) : [])];
    return { ...field, list: field.list || Boolean(twin?.list), rule };
  });
  const added = extra.draft.fields.flatMap((field, at) =>
    twins.has(others[at]) || (!main.draft.records && extra.pages.length < PAGES_FOR_NEW_FIELDS)
      ? []
      : { ...field, name: claimName(field.name, taken), rule: extraOnly(field) },
  );
  const [first, second] = [main.draft.records, extra.draft.records];
  // What is the main list of one template may be a side box in the other.
  const leaks = second && main.pages.some((page) => compileXPath(second).holds(page));
  const records = first && second && unionOf([first, leaks ? unless(second, parseXPath(first)) : second]);
  return { ...main.draft, records, fields: [...fields, ...added] };
}

function withValues(fields: DraftField[], { draft, pages }: LearnedTemplate): (DraftField & { values: string[] })[] {
  const rows = spread(pages, PAGES_COMPARED).flatMap(
    compileExtractor(trialWrapper({ records: draft.records, fields })),
  );
  return fields.map((field, at) => ({ ...field, values: rows.map((row) => row[at]) }));
}

/** Gives a field's rule, kept from the `foreign` template's pages if it would read something else there. */
function keptFrom(foreign: LearnedTemplate, home: LearnedTemplate): (field: DraftField, twin?: DraftField) => Rule {
  const { records, template = [] } = foreign.draft;
  const sign = (records ? [records] : template).find((xpath) => {
    const test = compileXPath(xpath);
    return foreign.pages.every((page) => test.holds(page)) && !home.pages.some((page) => test.holds(page));
  });
  return (field, twin) => {
    const [read, right] = withValues(twin ? [field, twin] : [field], foreign);
    if (!sign || read.values.every((value, row) => value === "" || value === right?.values[row])) return field.rule;
    return field.rule.map((alternative) =>
      compileXPath(alternative.xpath).selectsNodes
        ? { ...alternative, xpath: unless(alternative.xpath, parseXPath(sign)) }
        : alternative,
    );
  };
}

function unless(xpath: string, sign: Expression): string {
  return printXPath(among(parseXPath(xpath), not(sign)));
}
