import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { claimName, snakeCase } from "../../core/text.ts";
import { csvBlocks } from "../../io/output/csv.ts";
import { exportTables } from "../../io/output/exports/index.ts";
import { typeTable } from "../../io/output/exports/typed.ts";
import { type Files, writeFolder } from "../../io/output/folder.ts";
import type { Format } from "../../io/output/model.ts";
import type { TableColumn } from "../../io/output/tables.ts";
import type { Context } from "../protocol.ts";
import { openRun } from "./store.ts";

/** `csv` is for a spreadsheet, and `raw-csv` for a program. */
export type ExportFormat = Format | "csv" | "raw-csv";

/** Without it, Excel reads the file in the computer's own encoding. */
const BYTE_ORDER_MARK = "\ufeff";

/** The path of the entity table in a format, for downloading. It leaves `schema.json` behind, hence `withUnits`. */
export async function exportEntities(
  { out, format, withUnits }: { out: string; format: ExportFormat; withUnits?: boolean },
  { places, monitor }: Context,
): Promise<string> {
  const { entities, schema } = await openRun(places, out);
  const taken = new Set(entities.header);
  const columns = entities.header.map((name): TableColumn => {
    const { type = "text", list, unit, per } = schema.attributes.find((own) => own.name === name) ?? {};
    // Money has a column for its currency.
    const suffix = withUnits ? snakeCase(type === "money" ? (per ? `per ${per}` : "") : (unit ?? "")) : "";
    const isNamed = suffix === "" || `_${name}`.endsWith(`_${suffix}`);
    return { name: isNamed ? name : claimName(`${name}_${suffix}`, taken), type, list };
  });
  const header = columns.map(({ name }) => name);
  let files: Files;
  if (format === "csv") files = { "entities.csv": [BYTE_ORDER_MARK, ...csvBlocks(header, entities.rows)] };
  else if (format === "raw-csv") files = { "entities.csv": csvBlocks(header, entities.rows, { rawCsv: true }) };
  else
    files = await exportTables(
      [typeTable({ name: "entities", columns, rows: () => entities.rows })],
      [format],
      monitor,
    );
  const folder = await mkdtemp(join(places.scratch, "export-"));
  await writeFolder({ ...monitor, out: folder }, "extract", files);
  return join(folder, `entities.${format.replace("raw-", "")}`);
}
