// An example outlives its page. Once the price has changed or the page is gone, the rule that it taught speaks for it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { spread } from "../../core/collections.ts";
import type { Monitor } from "../../core/monitor.ts";
import { snakeCase } from "../../core/text.ts";
import { fileStems } from "../../io/output/file-names.ts";
import { readWrapper } from "../../io/output/wrappers.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { draftOf } from "../../learn/drafts.ts";
import { closeness, meaningOf } from "../../learn/examples/compare.ts";
import type { Example } from "../../learn/examples/model.ts";
import { inlineRunner } from "../../runtime/local.ts";
import { applyToPages } from "../../runtime/sites/passes.ts";
import type { FieldExample, Wrapper, WrapperField } from "../../wrapper/model.ts";

/** The pages among which one is sought to stand in for a page that is gone. */
const STAND_INS = 8;

export interface Renewal {
  examples: Example[];
  /** The wrapper with the user's own examples in place of what stood in for them. */
  restore: (wrapper: Wrapper) => Wrapper;
}

export function isSameExample(a: FieldExample, b: FieldExample): boolean {
  return a.page === b.page && a.record === b.record && a.value === b.value;
}

/** `folder` holds the wrappers of the last command. */
export async function renewExamples(
  given: Example[],
  sites: SitePages[],
  folder: string,
  { onWarning }: Monitor,
): Promise<Renewal> {
  let examples = given;
  const swaps: { site: string; own: FieldExample; standIn: FieldExample }[] = [];
  const stems = fileStems(sites.map(({ name }) => name));
  for (const site of sites) {
    const path = join(folder, "wrappers", `${stems.get(site.name)}.json`);
    const own = given.filter((example) => example.site === site.name);
    const wrapper = own.length > 0 && existsSync(path) ? readWrapper(path) : undefined;
    if (!wrapper?.fields.some((field) => field.examples)) continue;
    const named = site.pages.filter(({ page }) => own.some((example) => example.page === page));
    const isAnyGone = own.some((example) => named.every(({ page }) => page !== example.page));
    const pages = [...new Set([...named, ...(isAnyGone ? spread(site.pages, STAND_INS) : [])])];
    const draft = { ...draftOf(wrapper), lists: undefined };
    const { records, fields } = (await applyToPages({ ...site, pages }, draft, await inlineRunner())).site;
    const renewed = own.flatMap((example) => {
      const { page, record, source } = example;
      const isGone = named.every((other) => other.page !== page);
      const cells = Object.entries(example.values).flatMap(([column, value]): [string, FieldExample][] => {
        const cell = { page, record, value };
        const field = fields[fieldTaughtBy(wrapper.fields, column, cell)];
        if (!field) return [[column, cell]];
        const row = isGone
          ? field.values.findIndex(
              (now, at) => isAlike(now, value) && own.every((other) => other.page !== records[at].page),
            )
          : records.findIndex((origin) => origin.page === page && origin.record === record);
        const now = field.values[row] ?? "";
        if (isGone ? row < 0 : closeness(now, value, field.list) || !isAlike(now, value))
          return isGone ? [] : [[column, cell]];
        const standIn = { page: records[row].page, record: records[row].record, value: now };
        swaps.push({ site: site.name, own: cell, standIn });
        return [[column, standIn]];
      });
      const changed = cells.filter(([column, cell]) => cell.page !== page || cell.value !== example.values[column]);
      if (changed.length === 0 && cells.length === Object.keys(example.values).length) return example;
      const news = isGone ? "is gone" : `now has the ${changed[0][0]} "${changed[0][1].value}"`;
      onWarning?.(`${source}: ${page} of ${site.name} ${news}; the rule that it taught is kept`);
      return cells.map(([column, { value, ...place }]) => ({ ...example, ...place, values: { [column]: value } }));
    });
    examples = [...examples.filter((example) => example.site !== site.name), ...renewed];
  }
  const restore = (wrapper: Wrapper): Wrapper => {
    const owners = (cell: FieldExample): FieldExample[] => {
      const own = swaps.filter(({ site, standIn }) => site === wrapper.site && isSameExample(standIn, cell));
      return own.length > 0 ? own.map((swap) => swap.own) : [cell];
    };
    return {
      ...wrapper,
      fields: wrapper.fields.map((field) => ({ ...field, examples: field.examples?.flatMap(owners) })),
    };
  };
  return { examples, restore };
}

/** Its place, or -1. Two columns may have had one value. */
function fieldTaughtBy(fields: WrapperField[], column: string, cell: FieldExample): number {
  const taught = fields.filter(({ examples }) => examples?.some((other) => isSameExample(other, cell)));
  return fields.indexOf(taught.find(({ name }) => snakeCase(name) === column) ?? taught[0]);
}

/** A rule that gives a word where it gave a sum has slipped, and speaks for nothing. */
function isAlike(now: string, before: string): boolean {
  return now !== "" && before !== "" && Boolean(meaningOf(now)) === Boolean(meaningOf(before));
}
