// The history of every cell: which value each entity had, in the table and on each site, from when until when.

export const HISTORY_COLUMNS = ["_entity", "attribute", "_site", "value", "unit", "valid_from", "valid_to"];
const [FROM, TO] = [5, 6];

/** Attribute, site, value and unit. The site is "" for the cell of `entities.csv`. */
export type Fact = [attribute: string, site: string, value: string, unit: string];

export interface Present {
  /** ISO 8601, in UTC. */
  time: string;
  /** The entities that there are now, of those that were looked at. */
  ids: Iterable<string>;
  /** Undefined for an entity that was not looked at, and none for one that is gone. */
  factsOf: (id: string) => Fact[] | undefined;
}

/** Ends each row that no longer holds, and adds one for each new fact. An entity's rows stay together. */
export function* continueHistory(rows: Iterable<string[]>, { time, ids, factsOf }: Present): Generator<string[]> {
  const unmet = new Set(ids);
  function* continued(id: string, own: string[][]): Generator<string[]> {
    const facts = factsOf(id);
    if (!facts) return yield* own;
    const fresh = new Map(facts.map((fact) => [fact.join("\n"), fact]));
    // Pages may come in any order, and an entity's time still only runs forwards.
    const now = own.reduce((latest, row) => [row[FROM], row[TO], latest].sort()[2], time);
    for (const row of own)
      yield row[TO] !== "" || fresh.delete(row.slice(1, FROM).join("\n")) ? row : row.with(TO, now);
    if (unmet.delete(id)) for (const fact of fresh.values()) yield [id, ...fact, now, ""];
  }
  let own: string[][] = [];
  for (const row of rows) {
    if (own.length > 0 && row[0] !== own[0][0]) {
      yield* continued(own[0][0], own);
      own = [];
    }
    own.push(row);
  }
  if (own.length > 0) yield* continued(own[0][0], own);
  for (const id of unmet) yield* continued(id, []);
}
