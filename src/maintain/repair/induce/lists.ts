// Lists in a cell, which the paper leaves open: what parts the items?
import { count, maxBy } from "../../../core/collections.ts";
import { type FieldSpan, type TokenRow, textOf } from "../annotate/row.ts";
import { SURE } from "../tuning.ts";

/** The safest first. A slash without spaces is as often inside an item as between two. */
const SEPARATORS = ["|", ";", "·", "•", ", ", " / ", ",", "/", " - "];
const CONJUNCTIONS = [" and ", " & ", " und ", " et ", " y "];

/** The `split` steps for a field's values. */
export function listSteps(rows: TokenRow[], found: (FieldSpan | undefined)[]): { split: string }[] {
  const values = found.flatMap((value, index) =>
    value ? [{ row: rows[index], value, text: textOf(rows[index], value) }] : [],
  );
  const uses = (separator: string): number => count(values, ({ text }) => text.includes(separator));
  const between = values.flatMap(({ row, value }) => betweenItems(row, value));
  const parts = (separator: string): number => count(between, (text) => text === separator);

  // A list that is already written as ours keeps its items, whatever they hold.
  if (uses(" | ") > 0 && uses(" | ") >= uses("|") - uses("\\|") && uses("¦") + uses("␤") === 0)
    return [{ split: " | " }];

  const main = maxBy(SEPARATORS, (separator) => uses(separator) * (1 - SEPARATORS.indexOf(separator) / 50)) ?? "";
  const marks = [..."¦␤", main].filter((separator) => uses(separator) > 0);
  // "Ann Lee and Bo Ek" is two people, but "Rhythm and Blues" is one genre.
  const words = CONJUNCTIONS.filter((word) => parts(word) > 0 && parts(word) >= 0.4 * uses(word));
  const bySpace = uses(main) <= parts(" ") / 10 && parts(" ") >= 0.4 * uses(" ") && parts(" ") > 0;
  const commas = main === ", " && uses(",") > uses(", ") && values.every(({ text }) => !/\d,\d/.test(text));
  return [...marks, ...(commas ? [","] : []), ...words, ...(bySpace ? [" "] : [])].map((split) => ({ split }));
}

/** The texts between the recognised items of a value. */
function betweenItems(row: TokenRow, value: FieldSpan): string[] {
  const items = row.findings.filter(
    ({ field, from, to, confidence }) =>
      field === value.field && from >= value.from && to <= value.to && confidence >= SURE,
  );
  const gaps = items.flatMap((item) => {
    const next = maxBy(
      items.filter(({ from }) => from >= item.to),
      ({ from }) => -from,
    );
    return next ? [row.text.slice(row.tokens[item.to - 1].end, row.tokens[next.from].start)] : [];
  });
  return [...new Set(gaps)];
}
