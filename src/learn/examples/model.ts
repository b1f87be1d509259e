import type { SchemaField } from "../../core/schema.ts";
import type { FieldExample, WrapperField } from "../../wrapper/model.ts";
import type { Field } from "../../wrapper/site.ts";
import type { Lead } from "../candidates/model.ts";
import type { Draft } from "../draft.ts";

/** In a cell of the examples table: the page has no such value. An empty cell says nothing. */
export const NO_VALUE = "(none)";

/** What a user says of one record. */
export interface Example {
  site: string;
  page: string;
  record: number;
  /** Whether the page is of the wanted kind, where the user says so outright. */
  wanted?: boolean;
  /** By column. "" says that the page has no such value. */
  values: Record<string, string>;
  /** As a message names it: "examples.csv, data row 3". */
  source: string;
}

export interface ExampleTable {
  /** Also those without any example. */
  columns: string[];
  examples: Example[];
}

/** An example's value for one column, by its row in the site's records. */
export interface GivenCell {
  row: number;
  value: string;
}

export type TaughtField = Field & Pick<WrapperField, "examples">;

/** What is to be found on one site for one column. */
export interface Lesson {
  column: SchemaField;
  cells: FieldExample[];
  /** The cells are what another site says of the same entities, so some may differ here. */
  borrowed?: boolean;
  /** Rules that are known already, and whose texts hold the values among other words. */
  leads?: Lead[];
  /** Whether to search by the column's name and type too, as learning does for a schema. */
  byName?: boolean;
}

export interface LessonResult {
  spares: NonNullable<Draft["spares"]>;
  /** The cells that their page does not hold, each with the text that is most like it. */
  absent: (FieldExample & { column: string; nearest?: string })[];
}
