// The words before a value. A rule that counts positions takes no notice when they change, so health does.
import { commonest, share, spread } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { DOCUMENT, type Page } from "../../html/page.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import type { Draft } from "../../learn/draft.ts";
import { compileRule } from "../../wrapper/apply.ts";
import type { Rule } from "../../wrapper/model.ts";
import { LABEL_RECORDS, LABEL_SHARE } from "./tuning.ts";

/** A rule for the text just before what another rule selects. */
export function besideRule(rule: Rule): Rule {
  return rule
    .filter(({ xpath }) => compileXPath(xpath).selectsNodes)
    .map(({ xpath }) => ({
      xpath: `(${xpath})[1]/preceding::text()[normalize-space(translate(., ':\u00a0', ''))][1]`,
    }));
}

/** The draft, with the label noted that stands before each field's value, where the rule does not look for it. */
export function noteLabels(draft: Draft, pages: Page[]): Draft {
  const starts = compileXPath(draft.records ?? "/");
  const records = spread(
    spread(pages, LABEL_RECORDS).flatMap((page) =>
      (draft.records ? starts.nodes(page) : [DOCUMENT]).map((node) => ({ page, node })),
    ),
    LABEL_RECORDS,
  );
  const fields = draft.fields.map((field) => {
    const label = field.labels.find(({ distance }) => distance === 0)?.text;
    if (!label || quotes(field.rule, label)) return field;
    const read = compileRule(besideRule(field.rule));
    const seen = records.map(({ page, node }) => read(page, node)).filter(Boolean);
    const beside = commonest(seen);
    const steady = beside !== undefined && share(seen, (text) => text === beside) >= LABEL_SHARE;
    return steady && fold(beside) !== "" && fold(label).endsWith(fold(beside)) ? { ...field, beside } : field;
  });
  return { ...draft, fields };
}

function quotes(rule: Rule, label: string): boolean {
  return rule.every((alternative) => JSON.stringify(alternative).includes(label));
}
