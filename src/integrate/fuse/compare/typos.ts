// Between two sites, only the values themselves can show which one erred.
import { isTypo, spellingKey } from "../../link/spelling.ts";
import type { ClaimedValue } from "../model.ts";
import { COMPARED_VALUES, TYPO_ODDS, TYPO_WITNESSES } from "../tuning.ts";

/** Marks each of a cell's texts that no other entity has, and that is one keystroke from a rival that several have. */
export function markTypos(values: ClaimedValue[]): void {
  if (values.length > COMPARED_VALUES) return;
  const keyOf = ({ stating }: ClaimedValue): string => spellingKey(stating[0].normal.value);
  const others = ({ stating }: ClaimedValue): number => stating[0].holders - 1;
  const usual = values.filter((value) => others(value) >= TYPO_WITNESSES);
  for (const odd of values) {
    if (others(odd) === 0 && usual.some((rival) => isTypo(keyOf(odd), keyOf(rival)))) odd.oddity = TYPO_ODDS;
  }
}
