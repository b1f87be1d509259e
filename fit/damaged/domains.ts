// Made-up records of twelve domains, and three ways in which a site might write each in one text.
import type { SchemaField } from "../../src/core/schema.ts";
import { fieldsOf, type Maker } from "../../test/support/damaged.ts";

export interface DamagedDomain {
  fields: SchemaField[];
  record(make: Maker): string[];
  /** `{0}` is a value, `⟨…⟩` is left out with its value, and a tab starts the next cell. */
  layouts: string[];
}

const GIVEN =
  "Anna,Priya,Tom,José,Mei,Kwame,Olga,Hugh,Fatima,Daniel,Grace,Yusuf,Ingrid,Marco,Aiko,Rose,Will,Siobhan,Ravi,Elena," +
  "Peter,Nadia,Chidi,Laura,Bjorn,Maria,Sam,Tamsin,Omar,Julia";
const FAMILY =
  "Smith,Okafor,van der Meer,O'Brien,Nair,Marchetti,Lin,Baker,Kowalski,Haddad,Young,Lloyd-Jones,Tanaka,Garcia,Hill," +
  "Novak,Petrov,Stone,Mensah,Larsen,Dubois,Khan,Wood,Silva";
const ADJECTIVES =
  "Silent,Blue,Last,Hidden,Golden,Broken,Northern,Little,Wild,Endless,Bitter,Early,Secret,Open,Distant";
const NOUNS =
  "Garden,River,Night,Journey,Machine,Harbour,Winter,Letter,Mountain,Promise,Island,Mirror,Storm,Kitchen,Bridge,Song";
const TOWNS = "Leeds,York,Milton Keynes,Bristol,Hebden Bridge,Newcastle upon Tyne,Bath,St Albans,Otley,Glasgow,Derby";
const US_TOWNS =
  "Dayton:OH,San Antonio:TX,Baton Rouge:LA,Salem:OR,Salt Lake City:UT,Fort Wayne:IN,St. Paul:MN,Oak Park:IL,Bangor:ME," +
  "West Des Moines:IA,Tulsa:OK,New York:NY,Grand Forks:ND,Mobile:AL,Coeur d'Alene:ID,North Bend:WA,Dover:DE,Reno:NV";
const STREETS =
  "Main,Oak,Lake Shore,Mill,Washington,Park,Martin Luther King,Cedar,5th,42nd,Church,Spring Valley,Market";

const person = (m: Maker): string => `${m.pick(GIVEN)} ${m.maybe(60, m.pick(FAMILY)) || m.word()}`;
const town = (m: Maker): string => m.maybe(70, m.pick(TOWNS)) || `${m.word()}${m.maybe(25, m.pick(" Green, Bay"))}`;
const firm = (m: Maker): string =>
  `${m.word()}${m.pick(" Ltd, Systems, Group, Foods,, & Sons, Logistics, Inc, Media, Partners")}`;
const title = (m: Maker): string =>
  m.pick(
    `The ${m.pick(ADJECTIVES)} ${m.pick(NOUNS)},${m.pick(NOUNS)} of ${m.word()},${m.pick(ADJECTIVES)} ${m.pick(NOUNS)},` +
      `A ${m.pick(NOUNS)} in the ${m.pick(NOUNS)},${m.word()}`,
  );
const postcode = (m: Maker): string =>
  `${m.pick("LS,YO,B,NE,G")}${m.between(1, 29)} ${m.between(1, 9)}${m.pick("AB,ER,JQ,HT,BN,PL,DX")}`;
const thousands = (m: Maker, low: number, high: number): string => `${m.between(low, high)},${m.between(1, 9)}00`;

function usStreet(m: Maker): string {
  const name = m.maybe(60, m.pick(STREETS)) || m.word();
  const kind = m.pick("St,St.,Street,Ave,Avenue,Rd,Road,Blvd,Dr,Drive,Ln,Way,Ct,Pkwy,Loop,Trl");
  const unit = m.maybe(20, ` ${m.pick("Apt ,Suite ,Ste ,#,Unit ")}${m.between(1, 400)}${m.maybe(20, "B")}`);
  return (
    m.maybe(15, `${m.pick("PO Box,P.O. Box,Box,RR 2 Box")} ${m.between(1, 4000)}`) ||
    m.maybe(6, `${m.between(1, 9000)} ${m.pick("Highway,County Road,State Route")} ${m.between(1, 99)}`) ||
    `${m.between(1, 12000)} ${m.maybe(25, m.pick("N ,S ,E. ,West "))}${name}${m.maybe(92, ` ${kind}`)}${m.maybe(8, " NW")}${unit}`
  );
}

