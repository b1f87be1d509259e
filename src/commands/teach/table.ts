// The examples that a command goes by, and the columns and pages that they name.
import { existsSync, realpathSync } from "node:fs";
import { groupBy } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Schema, SchemaField } from "../../core/schema.ts";
import { counted, fold, snakeCase } from "../../core/text.ts";
import { readExamples } from "../../io/examples.ts";
import type { SitePages } from "../../io/pages/model.ts";
import { columnFor } from "../../learn/examples/columns.ts";
import type { Example, ExampleTable } from "../../learn/examples/model.ts";

export interface Syllabus {
  /** At most one for a record and a column. */
  examples: Example[];
  /** Absent where the examples only correct and add to the columns that the sites share. */
  schema?: Schema;
  /** Its columns that come from the examples alone. */
  guessed?: string[];
}

/** `saved` are folders' own files, and `given` is the table that the command names, which outranks them. */
export async function readSyllabus(
  saved: string[],
  given: string | undefined,
  schema: Schema | undefined,
  monitor: Monitor,
): Promise<Syllabus> {
  const isGiven = (path: string): boolean =>
    given !== undefined && existsSync(given) && realpathSync(given) === realpathSync(path);
  const tables = await Promise.all(saved.filter((path) => !isGiven(path)).map((path) => readExamples(path, monitor)));
  return syllabusOf(tables, given === undefined ? undefined : await readExamples(given, monitor), schema, monitor);
}

export function syllabusOf(
  saved: ExampleTable[],
  given: ExampleTable | undefined,
  schema: Schema | undefined,
  { onWarning }: Monitor,
): Syllabus {
  const tables = [...saved, ...(given ? [given] : [])];
  const examples = tables.flatMap((table) => table.examples);
  const fieldFor = (name: string): SchemaField => columnFor(name, valuesOf(examples, name));
  const asked = schema?.fields ?? (given?.columns.length ? given.columns.map(fieldFor) : undefined);
  if (!asked) return { examples };
  const isAsked = (column: string): boolean => asked.some(({ name }) => snakeCase(name) === column);
  const added = [...new Set(saved.flatMap(({ columns }) => columns))].filter(
    (column) => !isAsked(column) && valuesOf(examples, column).length > 0,
  );
  const idle = given?.columns.filter(
    (column) => !isAsked(column) && !added.includes(column) && valuesOf(examples, column)[0],
  );
  if (idle?.length) onWarning?.(`the examples of ${idle.join(", ")} are not used, since the schema has no such column`);
  const guessed = [...(schema ? [] : asked.map(({ name }) => name)), ...added];
  return { examples, guessed, schema: { fields: [...asked, ...added.map(fieldFor)] } };
}

export function valuesOf(examples: Example[], column: string): string[] {
  return examples.flatMap(({ values }) => (Object.hasOwn(values, column) && values[column]) || []);
}

/** Those of the examples whose page is among these, under its name here. `missing` are the others. */
export function placeExamples(examples: Example[], sites: SitePages[]): { placed: Example[]; missing: Example[] } {
  const keyOf = (name: string): string => name.normalize().replaceAll("\\", "/");
  const pagesOf = new Map<SitePages, Map<string, string>>();
  const [placed, missing]: Example[][] = [[], []];
  for (const example of examples) {
    const site = siteOf(example, sites);
    if (site && !pagesOf.has(site)) {
      const names = site.pages.flatMap(({ page, url }) => [
        [keyOf(url ?? page), page] as const,
        [keyOf(page), page] as const,
      ]);
      pagesOf.set(site, new Map([...names.map(([name, page]) => [name.toLowerCase(), page] as const), ...names]));
    }
    const [pages, key] = [site && pagesOf.get(site), keyOf(example.page)];
    const page = pages?.get(key) ?? pages?.get(key.toLowerCase());
    if (site && page !== undefined) placed.push({ ...example, site: site.name, page });
    else missing.push({ ...example, site: site?.name ?? example.site });
  }
  return { placed: merged(placed), missing };
}

function siteOf({ site }: Example, sites: SitePages[]): SitePages | undefined {
  if (site === "" && sites.length === 1) return sites[0];
  return sites.find(({ name }) => name === site) ?? sites.find(({ name }) => fold(name) === fold(site));
}

/** Of two rows about one cell, the later counts. */
function merged(examples: Example[]): Example[] {
  const refused = new Map(examples.map(({ site, page, wanted }) => [`${site}\n${page}`, wanted === false]));
  const current = examples.filter(({ site, page, wanted }) => refused.get(`${site}\n${page}`) === (wanted === false));
  return [...groupBy(current, ({ site, page, record }) => `${site}\n${page}\n${record}`).values()].flatMap((rows) =>
    rows.map((row, at) => {
      const isLast = ([column]: [string, string]): boolean =>
        rows.slice(at + 1).every(({ values }) => !Object.hasOwn(values, column));
      return { ...row, values: Object.fromEntries(Object.entries(row.values).filter(isLast)) };
    }),
  );
}

/** For `run`, in which a page that cannot be found is more likely mistyped than gone. A site may be left out. */
export function examplesOn(examples: Example[], sites: SitePages[], { onWarning }: Monitor): Example[] {
  const { placed, missing } = placeExamples(examples, sites);
  const names = sites.map(({ name }) => name);
  for (const { source, site, page, wanted } of missing) {
    const own = sites.find(({ name }) => name === site);
    if (site === "") throw new InputError(`${source}: _site is empty; the sites are ${names.slice(0, 10).join(", ")}`);
    if (!own || wanted === false) continue;
    const aside = own.setAside.find((other) => other.page === page);
    const cause = aside
      ? `was set aside: ${aside.reason}`
      : `is not among its pages, which are named like ${own.pages[0]?.page}`;
    throw new InputError(`${source}: ${page} of ${site} ${cause}`);
  }
  for (const [site, own] of groupBy(missing, (example) => example.site)) {
    if (names.includes(site)) continue;
    const message = `${own[0].source}: no site is called ${site}; the sites are ${names.slice(0, 10).join(", ")}`;
    if (placed.length === 0) throw new InputError(message);
    onWarning?.(`${message}. ${counted(own.length, "example")} left out`);
  }
  return placed;
}
