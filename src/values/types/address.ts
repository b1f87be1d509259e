import { anyOf, isCapitalised, listed, matching, properName } from "../recognise/finders.ts";
import { loadLexicon, tagged } from "../recognise/lexicon.ts";
import type { Find, Mention } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const NAME = String.raw`(?:\p{Lu}[\p{L}'’-]{0,24}\.?|\d{1,3}(?:st|nd|rd|th))`;
const HOUSE = String.raw`\d{1,6}(?:[-/]\d{1,4})?(?:[A-Za-z½]| bis)?`;
const POINT = "(?:North|South|East|West)";
/** A point that is spelled out before another word may start the town: "North Bend". */
const COMPASS = String.raw`(?: (?:(?:North|South)(?:east|west)|${POINT}(?! (?!Apt|Suite|Ste|Unit)\p{L})|[NS]\.[EW]\.|[NS][EW]|[NSEW]\.?))`;
const BOX = String.raw`(?:P\.? ?O\.? ?|Post Office )?(?:Box|Drawer) #?\d{1,6}[A-Z]?`;
const UNIT_WORD = String.raw`(?:Suite|Unit|Floor|Room|Lot|Building|Apartment|(?:Ste|Apt|Fl|Rm|Bldg|Spc|Trlr)\.?|#)`;
const UNIT = String.raw`(?:,? (?:${UNIT_WORD} ?#? ?(?:[A-Z]?-?\d[\dA-Z-]{0,5}|[A-Z]{1,2})|\d\d?(?:st|nd|rd|th) Floor|${BOX}))`;

/** Kinds of street that follow the name, as in English. */
const KIND_AFTER =
  "(?:Street|Road|Avenue|Boulevard|Lane|Drive|Way|Court|Place|Plaza|Square|Terrace|Highway|Parkway|Circle|Close|" +
  "Crescent|Gardens|Grove|Row|Mews|Parade|Quay|Walk|Trail|Pike|Broadway|Alley|Loop|Expressway|Freeway|Turnpike|" +
  String.raw`Bypass|Crossing|(?:St|Rd|Ave?|Blvd|Ln|Dr|Ct|Pl|Sq|Terr?|Hwy|Pkw?y|Cir|Cres|Trl|Expy|Fwy|Tpke|Plz|Xing)\.?)`;
const NUMBERED_ROAD = String.raw`(?:Highway|Route|(?:County|State|Farm) (?:Road|Rd)|(?:Hwy|Rte?)\.?|CR|FM|SR) \d{1,4}[A-Z]?`;

const NAMED_STREET = `${HOUSE},?(?:(?: ${NAME}){1,5}? ${KIND_AFTER}| Broadway)(?: (?!St\\.? \\p{Lu})${KIND_AFTER})?`;
const ENGLISH_STREET = `(?:(?:Flat|Unit|Apartment) ${HOUSE}, )?(?:${HOUSE}(?: ${NAME}){0,3} ${NUMBERED_ROAD}|${NAMED_STREET})${COMPASS}?${UNIT}{0,2}`;

/** Kinds that precede it, as in the Romance and Slavic languages. */
const KIND_BEFORE =
  "(?:[Rr]ue|[Aa]venue|[Bb]oulevard|[Bb]d|[Pp]lace|[Qq]uai|[Cc]hemin|[Aa]llée|[Ii]mpasse|[Cc]ours|[Rr]oute|Via|Viale|Corso|" +
  String.raw`Piazza|Largo|Calle|C/|Carrer|Avenida|Avda\.|Av\.|Paseo|Plaza|Rua|Praça|Travessa|[Uu]l\.|[Aa]l\.|Jalan)`;

/** Kinds that end the name's own word, as in the Germanic languages. */
const KIND_JOINED =
  String.raw`(?:[sS]tra(?:ß|ss)e|[sS]tr\.|[wW]eg|[pP]latz|[aA]llee|[gG]asse|[rR]ing|[dD]amm|[uU]fer|[mM]arkt|` +
  "straat|laan|gracht|plein|kade|gatan|vägen|gade|vej|veien|gata|katu|tie)";

const ROMANCE_NAME = `(?: (?:d[aeiou]s?|del|dell[ao]|dei|la|las|los|le))*(?: (?:[dl]['’])?${NAME})`;

