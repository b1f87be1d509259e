import { memoised } from "../../core/collections.ts";
import type { RecordOrigin } from "../../core/records.ts";
import type { StoredAs, Table } from "../../core/table.ts";
import { claimName, collapse, snakeCase } from "../../core/text.ts";
import type { Reading } from "../../values/conventions.ts";
import type { Field, Site } from "../../wrapper/site.ts";

/** Our own bookkeeping, where the table is one that sitefuse wrote. */
const BOOKKEEPING = new Set(["_site", "_page", "_record", "_entity", "_url", "_fetched"]);
/** The names that programs give to columns that have none. */
const PLACEHOLDER = /^(?:(?:column|col|c|field|f|attribute|attr|var|v|x|unnamed)_?)?\d{1,3}$/;

const SHARED_TEXTS = 50_000;

const READINGS: Record<StoredAs, Reading> = {
  number: { decimalComma: false },
  hours: { type: "duration", bareUnit: "h" },
  minutes: { type: "duration", bareUnit: "min" },
};

/** A table as a site: a record a row, and its header as the labels where that means something. */
export function tableSite(name: string, { header, rows, lists = [], stored = [] }: Table): Site {
  const [urls, times] = ["_url", "_fetched"].map((label) => header.indexOf(label));
  const records = rows.map((row, r): RecordOrigin => {
    const record: RecordOrigin = { page: String(r + 1), record: 1 };
    if (urls >= 0 && row[urls]) record.url = row[urls];
    if (times >= 0 && row[times]) record.fetched = row[times];
    return record;
  });
  const taken = new Set<string>();
  const fields = header.flatMap((label, c): Field[] => {
    if (BOOKKEEPING.has(label)) return [];
    const column = snakeCase(label) || `column${c + 1}`;
    const labels = PLACEHOLDER.test(column) ? [] : [{ text: label, distance: 0 }];
    // Equal cells share one text, as a column of categories would otherwise hold each of them many thousand times.
    const spelled = memoised(collapse, SHARED_TEXTS);
    const values = rows.map((row) => spelled(row[c]));
    const kind = stored[c];
    return [
      {
        name: claimName(column, taken),
        labels,
        list: lists.includes(label),
        values,
        ...(kind && { reading: READINGS[kind] }),
      },
    ];
  });
  return { name, records, fields };
}
