import { extname, resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { counted } from "../core/text.ts";
import type { CsvOptions } from "../io/output/csv.ts";
import { withFolder } from "../io/output/folder.ts";
import { checkLoneFile, writeLoneFile } from "../io/output/replace/lone-file.ts";
import type { ForceOption } from "../io/output/replace/ownership.ts";
import { FORMATS, type OXPathFormat, type OXPathResults, printResults, tableOf } from "../io/oxpath/formats.ts";
import { readSource, runLive, runSaved } from "../io/oxpath/run.ts";
import { findSites, type InputOptions } from "../io/pages/sites.ts";
import { parseWrapper } from "../wrapper/file.ts";
import { exportWrapper } from "../wrapper/oxpath/export.ts";
import { compileOXPath } from "../wrapper/oxpath/program.ts";

export interface OXPathOptions extends Omit<InputOptions, "inputs">, CsvOptions, ForceOption {
  /** An OXPath wrapper or, with `export`, a sitefuse wrapper. */
  file: string;
  /** Only parses and checks the wrapper. */
  check?: boolean;
  /** Writes the sitefuse wrapper in `file` as OXPath. */
  export?: boolean;
  /** The values of the wrapper's variables, by name. */
  variables?: Record<string, string>;
  /** Saved pages, each of which stands for the wrapper's `doc(…)` in turn. */
  pages?: string[];
  /** A file that ends in .json, .xml or .csv, or else a folder for all three. */
  out?: string;
  format?: OXPathFormat;
}

export interface OXPathSummary {
  columns: string[];
  /** The rows of the flat table; 0 if the wrapper was not run. */
  rows: number;
  /** The result itself, when there is no `out`. */
  text?: string;
}

/** Runs, checks or exports an OXPath wrapper. */
export async function oxpath(options: OXPathOptions): Promise<OXPathSummary> {
  const { file, variables = {}, out } = options;
  if (out !== undefined && resolve(out) === resolve(file))
    throw new InputError(`-o would overwrite the wrapper ${file}`);
  const source = readSource(file);
  if (options.export) return exportFile(source, options);
  if (/^\s*\{\s*"\w+"\s*:/.test(source)) {
    throw new InputError(`${file} is JSON, not OXPath: run it with sitefuse extract, or convert it with --export`);
  }
  const program = compileOXPath(source, file, options.check ? undefined : variables);
  for (const name of Object.keys(variables)) {
    if (!program.variables.includes(name)) options.onWarning?.(`${file} has no variable \${${name}}`);
  }
  const { header } = program;
  if (options.check) return { columns: header, rows: 0 };

  const execute = async (deliver: (print: Printer) => Promise<unknown>): Promise<OXPathSummary> => {
    const results: OXPathResults =
      options.pages || options.sites
        ? { header, pages: await runSaved(program, await findSites({ ...options, inputs: options.pages }), options) }
        : { header, extracted: await runLive(program, options) };
    const rows = tableOf(results).rows.length;
    if (rows === 0) options.onWarning?.(`${file} extracted no values`);
    const text = await deliver((format) => printResults(results, format, options));
    return { columns: header, rows, ...(typeof text === "string" && { text }) };
  };
  if (out === undefined) return execute(async (print) => print(options.format ?? "json"));
  const fileFormat = formatOf(options);
  if (fileFormat) {
    checkLoneFile(out, options);
    return execute((print) => writeLoneFile(out, print(fileFormat), options));
  }
  const formats = options.format ? [options.format] : FORMATS;
  return withFolder({ ...options, out }, { job: "oxpath" }, (folder) =>
    execute((print) => folder.write(Object.fromEntries(formats.map((format) => [`records.${format}`, print(format)])))),
  );
}

type Printer = (format: OXPathFormat) => string;

/** The format that the name of the output file asks for; none for a folder. */
function formatOf({ out = "", format }: OXPathOptions): OXPathFormat | undefined {
  const named = FORMATS.find((candidate) => extname(out).toLowerCase() === `.${candidate}`);
  if (named && format && named !== format) throw new InputError(`--format ${format} does not go with the name ${out}`);
  return named;
}

async function exportFile(content: string, options: OXPathOptions): Promise<OXPathSummary> {
  const { file, out, onWarning } = options;
  if (out !== undefined && extname(out).toLowerCase() !== ".oxp")
    throw new InputError(`-o ${out}: expected a name that ends in .oxp`);
  const { source, unportable, renamed } = exportWrapper(parseWrapper(content, file));
  const columns = compileOXPath(source, `${file} as OXPath`).header;
  if (renamed.length > 0)
    onWarning?.(`OXPath's names are ASCII, so ${renamed.map(([name, marker]) => `${name} is ${marker}`).join(", ")}`);
  if (unportable.length > 0) {
    const fields = `${counted(unportable.length, "field")} (${unportable.join(", ")})`;
    onWarning?.(`OXPath has no functions for the steps of ${fields}; their sitefuse: functions run only in sitefuse`);
  }
  if (out === undefined) return { columns, rows: 0, text: source };
  await writeLoneFile(out, source, options);
  return { columns, rows: 0 };
}