const findStreet: Find = anyOf(
  matching(ENGLISH_STREET, 0.9),
  // In any case, where it does not read as a sentence: "5 minutes from the main road".
  matching(
    ENGLISH_STREET,
    ([text]) => (/ (?:an?|the|and|of|in|on|at|to|from|by|for|with) /i.test(text) ? 0 : 0.7),
    "i",
  ),
  matching(`${NAMED_STREET} ${POINT}`, 0.75),
  matching(String.raw`(?:(?:RR|HCR?|Rural Route|Route|Rt\.?) ?\d{1,3},? )?${BOX}`, 0.8, "i"),
  matching(`${HOUSE},? ${KIND_BEFORE}${ROMANCE_NAME}{1,4}`, 0.85),
  matching(`${KIND_BEFORE}${ROMANCE_NAME}{1,4},? (?!\\d{5})${HOUSE}`, 0.9),
  matching(String.raw`(?:\p{Lu}[\p{L}-]{1,30}|${NAME} )${KIND_JOINED} ${HOUSE}`, 0.9),
  matching(String.raw`Postfach \d{1,6}|${NUMBERED_ROAD}`, 0.7),
  matching(`${NAME}(?: ${NAME}){0,2}? ${KIND_AFTER}`, 0.45),
  matching(`${HOUSE}(?: ${NAME}){1,3}`, 0.25),
  matching(String.raw`${NAME}(?: [\p{L}-]{1,24}){0,2} \d{1,3}[a-z]?`, 0.15),
);

/** Codes that addresses spell out. Elsewhere a region's code is an administrator's, and would match any initials. */
const CODES_IN_USE = new Set(["US", "CA", "AU", "BR", "IT", "CH", "MX", "IN"]);

async function loadRegions(): Promise<Find> {
  const { allCountries } = await import("country-region-data");
  const names = allCountries.flatMap(([, , regions]) => regions.map(([name]) => name));
  const codes = new Set<string>(
    allCountries.flatMap(([, code, regions]) => (CODES_IN_USE.has(code) ? regions.map(([, short]) => short) : [])),
  );
  return anyOf(
    findStateInAddress,
    listed(names, properName(0.45)),
    matching("[A-Z]{2,3}", ([code]) => (codes.has(code) ? 0.7 : 0)),
    matching(String.raw`[A-Za-z]{2}(?=\.?,? \d{5})`, ([code]) => (codes.has(code.toUpperCase()) ? 0.7 : 0)),
    matching(String.raw`\p{Lu}\p{Ll}+(?:shire| County)|Co(?:unty|\.) \p{Lu}\p{Ll}+`, 0.7),
  );
}

const TOWN_WORD = String.raw`(?:(?:St|Ste|Ft|Mt)\. )?\p{Lu}[\p{Ll}'’][\p{L}'’-]{0,24}`;
const TOWN = `${TOWN_WORD}(?: (?:(?:am|an der|im|upon|on|of|de|del|la|sur|en) )?${TOWN_WORD}){0,3}`;

/** No list has every town, but an address shows which words are one: those beside the state or the postcode. */
const findTownInAddress: Find = anyOf(
  matching(
    String.raw`${TOWN}(?=, [A-Z]{2,3}(?![\p{L}\d])|,? [A-Z]{2,3},? \d{4}|,? [A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})`,
    0.55,
  ),
  matching(String.raw`(?<=(?<!\d)(?:\d{4,5}|\d{4} ?[A-Z]{2}|\d\d-\d{3}|\d{4}-\d{3}|\d{3} \d\d) )${TOWN}`, 0.35),
);

const findStateInAddress: Find = matching(String.raw`(?<=\p{Ll},? )[A-Z]{2,3}(?=,? (?:\d{4}|[A-Z]\d[A-Z]))`, 0.7);

/** With no comma before it, the first words of what looks like a town may be the street's last. */
function possibleTowns(text: string, town: Mention): Mention[] {
  const isAdrift = /[\p{L}\d.] $/u.test(text.slice(0, town.start)) && town.confidence > 0.5;
  if (!isAdrift) return [town];
  const words = [...text.slice(town.start, town.end).matchAll(/(?<=^| )\p{Lu}/gu)].slice(-3);
  return words.map(({ index }) => ({ start: town.start + index, end: town.end, confidence: 0.4 }));
}

