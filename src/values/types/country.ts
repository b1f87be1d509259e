import { anyOf, listed, matching, properName } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

/** The languages whose names for countries are known, besides the list's own. */
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];
const COUNTRY_NICKNAMES =
  "USA,U.S.A,US,U.S,UK,U.K,UAE,England,Scotland,Wales,Northern Ireland,Great Britain,Holland,Korea";

async function loadCountries(): Promise<Find> {
  const { allCountries } = await import("country-region-data");
  const translators = LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: "region" }));
  const names = allCountries.flatMap(([name, code]) => [name, ...translators.map((names) => names.of(code) ?? name)]);
  const codes = new Set<string>(allCountries.map(([, code]) => code));
  return anyOf(
    listed([...names, ...COUNTRY_NICKNAMES.split(",")], properName(0.85)),
    matching("[A-Z]{2}", ([code]) => (codes.has(code) ? 0.35 : 0)),
  );
}

export const country: ValueType = { name: "country", labels: "country land pays pais", load: loadCountries };
