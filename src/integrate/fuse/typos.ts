// Between two sites, only the values themselves can show which one erred.
import { tally } from "../../core/collections.ts";
import { isTypo, spellingKey } from "../link/spelling.ts";
import type { ClaimedValue, DataItem } from "./model.ts";
import { COMPARED_VALUES, TYPO_ODDS, TYPO_WITNESSES } from "./tuning.ts";

/** Marks each text that no other entity has, and that is one keystroke from a rival that several have. */
export function markTypos(items: DataItem[]): void {
  const textOf = ({ stating }: ClaimedValue): string => stating[0].normal.value;
  const contested = items.filter(({ values }) => values.length > 1 && values.length <= COMPARED_VALUES);
  if (contested.length === 0) return;
  const holders = tally(items.flatMap(({ values }) => values.map(textOf)));
  const others = (value: ClaimedValue): number => (holders.get(textOf(value)) ?? 1) - 1;
  for (const { values } of contested) {
    const usual = values.filter((value) => others(value) >= TYPO_WITNESSES);
    for (const odd of values) {
      const slip = (rival: ClaimedValue): boolean => isTypo(spellingKey(textOf(odd)), spellingKey(textOf(rival)));
      if (others(odd) === 0 && usual.some(slip)) odd.oddity = TYPO_ODDS;
    }
  }
}
