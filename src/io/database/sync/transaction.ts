import type { ExportColumn } from "../../output/exports/typed.ts";

/** A connection inside a transaction, and what its SQL does in a way of its own. */
export interface Transaction {
  /** Parameters are `$1`, `$2` and so on. */
  query(sql: string, parameters?: string[]): Promise<string[][]>;
  insert(table: string, columns: ExportColumn[], rows: Iterable<string[]>): Promise<void>;
  /** None if there is no such table. */
  columnsOf(table: string): Promise<string[]>;
  indexesOf(table: string): Promise<string[]>;
  typeOf(column: ExportColumn): string;
  /** Whether a column of the first type can take the values of the second as they are. */
  holds(type: string, wanted: string): boolean;
  /** The column's values need not survive. */
  retype(table: string, column: string, type: string): Promise<void>;
  /** A name as the database will keep it. */
  nameFor(name: string): string;
  /** Whether a column of numbers can also hold a text such as "Call us". */
  keepsMisfits: boolean;
}
