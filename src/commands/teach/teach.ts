// `run` with examples: the sites that have them are searched first, and then teach the others.
import type { Schema, SchemaField } from "../../core/schema.ts";
import { fold } from "../../core/text.ts";
import { chooseWanted } from "../../integrate/columns/asked.ts";
import {
  type Assignment,
  chooseAlone,
  chooseTaught,
  hasValue,
  type TaughtChoice,
} from "../../integrate/columns/taught.ts";
import type { Integration } from "../../integrate/model.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { Wanted } from "../../learn/choice/wanted.ts";
import { strengthOf } from "../../learn/choice/wording.ts";
import { loadTaught } from "../../learn/examples/columns.ts";
import type { Example, Lesson } from "../../learn/examples/model.ts";
import { fitOf } from "../../learn/examples/offers.ts";
import type { Harvest } from "../../learn/harvest.ts";
import type { Runner } from "../../runtime/model.ts";
import { studySite } from "../../runtime/sites/lessons.ts";
import type { Site } from "../../wrapper/site.ts";
import { cellsTaught, labelsTaught, type Teacher, valuesTaught } from "./others.ts";
import { columnOnPages, errorOf, placed, type SourcedCell, studyTopics } from "./study.ts";

/** The examples, and the means to read their pages again. */
export interface Teaching {
  examples: Example[];
  /** The schema's columns that come from the examples alone. */
  guessed?: string[];
  pages: SitePages[];
  runner: Runner;
}

export interface Course {
  columns: SchemaField[];
  /** By site, and then by column. */
  given: SourcedCell[][][];
  /** Whether learning has searched for these columns by name. */
  searched: boolean;
  /** The columns that have only their examples to tell their type. */
  guessed: string[];
}

export interface Taught {
  /** With the rules that were found among the spares. */
  sites: Site[];
  /** With the lists that the pages showed. */
  schema: Schema;
  wanted: Wanted[];
  /** By site, and then by column. */
  choices: TaughtChoice[][];
}

export async function teach(
  found: Integration,
  harvests: Harvest[],
  course: Course,
  teaching: Teaching,
): Promise<Taught> {
  const { given } = course;
  const { runner } = teaching;
  const pages = found.sites.map((site) => teaching.pages.find(({ name }) => name === site.name) as SitePages);
  const looksListed = (at: number): boolean => given.some((own) => own[at].some(({ value }) => value.includes(" | ")));
  const studied = await Promise.all(
    found.sites.map((site, nth) => {
      const topics = course.columns.map((column, at) => ({
        column: { ...column, multiple: column.multiple || looksListed(at) },
        given: given[nth][at],
      }));
      return studyTopics(pages[nth], { site, draft: harvests[nth].draft }, topics, runner);
    }),
  );
  const errors = studied.flatMap(({ absent }) => [...absent.values()]);
  if (errors.length > 0) throw errorOf(errors);

  const onSites = (at: number): { site: Site; given: SourcedCell[] }[] =>
    studied.map(({ site }, nth) => ({ site, given: given[nth][at] }));
  const columns = course.columns.map((column, at) =>
    columnOnPages(column, onSites(at), course.guessed.includes(column.name)),
  );
  const firstNames =
    course.searched &&
    (!course.guessed.includes(columns[0].name) ||
      onSites(0).some(({ site, given: cells }) => cells.some((cell) => site.fields[0] && fitOf(site.fields[0], cell))));
  const wanted = await loadTaught(columns, firstNames);
  const untaught = (at: number): boolean => given.some((own) => !hasValue({ given: own[at] }));
  const teachers = wanted.map((one, at) =>
    studied.flatMap(({ site }, nth): Teacher[] => {
      const assignment = { wanted: one, given: given[nth][at] };
      const { chosen } = untaught(at) && hasValue(assignment) ? chooseAlone(site, assignment) : { chosen: undefined };
      return chosen ? [{ site: nth, candidate: chosen.candidate }] : [];
    }),
  );
  const usual = teachers.map(valuesTaught);
  const labelled = columns.map((column, at) => ({
    ...column,
    aliases: [...(column.aliases ?? []), ...labelsTaught(teachers[at], wanted.toSpliced(at, 1))],
  }));
  const informed = (await loadTaught(labelled, firstNames)).map((one, at) => ({
    ...one,
    known: new Map([...usual[at].map((value) => [fold(value), value] as const), ...one.known]),
  }));
  const sites = await Promise.all(
    studied.map(async ({ site }, nth) => {
      const lessons = labelled.flatMap((column, at): Lesson[] => {
        if (hasValue({ given: given[nth][at] }) || (course.searched && teachers[at].length === 0)) return [];
        const cells = cellsTaught(nth, teachers[at], found.entities).map((cell) => placed(site, cell));
        const examples = usual[at].length > 0 ? [...(column.examples ?? []), ...usual[at]] : column.examples;
        const isNews =
          usual[at].length > 0 || column.aliases.some((label) => strengthOf(wanted[at].wording(label)) < 0.5);
        const byName = !course.searched || isNews;
        return cells.length > 0 || byName ? [{ column: { ...column, examples }, cells, borrowed: true, byName }] : [];
      });
      return (await studySite(pages[nth], { site, draft: harvests[nth].draft }, lessons, runner)).site;
    }),
  );
  const assignments = given.map((own) =>
    own.map(
      (cells, at): Assignment => ({ wanted: hasValue({ given: cells }) ? wanted[at] : informed[at], given: cells }),
    ),
  );
  const before = course.searched && wanted.some((_, at) => untaught(at)) ? chooseWanted(found, wanted) : undefined;
  return {
    sites,
    wanted,
    schema: { fields: columns },
    choices: chooseTaught({ sites, entities: found.entities }, assignments, before),
  };
}
