import type { Stray } from "../../core/records.ts";
import type { Table } from "../../core/table.ts";
import type { Integration } from "../../integrate/model.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { ChildTable } from "../../wrapper/site.ts";
import type { CsvOptions } from "./csv.ts";
import type { Files, FolderOptions } from "./folder.ts";
import type { Call } from "./origin.ts";
import type { FolderSchema } from "./schema.ts";

export const FORMATS = ["jsonl", "parquet", "xlsx", "sqlite"] as const;
export type Format = (typeof FORMATS)[number];

export interface OutputOptions extends CsvOptions, FolderOptions {
  /** Formats to write beside CSV. */
  format?: Format[];
}

/** A table of plain text that a command adds near the top of the report. */
export interface ReportSection extends Table {
  title: string;
  intro: string;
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
  origin?: Call;
  /** The sites whose wrappers hold the user's edits, each with the wrapper as its file has it. */
  edited?: Map<string, Wrapper>;
  /** The schema that the columns come from. What it says of sites that are absent this time is carried on. */
  earlierSchema?: FolderSchema;
}
