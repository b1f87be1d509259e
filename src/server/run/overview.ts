import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { readOutputTable } from "../../io/output/read.ts";
import type { FolderSchema } from "../../io/output/schema.ts";
import { siteOfUrl } from "../../io/pages/model.ts";
import type { Rule } from "../../wrapper/model.ts";
import { commandLine } from "../command-line.ts";
import { readHistory } from "../correct/history.ts";
import { inScreenWords } from "../messages.ts";
import { type Places, shortPath } from "../places.ts";
import type { Context } from "../protocol.ts";
import { GRID_CELL_CHARS, MAX_LISTED } from "../tuning.ts";
import { type OpenDoubt, openDoubts } from "./doubts.ts";
import { type DriftedField, driftedFields } from "./drift.ts";
import { readWrapper } from "./pages.ts";
import { recipeOf } from "./recipe.ts";
import { openRun, type Run, readIfThere } from "./store.ts";
import { readStrays } from "./strays.ts";

export interface Overview {
  out: string;
  name: string;
  stamp: string;
  schema: FolderSchema;
  entities: number;
  /** The attribute that names the entities. */
  title?: number;
  hasPages: boolean;
  /** Whether an update can fetch its pages again. */
  hasUrls: boolean;
  /** Whether it was compared with an earlier table. */
  hasChanges: boolean;
  doubts: OpenDoubt[];
  warnings: string[];
  /** The warnings about sites that gave no record at all. */
  failures: string[];
  strayCount: number;
  /** Absent unless wrappers were applied to newer pages. */
  drift?: DriftedField[];
  undo: { label: string; outcome?: string }[];
  redo: { label: string }[];
  /** Where corrections go and the command that gives the same files, if one does; or why none can be made. */
  source: { command?: string; overridesFile: string; overrides?: string } | { problem: string };
}

/** Such a warning starts with an address, or with the site. */
const NO_PAGES = /^(https?:\/\/\S+): |^([^:]+): (?:could not get|the site failed|no records|no wrapper)/;

export async function overview({ out }: { out: string }, { places }: Context): Promise<Overview> {
  const run = await openRun(places, out);
  const { undo, redo } = await readHistory(run.out);
  const warnings = run.origin?.warnings.map((warning) => inScreenWords(warning, places)) ?? [];
  const isFailure = (warning: string): boolean => {
    const [, url = "", site = URL.canParse(url) && siteOfUrl(url)] = NO_PAGES.exec(warning) ?? [];
    return Boolean(site) && !run.schema.sites.some(({ name, records }) => name === site && records > 0);
  };
  return {
    out: run.out,
    name: shortPath(places, run.out),
    stamp: run.stamp,
    schema: run.schema,
    entities: run.entities.rows.length,
    title: run.title,
    hasPages: existsSync(join(run.out, "wrappers")),
    hasUrls: run.origin?.urls !== undefined,
    hasChanges: existsSync(join(run.out, "changes.csv")),
    doubts: await openDoubts(run, places),
    warnings: warnings.slice(0, MAX_LISTED),
    failures: warnings.filter(isFailure),
    strayCount: readStrays(run.out).length,
    drift: await driftedFields(run),
    undo: undo.map(({ label, outcome }) => ({ label, outcome })),
    redo: redo.map(({ label }) => ({ label })),
    source: await sourceOf(run, places).catch((error) => ({ problem: messageOf(error) })),
  };
}

async function sourceOf(run: Run, places: Places): Promise<Overview["source"]> {
  const recipe = recipeOf(run, places);
  return {
    command: recipe.isRepeatable ? commandLine(recipe, run.out, places) : undefined,
    overridesFile: shortPath(places, recipe.overridesFile),
    overrides: await readIfThere(recipe.overridesFile),
  };
}

export interface SiteField {
  site: string;
  field: string;
  examples: string[];
  rule?: Rule;
}

/** Every field of some sites, whether or not it is in an attribute. */
export async function siteFields(
  { out, sites }: { out: string; sites: string[] },
  { places }: Context,
): Promise<SiteField[]> {
  const run = await openRun(places, out);
  const fields: SiteField[] = [];
  for (const { name: site, file } of run.schema.sites.filter(({ name }) => sites.includes(name))) {
    const { header, rows } = await readOutputTable(run.out, `sites/${file}.csv`);
    const wrapper = existsSync(join(run.out, "wrappers")) ? await readWrapper(run, site) : undefined;
    for (const [c, field] of header.entries()) {
      if (field.startsWith("_")) continue;
      const values = new Set(rows.map((row) => row[c].slice(0, GRID_CELL_CHARS)).filter(Boolean));
      fields.push({
        site,
        field,
        examples: [...values].slice(0, 3),
        rule: wrapper?.fields.find(({ name }) => name === field)?.rule,
      });
    }
  }
  return fields;
}
