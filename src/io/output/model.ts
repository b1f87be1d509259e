import type { Stray } from "../../core/records.ts";
import type { Table } from "../../core/table.ts";
import type { Drift } from "../../maintain/drift/model.ts";
import type { Change, ChangeCounts } from "../../maintain/update/feed.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { ChildTable } from "../../wrapper/site.ts";
import type { DatabaseOptions } from "../database/sync/sync.ts";
import type { CsvOptions } from "./csv.ts";
import type { Files, FolderOptions } from "./folder.ts";
import type { CommandCall } from "./origin.ts";
import type { Storable } from "./past/store.ts";
import type { FolderSchema } from "./schema.ts";
import type { OutputTable } from "./tables.ts";

export const FORMATS = ["jsonl", "parquet", "xlsx", "sqlite"] as const;
export type Format = (typeof FORMATS)[number];

export interface OutputOptions extends CsvOptions, FolderOptions, DatabaseOptions {
  /** Formats to write beside CSV. */
  format?: Format[];
}

/** A table of plain text that a command adds near the top of the report. */
export interface ReportSection extends Table {
  title: string;
  intro: string;
}

/** What is different from the earlier folder. */
export interface Changeset {
  changes: Change[];
  counts: ChangeCounts;
  history: OutputTable;
  /** For some changes of a number: all the values that its cell has had. */
  trends: Map<Change, number[]>;
}

/** Everything that goes into the output folder of `run`, `extract`, `update` and `fuse`. */
export interface Results extends Storable {
  strays?: Stray[];
  lists?: ChildTable[];
  /** How many files and responses of the inputs were not read, by kind. */
  unread?: Record<string, number>;
  failedSites?: string[];
  /** Besides those of the integration. Only the report shows them. */
  warnings?: string[];
  /** More files, such as `repairs.json`. */
  files?: Files;
  /** Absent where no wrapper was checked. */
  drift?: Drift[];
  comparison?: Changeset;
  origin?: CommandCall;
  /** The sites whose wrappers hold the user's edits, each with the wrapper as its file has it. */
  edited?: Map<string, Wrapper>;
  /** The schema that the columns come from. What it says of sites that are absent this time is carried on. */
  earlierSchema?: FolderSchema;
}
