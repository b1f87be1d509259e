import type { Monitor } from "../../core/monitor.ts";

export interface TableOptions extends Monitor {
  /** A WHATWG label, such as "windows-1252". UTF-8 by default; a byte order mark always wins. */
  encoding?: string;
  /** Found from the rows by default. */
  delimiter?: string;
  /** Counts from 1; 0 says that there is no header. Found from the rows by default. */
  headerRow?: number;
  /** A workbook's sheet, by name or by number; or a list inside a JSON object, such as `data.items`. */
  sheet?: string;
}
