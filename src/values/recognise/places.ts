import { anyOf, isCapitalised, listed, matching } from "./finders.ts";
import type { Find } from "./model.ts";

const NAME = String.raw`(?:\p{Lu}[\p{L}'’-]{0,24}\.?|\d{1,3}(?:st|nd|rd|th))`;
const HOUSE = String.raw`\d{1,6}(?:[-/]\d{1,4})?(?:[A-Za-z½]| bis)?`;
const COMPASS = String.raw`(?: (?:(?:North|South)(?:east|west)?|East|West|[NS]\.[EW]\.|[NS][EW]|[NSEW]\.?))`;
const UNIT = String.raw`(?:,? (?:Suite|Ste\.?|Apt\.?|Unit|Floor|#) ?#?[\dA-Z-]{1,6})`;

/** Kinds of street that follow the name, as in English. */
const KIND_AFTER =
  "(?:Street|Road|Avenue|Boulevard|Lane|Drive|Way|Court|Place|Plaza|Square|Terrace|Highway|Parkway|Circle|Close|" +
  "Crescent|Gardens|Grove|Row|Mews|Parade|Quay|Walk|Trail|Pike|Broadway|Alley|" +
  String.raw`(?:St|Rd|Ave?|Blvd|Ln|Dr|Ct|Pl|Sq|Ter|Hwy|Pkwy|Cir|Cres)\.?)`;

/** Kinds that precede it, as in the Romance and Slavic languages. */
const KIND_BEFORE =
  "(?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Bb]d|[Pp]lace|[Qq]uai|[Cc]hemin|[Aa]llée|[Ii]mpasse|[Cc]ours|[Rr]oute|Via|Viale|Corso|" +
  String.raw`Piazza|Largo|Calle|C/|Carrer|Avenida|Avda\.|Av\.|Paseo|Plaza|Rua|Praça|Travessa|[Uu]l\.|[Aa]l\.|Jalan)`;

/** Kinds that end the name's own word, as in the Germanic languages. */
const KIND_JOINED =
  String.raw`(?:[sS]tra(?:ß|ss)e|[sS]tr\.|[wW]eg|[pP]latz|[aA]llee|[gG]asse|[rR]ing|[dD]amm|[uU]fer|[mM]arkt|` +
  "straat|laan|gracht|plein|kade|gatan|vägen|gade|vej|veien|gata|katu|tie)";

const ROMANCE_NAME = `(?: (?:d[aeiou]s?|del|dell[ao]|dei|la|las|los|le))*(?: (?:[dl]['’])?${NAME})`;

export const findStreet: Find = anyOf(
  matching(
    `(?:(?:Flat|Unit|Apartment) ${HOUSE}, )?${HOUSE},?(?: ${NAME}){0,4}? ${KIND_AFTER}(?: (?!St\\.? \\p{Lu})${KIND_AFTER})?${COMPASS}?${UNIT}?`,
    0.9,
  ),
  matching(`${HOUSE},?(?: ${NAME}){1,4}? ${KIND_AFTER}(?= (?:North|South|East|West) )`, 0.85),
  matching(`${HOUSE},? ${KIND_BEFORE}${ROMANCE_NAME}{1,4}`, 0.85),
  matching(`${KIND_BEFORE}${ROMANCE_NAME}{1,4},? (?!\\d{5})${HOUSE}`, 0.9),
  matching(String.raw`(?:\p{Lu}[\p{L}-]{1,30}|${NAME} )${KIND_JOINED} ${HOUSE}`, 0.9),
  matching(String.raw`(?:P\.? ?O\.? Box|Postfach|Route|Highway) \d{1,6}`, 0.7),
  matching(`${NAME}(?: ${NAME}){0,2}? ${KIND_AFTER}`, 0.45),
  matching(`${HOUSE}(?: ${NAME}){1,3}`, 0.25),
  matching(String.raw`${NAME}(?: [\p{L}-]{1,24}){0,2} \d{1,3}[a-z]?`, 0.15),
);

/** The languages whose names for countries are known, besides the list's own. */
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];
const COUNTRY_NICKNAMES =
  "USA,U.S.A,US,U.S,UK,U.K,UAE,England,Scotland,Wales,Northern Ireland,Great Britain,Holland,Korea";

/** Codes that addresses spell out. Elsewhere a region's code is an administrator's, and would match any initials. */
const CODES_IN_USE = new Set(["US", "CA", "AU", "BR", "IT", "CH", "MX", "IN"]);

function isCode(spelling: string): boolean {
  return /^[A-Z]{2,3}$/.test(spelling);
}

function properName(confidence: number): (spelling: string) => number {
  return (spelling) => (isCapitalised(spelling) && (spelling.length > 3 || isCode(spelling)) ? confidence : 0);
}

export async function loadCountries(): Promise<Find> {
  const { allCountries } = await import("country-region-data");
  const translators = LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: "region" }));
  const names = allCountries.flatMap(([name, code]) => [name, ...translators.map((names) => names.of(code) ?? name)]);
  const codes = new Set<string>(allCountries.map(([, code]) => code));
  return anyOf(
    listed([...names, ...COUNTRY_NICKNAMES.split(",")], properName(0.85)),
    matching("[A-Z]{2}", ([code]) => (codes.has(code) ? 0.35 : 0)),
  );
}

export async function loadRegions(): Promise<Find> {
  const { allCountries } = await import("country-region-data");
  const names = allCountries.flatMap(([, , regions]) => regions.map(([name]) => name));
  const codes = new Set<string>(
    allCountries.flatMap(([, code, regions]) => (CODES_IN_USE.has(code) ? regions.map(([, short]) => short) : [])),
  );
  return anyOf(
    listed(names, properName(0.45)),
    matching("[A-Z]{2,3}", ([code]) => (codes.has(code) ? 0.7 : 0)),
    matching(String.raw`\p{Lu}\p{Ll}+(?:shire| County)|Co(?:unty|\.) \p{Lu}\p{Ll}+`, 0.7),
  );
}

const TOWN_WORD = String.raw`(?:(?:St|Ste|Ft|Mt)\. )?\p{Lu}[\p{Ll}'’][\p{L}'’-]{0,24}`;
const TOWN = `${TOWN_WORD}(?: (?:(?:am|an der|im|upon|on|de|del|la|sur|en) )?${TOWN_WORD}){0,3}`;

/** No list has every town, but an address shows which words are one: those beside the state or the postcode. */
export const findTownInAddress: Find = anyOf(
  matching(
    String.raw`${TOWN}(?=, [A-Z]{2,3}(?![\p{L}\d])|,? [A-Z]{2,3},? \d{4}|,? [A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})`,
    0.55,
  ),
  matching(String.raw`(?<=(?<!\d)(?:\d{4,5}|\d{4} ?[A-Z]{2}|\d\d-\d{3}|\d{4}-\d{3}|\d{3} \d\d) )${TOWN}`, 0.35),
);

export const findStateInAddress: Find = matching(
  String.raw`(?<=\p{Ll},? )[A-Z]{2,3}(?=,? (?:\d{4}|[A-Z]\d[A-Z]))`,
  0.7,
);
