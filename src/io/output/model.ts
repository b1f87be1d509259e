import type { Monitor } from "../../core/monitor.ts";
import type { Stray } from "../../core/records.ts";
import type { Table } from "../../core/table.ts";
import type { Integration } from "../../integrate/model.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { ChildTable } from "../../wrapper/site.ts";
import type { CsvOptions } from "./csv.ts";
import type { Files } from "./folder.ts";

export const FORMATS = ["jsonl", "parquet", "xlsx", "sqlite"] as const;
export type Format = (typeof FORMATS)[number];

export interface OutputOptions extends CsvOptions, Monitor {
  /** Formats to write beside CSV. */
  format?: Format[];
}

/** A table of plain text that a command adds near the top of the report. */
export interface ReportSection extends Table {
  title: string;
  intro: string;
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
  failedSites?: string[];
  /** Besides those of the integration. Only the report shows them. */
  warnings?: string[];
  /** More files, such as `changes.csv`. */
  files?: Files;
  sections?: ReportSection[];
  origin?: Origin;
}
