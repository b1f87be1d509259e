import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { range } from "../collections.ts";
import { InputError, messageOf } from "../errors.ts";
import { answersOf, tableOf } from "../generate/answers.ts";
import { pagesOf } from "../generate/pages.ts";
import { PRESETS, type Preset } from "../generate/presets.ts";
import { generateSite } from "../generate/sites.ts";
import { parseSpec, type Spec, type SpecInput } from "../generate/spec.ts";
import type { Monitor } from "../monitor.ts";

export interface GenerateOptions extends Monitor, Partial<SpecInput> {
  out: string;
  preset?: Preset;
  spec?: string;
  gzip?: boolean;
  tables?: boolean;
}

export async function generate(options: GenerateOptions): Promise<{ sites: number; records: number }> {
  const { out, preset = "players", spec: file, gzip, tables, onProgress, onWarning, signal, ...settings } = options;
  const spec: Spec = parseSpec({ ...PRESETS[preset], ...(file && readSpec(file)), ...settings }, file);
  if (existsSync(join(out, "truth", "spec.json"))) rmSync(out, { recursive: true });
  else if (existsSync(out) && readdirSync(out).length > 0) throw new InputError(`${out} is not empty`);
  const write = (path: string, content: string | Buffer): void => {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), content);
  };
  write("truth/spec.json", JSON.stringify(spec, null, 2));
  const sites = range(spec.sites).map((i) => generateSite(spec, i));
  for (const site of sites) {
    if (tables) write(`tables/${site.name}.csv`, `${Papa.unparse(tableOf(site))}\r\n`);
    else {
      const shared: Buffer[] = [];
      for (const { file, pieces } of pagesOf(spec, site)) {
        const zip = (piece: string, i: number): Buffer => {
          if (i % 2 === 0 || !shared[i]) shared[i] = gzipSync(piece);
          return shared[i];
        };
        if (gzip) write(`pages/${site.name}/${file}.gz`, Buffer.concat(pieces.map(zip)));
        else write(`pages/${site.name}/${file}`, pieces.join(""));
      }
    }
  }
  const answers = answersOf(spec, sites, ({ page, record }, row) =>
    tables ? [String(row + 1), 1] : [gzip ? `${page}.gz` : page, record],
  );
  for (const [name, rows] of Object.entries(answers)) write(`truth/${name}`, `${Papa.unparse(rows)}\r\n`);
  return { sites: spec.sites, records: spec.sites * spec.pages };
}

function readSpec(file: string): object {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}
