import { existsSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import type { Stray } from "../../core/records.ts";
import { exportTables } from "../../io/output/exports/index.ts";
import { typeTable } from "../../io/output/exports/typed.ts";
import { writeFolder } from "../../io/output/folder.ts";
import type { Format } from "../../io/output/model.ts";
import { readOutputTable } from "../../io/output/read.ts";
import type { FolderSchema } from "../../io/output/schema.ts";
import type { TableColumn } from "../../io/output/tables.ts";
import { DRIFT_FILE, type Drift, type DriftFile } from "../../maintain/drift/model.ts";
import type { Rule } from "../../wrapper/model.ts";
import { type Places, shortPath } from "../places.ts";
import type { Context } from "../protocol.ts";
import { GRID_CELL_CHARS, MAX_LISTED } from "../tuning.ts";
import type { RecordId } from "./entities.ts";
import { readHistory } from "./history.ts";
import { commandLine, recipeOf } from "./origin.ts";
import { readWrapper } from "./pages.ts";
import { readIfThere } from "./rerun.ts";
import { openRun, type Run } from "./store.ts";

export interface Overview {
  out: string;
  name: string;
  stamp: string;
  schema: FolderSchema;
  entities: number;
  /** The attribute that names the entities. */
  title?: number;
  hasPages: boolean;
  warnings: string[];
  strays: Stray[];
  strayCount: number;
  /** Absent unless wrappers were applied to newer pages. */
  drift?: DriftedField[];
  undo: string[];
  redo: string[];
  /** How the command line gives this result, or why corrections cannot be made. */
  source: { command: string; overridesFile: string; overrides?: string } | { problem: string };
}

export async function overview({ out }: { out: string }, { places }: Context): Promise<Overview> {
  const run = await openRun(places, out);
  const { undo, redo } = await readHistory(run.out);
  const strays = existsSync(join(run.out, "strays.csv")) ? (await readOutputTable(run.out, "strays.csv")).rows : [];
  return {
    out: run.out,
    name: shortPath(places, run.out),
    stamp: run.stamp,
    schema: run.schema,
    entities: run.entities.rows.length,
    title: run.title,
    hasPages: existsSync(join(run.out, "wrappers")),
    warnings: run.origin?.warnings.slice(0, MAX_LISTED) ?? [],
    strays: strays.slice(0, MAX_LISTED).map(([site, page, reason]) => ({ site, page, reason })),
    strayCount: strays.length,
    drift: await driftOf(run),
    undo: undo.map(({ label }) => label),
    redo: redo.map(({ label }) => label),
    source: await sourceOf(run, places).catch((error) => ({ problem: messageOf(error) })),
  };
}

export interface DriftedField extends Drift {
  /** Where the field can be pointed at afresh, if it is in the table. */
  fix?: { attribute: string; record: RecordId };
}

async function driftOf({ out, schema }: Run): Promise<DriftedField[] | undefined> {
  const text = await readIfThere(join(out, DRIFT_FILE));
  if (text === undefined) return undefined;
  const describe = async (drift: Drift): Promise<DriftedField> => {
    const { site, field } = drift;
    const attribute = schema.attributes.find(({ members }) =>
      members.some((member) => member.site === site && member.field === field),
    );
    const file = schema.sites.find(({ name }) => name === site)?.file;
    const [first] = attribute && file ? (await readOutputTable(out, `sites/${file}.csv`)).rows : [];
    return {
      ...drift,
      fix: attribute &&
        first && { attribute: attribute.name, record: { site, page: first[0], record: Number(first[1]) } },
    };
  };
  return Promise.all((JSON.parse(text) as DriftFile).fields.slice(0, MAX_LISTED).map(describe));
}

async function sourceOf(run: Run, places: Places): Promise<Overview["source"]> {
  const recipe = recipeOf(run, places);
  const overrides = await readIfThere(recipe.options.overrides);
  const command = commandLine(recipe, run.out, overrides !== undefined, places);
  return { command, overridesFile: shortPath(places, recipe.options.overrides), overrides };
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

/** The path of the entity table in a format, for downloading. */
export async function exportEntities(
  { out, format }: { out: string; format: Format | "csv" },
  { places, monitor }: Context,
): Promise<string> {
  const run = await openRun(places, out);
  if (format === "csv") return join(run.out, "entities.csv");
  const columns = run.entities.header.map((name): TableColumn => {
    const attribute = run.schema.attributes.find((candidate) => candidate.name === name);
    return { name, type: attribute?.type ?? "text", list: attribute?.list };
  });
  const table = typeTable({ name: "entities", columns, rows: () => run.entities.rows });
  const folder = await mkdtemp(join(places.scratch, "export-"));
  await writeFolder({ ...monitor, out: folder }, "extract", await exportTables([table], [format], monitor));
  return join(folder, `entities.${format}`);
}