export const DOMAINS: Record<string, DamagedDomain> = {
  mail: {
    fields: fieldsOf("street:street_address city:city state:region zip:postcode"),
    record: (m) => {
      const [city, state] = m.pick(US_TOWNS).split(":");
      return [usStreet(m), m.maybe(65, city) || m.word(), state, m.maybe(90, `${m.between(10000, 99999)}`)];
    },
    layouts: ["{0}, {1}, {2}⟨ {3}⟩", "{0} {1} {2}⟨ {3}⟩", "{1}, {2}⟨ {3}⟩ - {0}"],
  },
  staff: {
    fields: fieldsOf("name:person role email:email phone:phone"),
    record: (m) => [
      person(m),
      m.pick("Lecturer,Lab Manager,Head of School,Research Fellow,Senior Lecturer,Technician,Professor"),
      m.email(),
      m.maybe(75, m.phone()),
    ],
    layouts: ["{0}, {1}, {2}⟨, {3}⟩", "{1}: {0} <{2}>⟨ Tel. {3}⟩", "{0} ({1})⟨ | {3}⟩ | {2}"],
  },
  jobs: {
    fields: fieldsOf("title company:organisation city:city salary:money"),
    record: (m) => [
      `${m.maybe(40, m.pick("Senior ,Junior ,Lead "))}${m.pick("Data,Sales,Software,Warehouse,Finance,Care")} ${m.pick("Analyst,Engineer,Manager,Assistant")}`,
      firm(m),
      town(m),
      m.maybe(80, `£${thousands(m, 21, 90)}`),
    ],
    layouts: ["{0} at {1}, {2}⟨ - {3}⟩", "{1} | {0} | {2}⟨ | {3}⟩", "{0} ({2}), {1}⟨. Salary: {3}⟩"],
  },
  cars: {
    fields: fieldsOf("year:year make model mileage:number price:money", {
      make: { examples: ["Ford", "Kia", "Audi"] },
    }),
    record: (m) => [
      `${m.between(2005, 2024)}`,
      ...m
        .pick(
          "Ford:Focus,Ford:Transit Custom,Kia:Rio,Audi:A4 Avant,Land Rover:Defender,Fiat:Panda,Toyota:Yaris,Toyota:Land Cruiser," +
            "Alfa Romeo:Giulia,Honda:Civic,Honda:Jazz,Kia:Ceed,Ford:Fiesta,Audi:Q5,Fiat:Tipo",
        )
        .split(":"),
      m.maybe(85, thousands(m, 5, 140)),
      `$${thousands(m, 3, 45)}`,
    ],
    layouts: ["{0} {1} {2}⟨, {3} miles⟩, {4}", "{1} {2} ({0}) - {4}⟨ - {3} miles⟩", "{4} | {0} {1} {2}⟨ | {3} mi⟩"],
  },
  events: {
    fields: fieldsOf("title date:date time:time city:city price:money"),
    record: (m) => [
      title(m),
      m.date(),
      m.maybe(80, `${m.between(10, 22)}:${m.pick("00,15,30")}`),
      town(m),
      `£${m.between(5, 80)}`,
    ],
    layouts: ["{0} - {1}⟨, {2}⟩ - {3} - {4}", "{1}⟨ {2}⟩: {0}, {3} ({4})", "{3} | {0} | {4} | {1}⟨ at {2}⟩"],
  },
  ledger: {
    fields: fieldsOf("date:date payee:organisation amount:money reference", {
      reference: { pattern: "[A-Z]{2}\\d{5}" },
    }),
    record: (m) => [
      `2026-0${m.between(1, 9)}-${m.between(10, 28)}`,
      firm(m),
      `${m.maybe(30, "-")}$${m.between(1, 900)}.${m.between(10, 99)}`,
      m.maybe(70, `${m.pick("TX,DD,CH")}${m.between(10000, 99999)}`),
    ],
    layouts: ["{0}; {1}; {2}⟨; ref {3}⟩", "{1} {2} on {0}⟨ ({3})⟩", "⟨{3} ⟩{0} {2} {1}"],
  },
  shops: {
    fields: fieldsOf("name street:street_address town:city postcode:postcode owner:person"),
    record: (m) => [
      `${m.pick(`${m.pick(ADJECTIVES)},${m.word()}`)} ${m.pick("Bakery,Books,Cycles,Cafe,Flowers")}`,
      `${m.between(1, 200)} ${m.pick(`High,Mill,Station,Chapel,${m.word()}`)} ${m.pick("Street,Road,Lane,Hill,Yard,Close")}`,
      town(m),
      postcode(m),
      "",
    ],
    layouts: ["{0}, {1}, {2}, {3}", "{0} - {1}, {2} {3}", "{1}, {2} {3} ({0})"],
  },
  novels: {
    fields: fieldsOf("title author:person year:year format", { format: { examples: ["Paperback", "Hardcover"] } }),
    record: (m) => [
      title(m),
      person(m),
      m.maybe(85, `${m.between(1950, 2025)}`),
      m.pick("Paperback,Hardcover,Audio CD,Ebook,Paperback"),
    ],
    layouts: ["{0} by {1}⟨ ({2})⟩, {3}", "{1}: {0}. {3}⟨, {2}⟩", "{0} [{3}] / {1}⟨ / {2}⟩"],
  },
  recipes: {
    fields: fieldsOf("dish cook:person time:duration servings:number"),
    record: (m) => [
      `${m.maybe(60, m.pick("Spicy ,Roast ,Easy ,Slow Cooked "))}${m.pick("Lentil,Chicken,Leek and Potato,Plum,Salmon")} ${m.pick("Soup,Pie,Curry,Salad,Tart")}`,
      m.maybe(80, person(m)),
      m.pick(`${m.between(10, 55)} mins,1 hr ${m.between(5, 50)} mins,2 hours`),
      `${m.between(2, 12)}`,
    ],
    layouts: [
      "{0}⟨, {1}⟩\t{2}, serves {3}",
      "⟨{1}: ⟩{0}\tServes {3} | Ready in {2}",
      "{0} ({2})\t{3} servings⟨, by {1}⟩",
    ],
  },
  wines: {
    fields: fieldsOf("producer grape vintage:year country:country price:money", {
      grape: { examples: ["Merlot", "Riesling", "Pinot Noir"] },
    }),
    record: (m) => [
      `${m.maybe(40, m.pick("Domaine ,Bodega ,Villa "))}${m.word()}${m.maybe(30, " Estate")}`,
      m.pick("Merlot,Riesling,Pinot Noir,Malbec,Sauvignon Blanc,Syrah,Pinot Grigio"),
      m.maybe(90, `${m.between(2010, 2024)}`),
      m.pick("France,Chile,New Zealand,Italy,South Africa,Spain"),
      `€${m.between(6, 70)}.50`,
    ],
    layouts: ["{0}, {1}⟨ {2}⟩, {3}, {4}", "⟨{2} ⟩{0} {1} ({3}) {4}", "{3} / {1} / {0}⟨ / {2}⟩ / {4}"],
  },
  patients: {
    fields: fieldsOf("name:person born:date street:street_address city:city state:region phone:phone"),
    record: (m) => [person(m), m.date(), usStreet(m), ...m.pick(US_TOWNS).split(":"), m.maybe(70, m.phone())],
    layouts: [
      "{0}, born {1}\t{2}, {3}, {4}⟨, {5}⟩",
      "{0} ({1})⟨ {5}⟩\t{2} {3} {4}",
      "DOB: {1} Name: {0}\t⟨{5}; ⟩{2}; {3}; {4}",
    ],
  },
  parcels: {
    fields: fieldsOf("contents sender:organisation weight:weight country:country sent:date"),
    record: (m) => [
      `${m.pick("Steel,Cotton,Used,Glass,Spare,Printed")} ${m.pick("Bolts,Shirts,Parts,Bottles,Books,Machine Tools")}`,
      firm(m),
      `${m.between(1, 90)}.${m.between(0, 9)} kg`,
      m.pick("Germany,United Kingdom,Japan,Brazil,South Korea,India"),
      m.maybe(85, m.date()),
    ],
    layouts: ["{0}, {2}, from {1}, {3}⟨, {4}⟩", "{1} ({3}): {0} {2}⟨ sent {4}⟩", "⟨{4} - ⟩{2} - {0} - {1} - {3}"],
  },
};
