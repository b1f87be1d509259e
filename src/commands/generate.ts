import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decodeBuffer } from "encoding-sniffer";
import { range } from "../core/collections.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { answersOf, type SyntheticTable, tableOf } from "../generate/answers.ts";
import { pagesOf } from "../generate/pages.ts";
import { PRESETS, type Preset } from "../generate/presets.ts";
import { generateSite, type SyntheticSite } from "../generate/sites.ts";
import { parseSpec, type Spec, type SpecInput } from "../generate/spec.ts";
import { type LoggedRequest, type SmallWeb, serveWeb, type WebOptions } from "../generate/web/serve.ts";
import { csvBlocks } from "../io/output/csv.ts";
import { type Files, type FolderOptions, jsonText, type OutputFolder, withFolder } from "../io/output/folder.ts";

export interface GenerateOptions extends FolderOptions, Partial<SpecInput>, Omit<WebOptions, "onRequest"> {
  preset?: Preset;
  /** A JSON file of settings, which override the preset's and yield to those given here. */
  spec?: string;
  /** Write `.html.gz` files. */
  gzip?: boolean;
  /** Write a table for each site in place of its pages. */
  tables?: boolean;
  /** Also serve the sites on loopback, until the result's `web` is closed. */
  serve?: boolean;
}

export interface GenerateSummary {
  sites: number;
  records: number;
  web?: SmallWeb;
}

const REQUEST_LOG = "requests.jsonl";

/**
 * Writes synthetic sites and their right answers.
 *
 * @example
 * await generate({ out: "made", sites: 10, pages: 200, error: 0.05 });
 */
export function generate(options: GenerateOptions): Promise<GenerateSummary> {
  return withFolder(options, { job: "generate" }, (folder) => generateInto(folder, options));
}

async function generateInto(folder: OutputFolder, options: GenerateOptions): Promise<GenerateSummary> {
  const { out, preset = "players", spec: file, gzip, tables, serve, port, otherSites, faults, ...rest } = options;
  const { onProgress, onWarning, signal, force, ...flags } = rest;
  const settings = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const spec = parseSpec({ ...PRESETS[preset], ...(file && readSpec(file)), ...settings }, file);
  if (!serve && (port ?? otherSites ?? faults) !== undefined) {
    throw new InputError("--port, --other-sites and --faults are for --serve, which is not given");
  }
  const sites = range(spec.sites).map((i) => generateSite(spec, i));
  const files: Files = { "truth/spec.json": jsonText(spec) };
  for (const site of sites) {
    Object.assign(files, tables ? { [`tables/${site.name}.csv`]: csvOf(tableOf(site)) } : pageFiles(spec, site, gzip));
  }
  const answers = answersOf(spec, sites, ({ page, record }, row) =>
    tables ? [String(row + 1), 1] : [gzip ? `${page}.gz` : page, record],
  );
  for (const [name, table] of Object.entries(answers)) files[`truth/${name}`] = csvOf(table);

  const onRequest = (request: LoggedRequest): void =>
    appendFileSync(join(out, REQUEST_LOG), `${JSON.stringify(request)}\n`);
  const web = serve ? await serveWeb(spec, { port, otherSites, faults, onRequest }) : undefined;
  if (web) Object.assign(files, { "truth/web.json": jsonText({ version: 1, ...web }), [REQUEST_LOG]: "" });
  await folder.write(files, { logs: web && [REQUEST_LOG] }).catch(async (error) => {
    await web?.close();
    throw error;
  });
  return { sites: spec.sites, records: spec.sites * spec.pages, web };
}

function csvOf({ header, rows }: SyntheticTable): Iterable<Buffer> {
  return csvBlocks(header, rows);
}

/** A gzip file may be several members in a row, so the boilerplate is compressed once for the whole site. */
function pageFiles(spec: Spec, site: SyntheticSite, gzip = false): Files {
  const members: Buffer[] = [];
  const compressed = (piece: string, i: number): Buffer => {
    if (i % 2 === 0 || !members[i]) members[i] = gzipSync(piece);
    return members[i];
  };
  const files: Files = {};
  for (const page of pagesOf(spec, site)) {
    files[`pages/${site.name}/${page.file}${gzip ? ".gz" : ""}`] = async (path) =>
      writeFileSync(path, gzip ? Buffer.concat(page.pieces.map(compressed)) : page.pieces.join(""));
  }
  return files;
}

function readSpec(file: string): object {
  try {
    const settings: unknown = JSON.parse(decodeBuffer(readFileSync(file), { defaultEncoding: "utf-8" }));
    if (settings?.constructor !== Object) throw new Error("expected a JSON object");
    return settings;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}
