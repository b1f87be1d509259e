import type { Monitor } from "../../../core/monitor.ts";
import type { Files } from "../folder.ts";
import type { Format } from "../model.ts";
import type { TypedTable } from "./typed.ts";

const EXPORTERS: Record<Format, () => Promise<{ exportFiles: (tables: TypedTable[], monitor: Monitor) => Files }>> = {
  jsonl: () => import("./json-lines.ts"),
  parquet: () => import("./parquet.ts"),
  xlsx: () => import("./workbook.ts"),
  sqlite: () => import("./sqlite.ts"),
};

/** The tables in further formats, each of whose libraries is loaded only if it is asked for. */
export async function exportTables(tables: TypedTable[], formats: Format[], monitor: Monitor): Promise<Files> {
  const files: Files = {};
  for (const format of formats) Object.assign(files, (await EXPORTERS[format]()).exportFiles(tables, monitor));
  return files;
}
