// What an update of a large folder did not look at. Its rows pass from the earlier files to the new ones unread
// by linkage and fusion, and are never in memory together.
import { byText, count, groupBy, sum } from "../../../core/collections.ts";
import type { EarlierSite } from "../../../maintain/drift/model.ts";
import type { FolderSchema } from "../schema.ts";
import { type OutputTable, rounded } from "../tables.ts";
import { ANCHORS, type EarlierFolder } from "./earlier.ts";
import { headerOf, rowsOf } from "./rows.ts";

type Row = string[];

interface Totals {
  entities: number;
  shared: number;
  contested: number;
  /** By site: its records, and how many of them fill each attribute. */
  sites: Map<string, { records: number; filled: number[] }>;
}

export class Remainder {
  readonly #earlier: EarlierFolder;
  /** The entities that were looked at. */
  readonly #part: Set<string>;
  /** By a site's file: the places of their records. */
  readonly #places: Map<string, Set<string>>;
  /** Those records that are new, changed or gone. */
  readonly #relinked: Set<string>;
  readonly #totals: Totals;

  constructor(earlier: EarlierFolder, part: Set<string>, loaded: EarlierSite[], relinked: Set<string>) {
    this.#earlier = earlier;
    this.#part = part;
    this.#relinked = relinked;
    const places = loaded.map(({ records }) => new Set(records.map(({ page, record }) => `${page}\n${record}`)));
    this.#places = new Map(earlier.schema.sites.map(({ file }, at) => [file, places[at]]));
    this.#totals = totalsOutside(earlier, part);
  }

  /** The whole table, given that of the part. */
  table(part: OutputTable): OutputTable {
    const path = this.#earlier.at(`${part.name}.csv`);
    const own = part.columns.map(({ name }) => name);
    const [kind, stem] = part.name.split("/");
    const stored = (): Iterable<Row> => rowsOf(path, own);
    const withRows = (rows: () => Iterable<Row>): OutputTable => ({ ...part, rows });
    const isLoaded = (page: string, record: string): boolean =>
      this.#places.get(stem)?.has(`${page}\n${record}`) ?? false;
    if (kind === "sites") return withRows(() => merged(stored(), ([page, n]) => isLoaded(page, n), part.rows(), 1));
    if (kind === "lists") return withRows(() => merged(stored(), ([page]) => isLoaded(page, "1"), part.rows(), 1));
    if (kind === "links") return withRows(() => this.#links(stored(), part.rows()));
    if (kind === "records") {
      // The part may lack `_url` and `_fetched`, which others have.
      const header = headerOf(path);
      const fresh = () => Array.from(part.rows(), (row) => header.map((name) => row[own.indexOf(name)] ?? ""));
      const columns = header.map((name) => part.columns[own.indexOf(name)] ?? { name, type: "text" });
      return {
        ...part,
        columns,
        rows: () => merged(rowsOf(path, header), (row) => this.#part.has(row[3]), fresh(), 2),
      };
    }
    return own[0] === "_entity" ? withRows(() => this.#byEntity(stored(), part.rows())) : part;
  }

  anchors(part: Row[]): Row[] {
    const files = new Map(this.#earlier.schema.sites.map(({ name, file }) => [name, file]));
    const stored = [...rowsOf(this.#earlier.at(ANCHORS.file), ANCHORS.columns)];
    const kept = stored.filter(([site, page]) => !this.#places.get(files.get(site) ?? "")?.has(`${page}\n1`));
    return [...kept, ...part].sort((a, b) => byText(a[0], b[0]) || byText(a[1], b[1]));
  }

  schema(part: FolderSchema): FolderSchema {
    const sizes = new Map(part.sites.map(({ name, records }) => [name, records]));
    const outside = (site: string): { records: number; filled: number[] } =>
      this.#totals.sites.get(site) ?? { records: 0, filled: [] };
    const attributes = part.attributes.map((attribute, at) => ({
      ...attribute,
      members: attribute.members.map((member) => {
        const [inside, { records, filled }] = [sizes.get(member.site) ?? 0, outside(member.site)];
        const values = Math.round(member.coverage * inside) + (filled[at] ?? 0);
        return { ...member, coverage: rounded(values / (inside + records || 1)) };
      }),
    }));
    const sites = part.sites.map((site) => ({ ...site, records: site.records + outside(site.name).records }));
    return { ...part, attributes, sites };
  }

  summary<T extends Record<"records" | "entities" | "sharedEntities" | "contestedCells", number>>(part: T): T {
    const { entities, shared, contested, sites } = this.#totals;
    return {
      ...part,
      records: part.records + sum([...sites.values()].map(({ records }) => records)),
      entities: part.entities + entities,
      sharedEntities: part.sharedEntities + shared,
      contestedCells: part.contestedCells + contested,
    };
  }

  /** An entity keeps its place, and new ones come last. */
  *#byEntity(stored: Iterable<Row>, fresh: Iterable<Row>): Generator<Row> {
    const waiting = groupBy(fresh, ([id]) => id);
    for (const row of stored) {
      if (!this.#part.has(row[0])) yield row;
      else {
        yield* waiting.get(row[0]) ?? [];
        waiting.delete(row[0]);
      }
    }
    for (const rows of waiting.values()) yield* rows;
  }

  /** A link stands while neither of its records has changed. */
  *#links(stored: Iterable<Row>, fresh: Iterable<Row>): Generator<Row> {
    const isRelinked = (row: Row): boolean => [0, 3].some((at) => this.#relinked.has(row.slice(at, at + 3).join("\n")));
    for (const row of stored) if (!isRelinked(row)) yield row;
    for (const row of fresh) if (isRelinked(row)) yield row;
  }
}

/** Two tables that are in the order of their first `texts` columns and then of `_record`, as one. */
function* merged(
  stored: Iterable<Row>,
  isStale: (row: Row) => boolean,
  given: Iterable<Row>,
  texts: number,
): Generator<Row> {
  const order = (a: Row, b: Row): number => {
    for (let at = 0; at < texts; at++) if (a[at] !== b[at]) return byText(a[at], b[at]);
    return Number(a[texts]) - Number(b[texts]);
  };
  const fresh = [...given];
  let next = 0;
  for (const row of stored) {
    if (isStale(row)) continue;
    while (next < fresh.length && order(fresh[next], row) < 0) yield fresh[next++];
    yield row;
  }
  yield* fresh.slice(next);
}

function totalsOutside(earlier: EarlierFolder, part: Set<string>): Totals {
  const { attributes } = earlier.schema;
  const sites: Totals["sites"] = new Map();
  /** By entity: the totals of its one site, or null if it has several. */
  const homes = new Map<string, object | null>();
  const columns = ["_entity", "_site", ...attributes.map(({ name }) => name)];
  for (const [id, site, ...cells] of rowsOf(earlier.at("records.csv"), columns)) {
    if (part.has(id)) continue;
    const own = sites.get(site) ?? { records: 0, filled: cells.map(() => 0) };
    sites.set(site, own);
    own.records++;
    for (const [at, cell] of cells.entries()) if (cell) own.filled[at]++;
    homes.set(id, homes.has(id) && homes.get(id) !== own ? null : own);
  }
  const compared = new Set(attributes.flatMap(({ name, perSite }) => (perSite ? [] : name)));
  const contested = count(
    rowsOf(earlier.at("provenance.csv"), ["_entity", "attribute", "disagree"]),
    ([id, attribute, disagree]) => disagree !== "0" && compared.has(attribute) && !part.has(id),
  );
  return { entities: homes.size, shared: count(homes.values(), (home) => home === null), contested, sites };
}
