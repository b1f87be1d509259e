// The parts of a page in which a record's value may stand.
import { outline } from "../../html/outline.ts";
import { DOCUMENT, type Page } from "../../html/page.ts";
import { printXPath } from "../../html/xpath/build.ts";
import { compileXPath } from "../../html/xpath/index.ts";
import { compileRule } from "../../wrapper/apply.ts";
import { siblingStep } from "../candidates/paths.ts";
import { Probe } from "../candidates/probe.ts";
import type { Draft } from "../draft.ts";
import { textsOf } from "./locate.ts";

export interface RecordScope {
  probe: Probe;
  /** What leads from the record to it, as the start of an XPath. */
  prefix: string;
}

/** The siblings that a record of a listing may run on into. */
const MOST_SIBLINGS = 8;

/** A page's records, as `_record` counts them. */
export function recordsOn(page: Page, { records, fields }: Draft): Probe[] {
  const whole = outline(page);
  if (!records) return [new Probe(whole, DOCUMENT)];
  const readers = fields.map(({ rule, list }) => compileRule(rule, list));
  return compileXPath(records)
    .nodes(page)
    .filter((node) => readers.some((read) => read(page, node) !== ""))
    .map((node) => new Probe(whole, node));
}

/** The record itself; on a listing also the siblings that it runs on into, and then what stands outside all records. */
export function scopesOf(record: Probe, all: Probe[]): RecordScope[] {
  const { page, context } = record;
  const scopes = [{ probe: record, prefix: "" }];
  if (context === DOCUMENT) return scopes;
  const end = Math.min(page.end(page.parent(context)), all[all.indexOf(record) + 1]?.context ?? page.size);
  for (let node = page.end(context); node < end && scopes.length <= MOST_SIBLINGS; node = page.end(node))
    if (page.isElement(node))
      scopes.push({
        probe: new Probe(record.outline, node),
        prefix: `${printXPath(siblingStep(page, node, context))}/`,
      });
  const around = new Probe(record.outline, DOCUMENT);
  textsOf(
    around,
    all.map((other) => other.context),
  );
  return [...scopes, { probe: around, prefix: "" }];
}
