import type { Integration } from "../model.ts";
import type { Monitor } from "../monitor.ts";
import type { Wrapper } from "../wrapper/model.ts";
import type { CsvOptions } from "./csv.ts";
import type { Files } from "./folder.ts";

export const FORMATS = ["jsonl", "parquet", "xlsx", "sqlite"] as const;
export type Format = (typeof FORMATS)[number];

export interface OutputOptions extends CsvOptions, Monitor {
  /** Formats to write beside CSV. */
  format?: Format[];
}

/** A page that was set aside. */
export interface Stray {
  site: string;
  page: string;
  reason: string;
}

/** What one of a wrapper's child lists found. */
export interface ChildTable {
  site: string;
  name: string;
  fields: string[];
  pages: { page: string; records: string[][] }[];
}

/** A table of plain text that a command adds near the top of the report. */
export interface ReportSection {
  title: string;
  intro: string;
  header: string[];
  rows: string[][];
}

/** The call that made a folder, with which the workbench finds the saved pages and runs it again. */
export interface Origin {
  command: "run" | "extract" | "fuse";
  /** The command's options object, as it was given. */
  options: object;
}

/** Everything that goes into the output folder of `run`, `extract` and `fuse`. */
export interface Results {
  integration: Integration;
  wrappers?: Wrapper[];
  strays?: Stray[];
  lists?: ChildTable[];
  /** Besides those of the integration. Only the report shows them. */
  warnings?: string[];
  /** More files, such as `changes.csv`. */
  files?: Files;
  sections?: ReportSection[];
  origin?: Origin;
}
