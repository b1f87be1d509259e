import { fileWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { claimName } from "../../../core/text.ts";
import type { Files } from "../folder.ts";
import {
  type Conversions,
  convert,
  type ExportColumn,
  type ExportKind,
  isMisfit,
  JSON_VALUES,
  millisOfDay,
  type TypedTable,
  utcDate,
} from "./typed.ts";

/** A row group is held in memory while it is encoded. */
const ROW_GROUP_CELLS = 400_000;

const ELEMENTS: Record<ExportKind, Omit<SchemaElement, "name">> = {
  text: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  boolean: { type: "BOOLEAN" },
  integer: { type: "INT64" },
  number: { type: "DOUBLE" },
  date: { type: "INT32", converted_type: "DATE" },
  time: { type: "INT32", logical_type: { type: "TIME", isAdjustedToUTC: false, unit: "MILLIS" } },
  datetime: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: false, unit: "MILLIS" } },
  instant: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" } },
};

const VALUES: Conversions<unknown> = {
  ...JSON_VALUES,
  integer: BigInt,
  date: utcDate,
  time: millisOfDay,
  datetime: utcDate,
  instant: utcDate,
  misfit: () => null,
};

export function exportFiles(tables: TypedTable[]): Files {
  return Object.fromEntries(
    tables.map((table) => [`${table.name}.parquet`, (path: string) => write(path, withOddValues(table))]),
  );
}

/** A column has one type, so "Call us" among prices is null there, and stands in a last column, NAME_text. */
function withOddValues(table: TypedTable): TypedTable {
  const odd = [...table.columns.entries()].filter(([, { misfits }]) => misfits > 0);
  if (odd.length === 0) return table;
  const taken = new Set(table.columns.map(({ name }) => name));
  const added = odd.map(
    ([, { name }]): ExportColumn => ({
      name: claimName(`${name}_text`, taken),
      type: "text",
      kind: "text",
      misfits: 0,
    }),
  );
  function* rows(): Generator<string[]> {
    for (const row of table.rows())
      yield [...row, ...odd.map(([c, column]) => (isMisfit(row[c], column) ? row[c] : ""))];
  }
  return { ...table, columns: [...table.columns, ...added], rows };
}

async function write(path: string, { columns, rows }: TypedTable): Promise<void> {
  const schema = [{ name: "root", num_children: columns.length }, ...columns.flatMap(elements)];
  const parquet = new ParquetWriter({ writer: fileWriter(path), schema });
  const rowGroupSize = Math.ceil(ROW_GROUP_CELLS / columns.length);
  let group: unknown[][] = columns.map(() => []);
  const flush = async (): Promise<void> => {
    await parquet.write({ columnData: columns.map(({ name }, c) => ({ name, data: group[c] })), rowGroupSize });
    group = columns.map(() => []);
  };
  for (const row of rows()) {
    for (let c = 0; c < columns.length; c++) group[c].push(convert(row[c], columns[c], VALUES));
    if (group[0].length === rowGroupSize) await flush();
  }
  if (group[0].length > 0) await flush();
  await parquet.finish();
}

function elements({ name, kind, list }: ExportColumn): SchemaElement[] {
  if (!list) return [{ name, ...ELEMENTS[kind], repetition_type: "OPTIONAL" }];
  return [
    { name, converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", ...ELEMENTS[kind], repetition_type: "OPTIONAL" },
  ];
}
