// Finds the records in what an API or a data frame wrote.
import { maxBy, sum } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { ENVELOPE_KEY, isKeyedById } from "../../core/responses.ts";
import type { TableOptions } from "./model.ts";
import { MAX_JSON_DEPTH } from "./tuning.ts";

type JsonObject = Record<string, unknown>;
type Located = [where: string, value: unknown];

/** What a page of results says about itself. */
const PAGING_KEY =
  /page|paging|pagina|total|count|next|prev|cursor|offset|limit|meta|links|more|took|^_?(?:status|success|ok|errors?|message|object)$/i;

/**
 * A file of one object stands for its largest list. Lines and items are records themselves, unless each says nothing but a list and
 * which page of it this is: an order is one row, however many items it has.
 */
export function recordsIn(documents: Located[], isOneObject: boolean, { sheet, onWarning }: TableOptions): Located[] {
  const first = documents[0]?.[1];
  const lists = new Map(listsIn(first, "", 0));
  const largest = maxBy(lists.keys(), (path) => sum((lists.get(path) ?? []).map((item) => Object.keys(item).length)));
  if (largest === undefined || !isObject(first)) return documents;
  const path = sheet !== undefined && lists.has(sheet) ? sheet : largest;
  const [key] = path.split(".");
  const isPage = (document: unknown): boolean =>
    isObject(document) && Object.keys(document).every((other) => other === key || PAGING_KEY.test(other));
  const arePages = documents.every(([, document]) => isPage(document));
  if (!isOneObject && !(arePages && Object.keys(first).length > 1) && path !== sheet) return documents;
  if (sheet !== undefined && path !== sheet && lists.size > 1) {
    throw new InputError(`has no list "${sheet}"; its lists are ${[...lists.keys()].join(", ")}`);
  }
  const others = [...lists.keys()].filter((other) => other !== path);
  if (path !== sheet && (others.length > 0 || (path !== "" && !arePages))) {
    const choice = others.length > 0 ? `; --sheet chooses another: ${others.slice(0, 10).join(", ")}` : "";
    onWarning?.(`the records are those of the list "${path}", and the rest is left out${choice}`);
  }
  return documents.flatMap(([where, document]) =>
    (new Map(listsIn(document, "", 0)).get(path) ?? []).map(
      (item, i): Located => [`${where}, item ${i + 1}`, opened(item)],
    ),
  );
}

/** The lists of records that no array encloses, each with its path. */
function* listsIn(value: unknown, path: string, depth: number): Generator<[string, JsonObject[]]> {
  const records = depth === 0 && Array.isArray(value) ? undefined : asRecords(value);
  if (records) yield [path, records];
  else if (isObject(value) && depth < MAX_JSON_DEPTH) {
    for (const [key, inner] of Object.entries(value)) yield* listsIn(inner, path ? `${path}.${key}` : key, depth + 1);
  }
}

function asRecords(value: unknown): JsonObject[] | undefined {
  if (Array.isArray(value)) return value.some(isObject) ? value.filter(isObject) : undefined;
  if (!isObject(value)) return undefined;
  const entries = Object.entries(value);
  // Each column as an object by row number, which is how pandas writes a table by default.
  const isColumn = (column: unknown): boolean => isObject(column) && "0" in column && !isObject(column[0]);
  if (entries.length > 0 && entries.every(([, column]) => isColumn(column))) {
    const columns = entries as [string, JsonObject][];
    return Object.keys(columns[0][1]).map((row) =>
      Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
    );
  }
  const { columns, data = value.rows } = value;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((row) => Object.fromEntries(columns.map((column, c) => [column?.name ?? column, row[c]])));
  }
  return isKeyedById(value) ? Object.entries(value).map(([key, item]) => ({ key, ...item })) : undefined;
}

/** GraphQL's `node`, Elasticsearch's `_source` and their like give way to what they hold, where no name is lost by it. */
function opened(item: JsonObject): JsonObject {
  const wraps = (key: string, inner: unknown): inner is JsonObject => ENVELOPE_KEY.test(key) && isObject(inner);
  return Object.fromEntries(
    Object.entries(item).flatMap(([key, inner]) =>
      wraps(key, inner)
        ? Object.entries(inner).map(([name, value]) => [Object.hasOwn(item, name) ? `${key}.${name}` : name, value])
        : [[key, inner]],
    ),
  );
}
