// Columns that would have one name are told apart by something that a reader can see.
import { commonest, share, spread } from "../../core/collections.ts";
import { claimName, snakeCase } from "../../core/text.ts";
import { typeColumn } from "../../values/column.ts";

export interface ProposedName {
  name: string;
  /** No page shows it as the column's label. */
  isVague: boolean;
  /** The column was judged to be what the name says, and has the first claim to it. */
  isSure: boolean;
  values: readonly string[];
  /** For a column that is named by the kind of its values: the one before it on the page. */
  after?: string;
}

const SAMPLE = 30;
const COUNT_OF = /^\d[\d.,]* (\p{L}{2,}(?: \p{L}+)?)\.?$/u;
const KINDS: Record<string, string> = { integer: "number", decimal: "number", money: "amount" };

/** Gives `born` and `born_years_old`, `saving` and `saving_percent`, `number` and `number_after_weight`. */
export function distinctNames(proposed: ProposedName[], taken = new Set<string>()): string[] {
  const claim = ({ isSure, isVague }: ProposedName): number => (isSure ? 0 : isVague ? 2 : 1);
  const holders = new Map<string, ProposedName>();
  const names: string[] = [];
  for (const [at, one] of [...proposed.entries()].sort(([, a], [, b]) => claim(a) - claim(b))) {
    const holder = holders.get(one.name);
    const qualifier = holder && (one.after ? `after_${one.after}` : differenceOf(one.values, holder.values));
    const isTelling = qualifier && !`_${one.name}_`.includes(`_${qualifier}_`);
    names[at] = claimName(isTelling ? `${one.name}_${qualifier}` : one.name, taken);
    if (!holder) holders.set(one.name, one);
  }
  return names;
}

function differenceOf(values: readonly string[], others: readonly string[]): string | undefined {
  const rows = spread(
    [...values.keys()].filter((row) => values[row] && others[row]),
    SAMPLE,
  );
  if (share(rows, (row) => values[row].includes(others[row])) > 0.8) return "full";
  const kind = kindOf(values);
  return kind === kindOf(others) ? undefined : kind;
}

/** What the values count, or else their type. */
function kindOf(values: readonly string[]): string {
  const sample = spread(values.filter(Boolean), SAMPLE);
  const counted = sample.map((value) => COUNT_OF.exec(value)?.[1]);
  const word = commonest(counted);
  if (word && share(counted, (other) => other === word) > 0.5) return snakeCase(word);
  if (areYears(sample)) return "year";
  const { type } = typeColumn(sample);
  return type === "text" ? "note" : (KINDS[type] ?? type);
}

export function areYears(values: readonly string[]): boolean {
  return share(values, (value) => /^(?:1[89]|20)\d\d$/.test(value)) > 0.5;
}
