// The columns that a user asks for, of `run` or of `repair`.

export interface SchemaField {
  name: string;
  /** One of `SCHEMA_TYPES`, or the type of an added recogniser. */
  type: string;
  /** An incomplete dictionary: values outside it are still expected. */
  examples?: string[];
  /** An RE2 pattern for one whole value. */
  pattern?: string;
  multiple?: boolean;
  /** What it holds, in words that the pages may use. */
  description?: string;
  /** Other labels that it goes by. */
  aliases?: string[];
}

export interface Schema {
  fields: SchemaField[];
}