async function loadCities(): Promise<Find> {
  // Time zones are named after cities, and cover the countries that an English lexicon neglects.
  const zones = Intl.supportedValuesOf("timeZone").map((zone) => zone.replace(/.*\//, "").replaceAll("_", " "));
  return anyOf(
    (text) => findTownInAddress(text).flatMap((town) => possibleTowns(text, town)),
    listed([...tagged(await loadLexicon(), /City/), ...zones], (name) => (isCapitalised(name) ? 0.6 : 0)),
  );
}

const findPostcode: Find = anyOf(
  matching(String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}`, 0.95), // United Kingdom
  matching(String.raw`[A-Z]\d[A-Z] ?\d[A-Z]\d`, 0.95), // Canada
  matching(String.raw`[A-Z]\d[\dW] [A-Z\d]{4}`, 0.7), // Ireland
  matching(String.raw`\d{4} ?[A-Z]{2}`, 0.7), // the Netherlands
  matching(String.raw`(?<!-)(?:\d{5}-\d{3,4}|\d{4}-\d{3}|\d\d-\d{3})(?!-)`, 0.8), // ZIP+4, Brazil, Portugal, Poland
  matching(String.raw`(?<!-)(?:\d{3}-\d{4}|\d{3} \d\d)(?!-)`, 0.4), // Japan; Sweden, Czechia, Greece
  matching(String.raw`(?:[A-Z]{1,2}-)?\d{5}`, 0.65),
  matching(String.raw`(?:[A-Z]{1,2}-)?\d{4}|\d{6}`, 0.35),
  matching(String.raw`[A-Z]{1,2}\d[A-Z\d]?`, 0.25), // the outward half of a British one
);

const POSTCODE = String.raw`(?:\d{5}(?:-\d{3,4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)`;
const SHORT_POSTCODE = String.raw`\d{4}(?: ?[A-Z]{2}|-\d{3})?`;
const ANY_POSTCODE = `(?:${POSTCODE}|${SHORT_POSTCODE})`;
const STATE = `[A-Z]{2,3},? ${ANY_POSTCODE}`;

/** A bare number or name says nothing by itself, so those are spotted only in an address. */
const IN_ADDRESS = ["street_address", "region"];

export const streetAddress: ValueType = {
  name: "street_address",
  called: "address",
  labels: "street address addr strasse adresse",
  find: findStreet,
  spot: {
    gate: /(?:^|, )\d\S* \D{2}|(?:^|, )\d+ \d+[a-z]{2} |[a-z.],? \d+[a-z]?(?:,| \d{4}|$)/,
    least: 0.85,
    patterns: [
      String.raw`^(.+), [^,]+,? ${STATE}\b`,
      String.raw`^(.+?),? ${ANY_POSTCODE} \pL`,
      "^([^,]+),",
      String.raw`(?:^|, )(\d[^,]+),`,
    ],
  },
  looks: /^\d{1,5} \p{Lu}.* (?:St|Street|Ave|Avenue|Rd|Road|Blvd|Dr|Drive|Lane|Way)\b/u,
};

export const city: ValueType = {
  name: "city",
  labels: "city town locality ort stadt ville ciudad",
  find: findTownInAddress,
  load: loadCities,
  spot: {
    gate: IN_ADDRESS,
    least: 0.35,
    patterns: [
      String.raw`([^,\d]+),? ${STATE}\b`,
      String.raw`([^,\d]+), [A-Z]{2,3}\b`,
      String.raw`([^,\d]+),? ${POSTCODE}\b`,
      String.raw`^.*\b${ANY_POSTCODE} ([^,(\d]+)`,
    ],
  },
};

export const region: ValueType = {
  name: "region",
  called: "state",
  labels: "state region province county",
  find: findStateInAddress,
  load: loadRegions,
  spot: {
    gate: /[A-Z]{2},? (?:\d{4}|[A-Z]\d[A-Z])/,
    least: 0.7,
    patterns: [String.raw`\b([A-Z]{2,3}),? ${ANY_POSTCODE}\b`],
  },
};

export const postcode: ValueType = {
  name: "postcode",
  labels: "postcode zip postal plz",
  find: findPostcode,
  spot: {
    gate: IN_ADDRESS,
    least: 0.35,
    patterns: [String.raw`^.*\b(${POSTCODE})\b`, String.raw`^.*\b(${SHORT_POSTCODE})\b`],
  },
};
