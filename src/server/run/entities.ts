// The entity table, a window at a time, and what lies behind a cell.
import { words } from "../../core/text.ts";
import type { Cell } from "../../integrate/fuse/cells.ts";
import { distance } from "../../values/registry.ts";
import { shownAmount } from "../../values/shown-amount.ts";
import { isNumeric } from "../../values/types.ts";
import { memo } from "../memo.ts";
import type { Context } from "../protocol.ts";
import { GRID_CELL_CHARS } from "../tuning.ts";
import { collator, type Filter, plain, rowTest } from "./filters.ts";
import type { RecordId } from "./record-id.ts";
import { openRun, type Run, type TextRow } from "./store.ts";

export interface EntityQuery {
  out: string;
  search?: string;
  filters?: Filter[];
  contested?: boolean;
  sort?: { attribute: string; descending: boolean };
}

export interface EntityRow {
  id: string;
  cells: { text: string; mark?: "contested" | "pinned" }[];
}

export interface EntityRows {
  /** The folder may have been written since the page last asked about it. */
  stamp: string;
  /** What the cells of each row are. */
  attributes: string[];
  total: number;
  start: number;
  rows: EntityRow[];
}

export interface CellDetail {
  entity: string;
  attribute: string;
  title: string;
  /** Every record of the entity that says anything. */
  records: RecordId[];
  claims: (RecordId & { raw: string; value: string; unit: string; agrees: boolean })[];
  /** Absent for an empty cell. */
  chosen?: Omit<Cell, "source"> & { source: RecordId };
}

const selections = memo<string[][]>(2);
const searchTexts = memo<string[]>();
const contestedRows = memo<boolean[]>();

export async function entityRows(
  { start, length, ...query }: EntityQuery & { start: number; length: number },
  { places }: Context,
): Promise<EntityRows> {
  const run = await openRun(places, query.out);
  const selected = await selections([run.stamp, query], () => select(run, query));
  return {
    stamp: run.stamp,
    attributes: run.schema.attributes.map(({ name }) => name),
    total: selected.length,
    start,
    rows: selected.slice(start, start + length).map((row) => entityRow(run, row)),
  };
}

function entityRow({ schema, columns, entities, provenanceOf }: Run, row: string[]): EntityRow {
  const sources = new Map(provenanceOf(row[0]).map((source) => [source.attribute, source]));
  const cells = schema.attributes.map(({ name, perSite, currencyColumn }, a): EntityRow["cells"][number] => {
    const source = sources.get(name);
    const currency = currencyColumn ? row[entities.header.indexOf(currencyColumn)] : "";
    const value = row[columns[a]].slice(0, GRID_CELL_CHARS);
    const text = currencyColumn ? `${shownAmount(value, currency)} ${currency}`.trim() : value;
    if (source?.basis === "pinned") return { text, mark: "pinned" };
    return { text, mark: Number(source?.disagree) > 0 && !perSite ? "contested" : undefined };
  });
  return { id: row[0], cells };
}

async function select(run: Run, { search = "", filters = [], contested, sort }: EntityQuery): Promise<string[][]> {
  const { rows, header } = run.entities;
  const terms = words(search);
  const texts =
    terms.length > 0 ? await searchTexts(run.stamp, async () => rows.map((row) => plain(row.join(" ")))) : [];
  const disputed = contested ? await contestedRows(run.stamp, async () => findContested(run)) : undefined;
  const tests = filters.filter(({ attribute }) => header.includes(attribute)).map((filter) => rowTest(run, filter));
  const selected = rows.filter(
    (row, r) =>
      (disputed?.[r] ?? true) && terms.every((term) => texts[r].includes(term)) && tests.every((holds) => holds(row)),
  );
  if (!sort || !header.includes(sort.attribute)) return selected;
  const [c, compare, sign] = [header.indexOf(sort.attribute), comparer(run, sort.attribute), sort.descending ? -1 : 1];
  return selected.sort((a, b) => Number(!a[c]) - Number(!b[c]) || sign * compare(a[c], b[c]));
}

function findContested({ entities, schema, provenanceOf }: Run): boolean[] {
  const perSite = new Set(schema.attributes.filter((attribute) => attribute.perSite).map(({ name }) => name));
  const isContested = (cell: TextRow): boolean =>
    cell.disagree !== "0" && cell.basis !== "pinned" && !perSite.has(cell.attribute);
  return entities.rows.map(([id]) => provenanceOf(id).some(isContested));
}

function comparer({ schema }: Run, attribute: string): (a: string, b: string) => number {
  const type = schema.attributes.find(({ name }) => name === attribute)?.type ?? "text";
  if (!isNumeric(type)) return collator.compare;
  return (a, b) => (Number.isNaN(Number(a) - Number(b)) ? collator.compare(a, b) : Number(a) - Number(b));
}

function recordId(row: TextRow): RecordId {
  return { site: row._site, page: row._page, record: Number(row._record) };
}

/** Null for an entity that the table no longer has. */
export async function cellDetail(
  { out, entity, attribute }: { out: string; entity: string; attribute: string },
  { places }: Context,
): Promise<CellDetail | null> {
  const run = await openRun(places, out);
  const row = run.entities.rows.find(([id]) => id === entity);
  if (!row) return null;
  const all = run.claimsOf(entity);
  const source = run.provenanceOf(entity).find((cell) => cell.attribute === attribute);
  const cellIn = (column = ""): string => row[run.entities.header.indexOf(column)];
  const described = run.schema.attributes.find(({ name }) => name === attribute);
  const claims = all.filter((claim) => claim.attribute === attribute);
  // The folder says how many sites agree, as 45.3 in does with 115 cm, but not which. They are the nearest.
  const gaps = claims.map(({ value }) => (value ? distance(described?.type ?? "text", value, cellIn(attribute)) : 1));
  const widest = gaps.toSorted((a, b) => a - b)[Number(source?.agree) - 1] ?? -1;
  return {
    entity,
    attribute,
    title: (run.title !== undefined && row[run.columns[run.title]]) || entity,
    records: [...new Map(all.map(recordId).map((record) => [JSON.stringify(record), record])).values()],
    claims: claims.map(({ raw, value, unit, ...place }, at) => {
      return { ...recordId(place), raw, value, unit, agrees: gaps[at] <= widest && gaps[at] < 1 };
    }),
    chosen: source && {
      value: cellIn(attribute),
      unit: cellIn(described?.currencyColumn) ?? described?.unit ?? undefined,
      source: recordId(source),
      confidence: Number(source.confidence),
      agree: Number(source.agree),
      disagree: Number(source.disagree),
      basis: source.basis as Cell["basis"],
    },
  };
}
