// A Frictionless Tabular Data Package, version 1: https://specs.frictionlessdata.io/tabular-data-package/
import { claimName } from "../../core/text.ts";
import type { ExportColumn, ExportKind, TypedTable } from "./exports/typed.ts";

/** The default formats of times demand seconds, which pages seldom give. */
const TABLE_SCHEMA_TYPES: Record<ExportKind, { type: string; format?: string }> = {
  text: { type: "string" },
  boolean: { type: "boolean" },
  integer: { type: "integer" },
  number: { type: "number" },
  date: { type: "date" },
  time: { type: "time", format: "any" },
  datetime: { type: "datetime", format: "any" },
  instant: { type: "datetime", format: "any" },
};

const TO_ENTITIES = { fields: ["_entity"], reference: { resource: "entities", fields: ["_entity"] } };

export function describePackage(tables: TypedTable[]): object {
  const taken = new Set<string>();
  const resources = tables.map(({ name, columns, key }) => ({
    name: claimName(name.toLowerCase().replace(/[^a-z\d._-]+/g, "-"), taken),
    path: `${name}.csv`,
    profile: "tabular-data-resource",
    format: "csv",
    mediatype: "text/csv",
    encoding: "utf-8",
    dialect: { delimiter: ",", doubleQuote: true, skipInitialSpace: false, header: true },
    schema: {
      fields: columns.map(describeField),
      primaryKey: key,
      foreignKeys: name !== "entities" && columns.some((c) => c.name === "_entity") ? [TO_ENTITIES] : undefined,
    },
  }));
  return { profile: "tabular-data-package", name: "sitefuse-output", resources };
}

function describeField({ name, kind, misfits, list, unit }: ExportColumn): object {
  if (list) return { name, type: "string", description: 'A list, its values joined by " | ".', unit };
  return { name, ...(misfits > 0 ? { type: "any" } : TABLE_SCHEMA_TYPES[kind]), unit };
}
