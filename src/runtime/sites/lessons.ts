// Finds the rules that give a site's examples, and tries them on all its pages.
import { spread } from "../../core/collections.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { Draft } from "../../learn/draft.ts";
import type { Lesson, LessonResult } from "../../learn/examples/model.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Runner } from "../model.ts";
import { applyToPages } from "./passes.ts";

/** The pages, besides those of the examples, that tell a general rule from one that fits only them. */
const OTHER_PAGES = 16;

export interface Studied extends Pick<LessonResult, "absent"> {
  /** With the rules that were found among its spares. */
  site: Site;
}

export async function studySite(
  source: SitePages,
  { site, draft }: Pick<Harvest, "site" | "draft">,
  lessons: Lesson[],
  runner: Runner,
): Promise<Studied> {
  if (lessons.length === 0) return { site, absent: [] };
  const giving = new Set(site.records.map(({ page }) => page));
  const named = new Set(lessons.flatMap(({ cells }) => cells.map(({ page }) => page)));
  const all = source.pages.filter(({ page }) => giving.has(page));
  const pages = [...new Set([...all.filter(({ page }) => named.has(page)), ...spread(all, OTHER_PAGES)])];
  // The fields of a listing say which of its items are records, and so how they are counted.
  const fields = draft.records ? draft.fields.map(({ name, list, rule }) => ({ name, list, rule, labels: [] })) : [];
  const frame: Draft = { records: draft.records, fields };
  const { lessonResult = { spares: [], absent: [] } } = await runner.run({
    kind: "study",
    pages,
    draft: frame,
    lessons,
  });

  const keyOf = ({ rule, list }: { rule?: unknown; list: boolean }): string => JSON.stringify([rule, list]);
  const known = new Set([...site.fields.filter(({ setting }) => setting), ...(site.spares ?? [])].map(keyOf));
  const spares = lessonResult.spares.filter((spare) => !known.has(keyOf(spare)) && known.add(keyOf(spare)));
  if (spares.length === 0) return { site, absent: lessonResult.absent };
  const tried = (await applyToPages({ ...source, pages: all }, { ...frame, spares }, runner)).site;
  const rowOf = new Map(tried.records.map(({ page, record }, row) => [`${record} ${page}`, row]));
  const rows = site.records.map(({ page, record }) => rowOf.get(`${record} ${page}`) ?? -1);
  const found = (tried.spares ?? []).map((spare) => ({ ...spare, values: rows.map((row) => spare.values[row] ?? "") }));
  return { site: { ...site, spares: [...(site.spares ?? []), ...found] }, absent: lessonResult.absent };
}
