import type { Files } from "../folder.ts";
import { convert, JSON_VALUES, type TypedTable } from "./typed.ts";

export function exportFiles(tables: TypedTable[]): Files {
  return Object.fromEntries(tables.map((table) => [`${table.name}.jsonl`, lines(table)]));
}

function* lines({ columns, rows }: TypedTable): Generator<string> {
  // An object would move a name such as "2020" to the front.
  const keys = columns.map(({ name }) => JSON.stringify(name));
  for (const row of rows()) {
    const members = columns.map((column, c) => `${keys[c]}:${JSON.stringify(convert(row[c], column, JSON_VALUES))}`);
    yield `{${members.join(",")}}\n`;
  }
}
