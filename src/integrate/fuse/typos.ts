// Between two sites, only the values themselves can show which one erred.
import { tally } from "../../core/collections.ts";
import { isTypo, spellingKey } from "../link/spelling.ts";
import type { Candidate, Question } from "./model.ts";
import { COMPARED_VALUES, TYPO_ODDS, TYPO_WITNESSES } from "./tuning.ts";

/** Marks each text that no other entity has, and that is one keystroke from a rival that several have. */
export function markTypos(questions: Question[]): void {
  const textOf = ({ stating }: Candidate): string => stating[0].normal.value;
  const contested = questions.filter(({ candidates }) => candidates.length > 1 && candidates.length <= COMPARED_VALUES);
  if (contested.length === 0) return;
  const holders = tally(questions.flatMap(({ candidates }) => candidates.map(textOf)));
  const others = (candidate: Candidate): number => (holders.get(textOf(candidate)) ?? 1) - 1;
  for (const { candidates } of contested) {
    const usual = candidates.filter((candidate) => others(candidate) >= TYPO_WITNESSES);
    for (const odd of candidates) {
      const slip = (rival: Candidate): boolean => isTypo(spellingKey(textOf(odd)), spellingKey(textOf(rival)));
      if (others(odd) === 0 && usual.some(slip)) odd.oddity = TYPO_ODDS;
    }
  }
}
