// The history of every cell: which value each entity had, in the table and on each site, from when until when.

export const HISTORY_COLUMNS = ["_entity", "attribute", "_site", "value", "unit", "valid_from", "valid_to"];
const [ATTRIBUTE, SITE, VALUE, UNIT, FROM, TO] = [1, 2, 3, 4, 5, 6];

/** The rows of one entity. Their site is "" for the cell of `entities.csv`. */
export interface EntityHistory {
  id: string;
  rows: string[][];
}

export interface Present {
  /** ISO 8601, in UTC. */
  time: string;
  /** The entities that there are now, of those that were looked at. */
  ids: Iterable<string>;
  /** What holds from a time on. Undefined for an entity that was not looked at, and none for one that is gone. */
  factsOf: (id: string, from: string) => string[][] | undefined;
}

/** Adds a row, unless a record of the same site has said the same. Those of one attribute and site come together. */
export function addFact(facts: string[][], row: string[]): void {
  if (row[VALUE] === "") return;
  for (let at = facts.length - 1; at >= 0 && isSameCell(facts[at], row); at--) if (isSameFact(facts[at], row)) return;
  facts.push(row);
}

/** Ends each row that no longer holds, and adds one for each new fact. An entity's rows stay together. */
export function* continueHistory(earlier: Iterable<EntityHistory>, present: Present): Generator<string[]> {
  const unmet = new Set(present.ids);
  for (const { id, rows } of earlier) yield* continued(id, rows, present, unmet.delete(id));
  for (const id of unmet) yield* continued(id, [], present, true);
}

function continued(id: string, rows: string[][], { time, factsOf }: Present, addsFacts: boolean): string[][] {
  // Pages may come in any order, and an entity's time still only runs forwards.
  const now = rows.reduce((latest, row) => later(later(latest, row[FROM]), row[TO]), time);
  const facts = factsOf(id, now);
  if (!facts) return rows;
  // Most facts are where they were, and only the others need a key.
  const open = rows.filter((row) => row[TO] === "");
  const moved = (own: string[][], others: string[][]): string[][] =>
    own.filter((row, at) => at >= others.length || !isSameFact(row, others[at]));
  const fresh = new Map(moved(facts, open).map((fact) => [keyOf(fact), fact]));
  for (const row of moved(open, facts)) if (!fresh.delete(keyOf(row))) row[TO] = now;
  return addsFacts && fresh.size > 0 ? [...rows, ...fresh.values()] : rows;
}

function later(a: string, b: string): string {
  return a < b ? b : a;
}

function isSameCell(a: string[], b: string[]): boolean {
  return a[SITE] === b[SITE] && a[ATTRIBUTE] === b[ATTRIBUTE];
}

function isSameFact(a: string[], b: string[]): boolean {
  return isSameCell(a, b) && a[VALUE] === b[VALUE] && a[UNIT] === b[UNIT];
}

function keyOf(row: string[]): string {
  return row.slice(ATTRIBUTE, FROM).join("\n");
}
