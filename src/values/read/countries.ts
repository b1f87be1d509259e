import { lazily } from "../../core/lazily.ts";
import { fold } from "../../core/text.ts";
import { countryTable } from "../precomputed/countries.ts";

/** Each goes from a spelling to the name that is written. */
export const countries = lazily(() => {
  const { names, folded, codes } = countryTable();
  return { names: bySpelling(names), folded: bySpelling(folded), codes: bySpelling(codes) };
});

function bySpelling(table: Record<string, string[]>): Map<string, string> {
  const names = new Map<string, string>();
  for (const name in table) for (const spelling of table[name]) names.set(spelling, name);
  return names;
}

/** The one name of the country that a name or a code stands for: "ENG" is England, and "Deutschland" Germany. */
export function countryOf(text: string): string | undefined {
  const { folded, codes } = countries();
  const key = fold(text.replace(/^the |, the$/i, ""));
  return codes.get(key.toUpperCase()) ?? folded.get(key);
}
