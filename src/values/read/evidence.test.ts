import { describe, expect, test } from "vitest";
import { typeColumn } from "../column.ts";
import type { ColumnHints } from "../reader.ts";

/** Values are parted by ";". A value that keeps its spelling comes in quotes, and a column in doubt as "?". */
function read(values: string, hints: ColumnHints | string = {}) {
  const column = typeColumn(values.split(";"), typeof hints === "string" ? { labels: [hints] } : hints);
  if (column.ambiguities.some(({ doubt }) => doubt)) return "?";
  const normals = column.normals.map((normal) => (normal?.unread ? `"${normal.value}"` : normal?.value));
  return `${normals.join(";")} ${column.unit ?? column.type}`;
}

const page = (language?: string, country?: string, currency?: string) => ({ locale: { language, country, currency } });
const cases = (name: string, rows: [string, ColumnHints | string, string][]) =>
  describe(name, () =>
    test.each(rows)("%s with %j is %s", (values, hints, expected) => expect(read(values, hints)).toBe(expected)),
  );

cases("the order of day and month", [
  ["03/04/2020", {}, "?"],
  ["03-04-2020;05-06-2020", "Released", "?"],
  ["03/04/2020;25/04/2020;04/26/2020", {}, "?"],
  ["04/04/2020", {}, "2020-04-04 date"],
  ["03/04/2020", page("de"), "2020-04-03 date"],
  ["03/04/2020", page("fr-FR"), "2020-04-03 date"],
  ["03/04/2020", page("es"), "2020-04-03 date"],
  ["03/04/2020", page("en-GB"), "2020-04-03 date"],
  ["03/04/2020", page("en-US"), "2020-03-04 date"],
  ["03/04/2020", page("en"), "?"],
  ["03/04/2020", page("en", "AU"), "2020-04-03 date"],
  ["03/04/2020", page(undefined, "IT"), "2020-04-03 date"],
  ["03/04/2020", page("en-US", "GB"), "?"],
  ["03/04/2020", page("ja"), "?"],
  ["20/03/04", page("ja"), "2020-03-04 date"],
  ["03/04/2020;04/25/2020", page("de"), "2020-03-04;2020-04-25 date"],
  ["03.04.2020", page("en-US"), "2020-04-03 date"],
  ["03/04/2020", { locale: { given: "en-GB", language: "en-US" } }, "2020-04-03 date"],
  ["03/04/2020", { site: { dateOrder: "dmy" } }, "2020-04-03 date"],
  ["03/04/2020", "Date (dd/mm/yyyy)", "2020-04-03 date"],
  ["03/04/2020", "start_mm_dd_yyyy", "2020-03-04 date"],
  ["03/04/2020", "Geburtsdatum", "2020-04-03 date"],
  ["03/04/2020 14:30", page("it"), "2020-04-03T14:30 date"],
]);

cases("two-digit years", [
  ["23/04/35", "Born", "1935-04-23 date"],
  ["23/04/28", "date_of_birth", "1928-04-23 date"],
  ["23/04/35", "Date de naissance", "1935-04-23 date"],
  ["23/04/35", "Expires", "2035-04-23 date"],
  ["23/04/45;23/04/29", "Maturity", "2045-04-23;2029-04-23 date"],
  ["23/04/35", {}, "?"],
  ["23/04/98;23/04/04", "DOB", "1998-04-23;2004-04-23 date"],
  ["13/04/22;13/04/35;13/04/48", "Born", "1922-04-13;1935-04-13;1948-04-13 date"],
  ["13-Apr-20;13-Apr-87", {}, "2020-04-13;1987-04-13 date"],
]);

cases("dates in words and numbers", [
  ["3 Mart 2020", {}, "2020-03-03 date"],
  ["3. března 2020", {}, "2020-03-03 date"],
  ["3 listopada 2020", {}, "2020-11-03 date"],
  ["3. listopada 2020.", page("hr"), "2020-10-03 date"],
  ["3. maaliskuuta 2020", {}, "2020-03-03 date"],
  ["2020. március 3.", {}, "2020-03-03 date"],
  ["3 Μαρτίου 2020", {}, "2020-03-03 date"],
  ["3 марта 2020 г.", {}, "2020-03-03 date"],
  ["٣ مارس ٢٠٢٠", {}, "2020-03-03 date"],
  ["३ मार्च २०२०", {}, "2020-03-03 date"],
  ["3. Mrz 2020;4 mrt 2020;5 sept. 2020", {}, "2020-03-03;2020-03-04;2020-09-05 date"],
  ["２０２０/０３/０４", {}, "2020-03-04 date"],
  ["Pro 2020", {}, "Pro 2020 text"],
  ["??.??.1996;07.2007;09.11.1991", { type: "date" }, "1996;2007-07;1991-11-09 date"],
  ["43952;43953.5", "Release date", "2020-05-01;2020-05-02T12:00 date"],
  ["43952;43953", "Visitors", "43952;43953 integer"],
  ["20200501", { type: "date" }, "2020-05-01 date"],
]);

cases("the decimal mark", [
  ["1.200;1.500", "Stock", "?"],
  ["1.200;950", {}, "?"],
  ["1,200", {}, "1200 integer"],
  ["1.200", page("de"), "1200 integer"],
  ["1.200", page("en"), "1.2 decimal"],
  ["1.200", page("de-CH"), "1.2 decimal"],
  ["1,200", page("es", "MX"), "1200 integer"],
  ["1.200", page("pt-BR"), "1200 integer"],
  ["1.200", { ...page("de"), embedded: true }, "1.2 decimal"],
  ["1,250 kg", page("fr"), "1.25 kg"],
  ["1,250 kg", "Gewicht", "1.25 kg"],
  ["Rp 150.000", page("en"), "150000 IDR"],
  ["$1,299", page("es"), "1299 $"],
  ["$3.499", page("es-AR"), "3499 ARS"],
  ["$3.499", {}, "?"],
  ["1,799 €", page("de"), "1.799 EUR"],
  ["١٨٫٨ كغ;١٫٢٥٠ كغ", {}, "18.8;1.25 kg"],
  ["‏٣٬٥٥٥ ر.س.‏", {}, "3555 SAR"],
  ["۱۲۳۴;१२३४;１２３４;๑๒๓๔", {}, "1234;1234;1234;1234 integer"],
]);

cases("currencies", [
  ["$10.50", {}, "10.5 $"],
  ["$10.50", page("en"), "10.5 $"],
  ["$10.50", "price_cad", "10.5 CAD"],
  ["$10.50", "Price (AUD)", "10.5 AUD"],
  ["$10.50", "Price in Canadian dollars", "10.5 CAD"],
  ["$2.449", page(undefined, undefined, "ARS"), "2449 ARS"],
  ["$10.50", "nzdPrice", "10.5 NZD"],
  ["10.50", "Price in €", "10.5 EUR"],
  ["10", "first_try", "10 integer"],
  ["€10.50", "price_usd", "10.5 EUR"],
  ["$10.50", page("en", undefined, "CAD"), "10.5 CAD"],
  ["$10.50", page("en-US", "AU"), "10.5 AUD"],
  ["$10.50", page("en-US"), "10.5 USD"],
  ["$10.50", page("en-US", undefined, "EUR"), "10.5 $"],
  ["10,50 $", page("fr-CA"), "10.5 CAD"],
  ["$10.50", { locale: { given: "en-NZ" } }, "10.5 NZD"],
  ["¥1,200", {}, "1200 ¥"],
  ["¥1,200", page("ja"), "1200 JPY"],
  ["¥1,200", page("zh-CN"), "1200 CNY"],
  ["1 299 kr", page("sv"), "1299 SEK"],
  ["kr. 1.299,-", page("da"), "1299 DKK"],
  ["Rs. 2,433", page("en", "IN"), "2433 INR"],
  ["502,20 р.", page("ru", "BY"), "502.2 BYN"],
  ["19€99;1 149,00 € TTC", {}, "19.99;1149 EUR"],
  ["$19⁹⁷", {}, "19.97 $"],
  ["173,34 Lei;270 kn;997 zł;4990 Ft", {}, "173.34;270;997;4990 RON"],
  ["142.38", { type: "money", ...page("en", undefined, "USD") }, "142.38 USD"],
  ["142.38", { type: "money" }, "142.38 money"],
]);

cases("signs and magnitudes", [
  ["-$5;$-5;($5);$(5);5.00-;−$5", {}, "-5;-5;-5;-5;-5;-5 $"],
  ["1,200;(300);(4.5)", {}, "1200;-300;-4.5 decimal"],
  ["(12);(1,234)", {}, "(12);(1,234) text"],
  ["(4.5%);2%", {}, "-4.5;2 percent"],
  ["479.12M;1.87B;+1.15", { type: "number" }, "479120000;1870000000;1.15 decimal"],
  ["106B;280.89M", { type: "money" }, "106000000000;280890000 money"],
  ["2,5 Mio. €;5m €;€3bn", {}, "2500000;5000000;3000000000 EUR"],
  ["₹9.1 Lakh;₹1.2 Cr;₹5L", {}, "910000;12000000;500000 INR"],
  ["5 (million)", {}, "5000000 integer"],
  ["12.5", "Revenue ($m)", "12500000 $"],
  ["12.5", "Umsatz in Mio. €", "12500000 EUR"],
  ["1,200", "Population (thousands)", "1200000 integer"],
  ["1.2;3bn", "sales_in_millions", "1200000;3000000000 integer"],
  ["12", "Cases per million", "12 integer"],
  ["12", "Length (mm)", "1.2 cm"],
  ["12", "rain_mm", "1.2 cm"],
  ["1億2,000万円;3億円", {}, "120000000;300000000 JPY"],
  ["2700K;3000K", "Colour temperature", "2700;3000 K"],
  ["10²", {}, "10² text"],
  ["1.2345678901234567E+18", { type: "number" }, "1234567890123456700 integer"],
]);

cases("what a bare number cannot say", [
  ["$900 per month;$950 pcm;$300 per week;$1000/mo;$800", {}, '900;950;"$300 per week";1000;800 $'],
  ["£900;£950;£300 pw;£300 (per week);£990", {}, '900;950;"£300 pw";"£300 (per week)";990 GBP'],
  ["900 €/Monat;950 € mtl.;40 € / Tag", {}, '900;950;"40 € / Tag" EUR'],
  ["$900 per week;$950", "Monthly rent", '"$900 per week";950 $'],
  ["€2/kg;€3 per kg;€1.20/100g", {}, '2;3;"€1.20/100g" EUR'],
  ["$5;$6 each;$7;$2 off", {}, '5;6;7;"$2 off" $'],
  ["from $10;$12;ab 9 €;up to $5;From: $3", {}, '"from $10";12;"ab 9 €";"up to $5";"From: $3" $'],
  ["$1.5 mil;$2 mil", {}, '"$1.5 mil";"$2 mil" $'],
  ["£5 ex VAT;£6 ex VAT", {}, "5;6 GBP"],
  ["10;12;14;20 per week;16", {}, '10;12;14;"20 per week";16 integer'],
  ["5;6", "Area (sq ft)", "5;6 integer"],
  ["5;6", "price_per_kg", "5;6 integer"],
  ["<5;7;> 9;10+;≤3", {}, '"<5";7;"> 9";"10+";"≤3" integer'],
  ["<0.1 g;5 g;~4 g", {}, '"<0.1 g";0.005;"~4 g" kg'],
  ["ca. 80 m²;ca. 95 m²", {}, "80;95 m2"],
  ["$10 - $20;$5;$6;$7", {}, '"$10 - $20";5;6;7 $'],
  ["150 (68kg);160 (73kg)", {}, "68.04;72.57 kg"],
]);

cases("metres, minutes or millions", [
  ["90m;95m", "Runtime", "90;95 min"],
  ["90m", "Laufzeit", "90 min"],
  ["20m", "prep_time", "20 min"],
  ["90m;1h 59m", {}, "90;119 min"],
  ["90m", "Height", "9000 cm"],
  ["1.85M", "Height", "185 cm"],
  ["1.85m;2.01m", {}, "185;201 cm"],
  ["90m", "Revenue", "90000000 integer"],
  ["1.2m", "Followers", "1200000 integer"],
  ["1.2m;900k", {}, "1200000;900000 integer"],
  ["12", "Revenue (m)", "12 integer"],
  ["90m;95m", {}, "?"],
]);

cases("durations", [
  ["22m;45 mins;PT22M;2h;1 hr. 29 min.;30s;4m 30s", { type: "duration" }, "22;45;22;120;89;0.5;4.5 min"],
  ["1 Std. 5 Min.;1 heure 30 minutes;1時間30分;1 ч 5 мин;1.5 hours", {}, "65;90;90;65;90 min"],
  ["P1DT2H;PT1H30S", {}, "1560;60.5 min"],
  ["24 min. per ep.;half hour;1h30;25 min", "Duration", "24;30;90;25 min"],
  ["1:02:30;3:45", "Duration", "62.5;3.75 min"],
  ["1:45", "Duration (h:mm)", "105 min"],
  ["1:45", "Duration", "?"],
  ["7:30", "Departure", "07:30 time"],
  ["90;95", "Runtime (min)", "90;95 min"],
  ["3 days;5 days", "Duration", "3;5 days"],
  ["under 30 min;45 min", {}, '"under 30 min";45 min'],
]);

cases("codes", [
  ["1.9;1.10", "Version", "1.9;1.10 text"],
  ["2.10", "firmware_version", "2.10 text"],
  ["10.11.12;10.11.13", "Version", "10.11.12;10.11.13 text"],
  ["1.1;1.2;1.10", {}, "1.1;1.2;1.10 text"],
  ["1.1;1.05;1.10", {}, "1.1;1.05;1.1 decimal"],
  ["3.10;3.11;3.9", "Python", "3.10;3.11;3.9 text"],
  ["3.10;3.9", "Price", "3.1;3.9 decimal"],
  ["3B;2B", "Gate", "3B;2B text"],
  ["3B;2B", "Revenue", "3000000000;2000000000 integer"],
  ["+4420794609", "Contact", "+4420794609 text"],
  ["4K;8K", "Resolution", "4K;8K text"],
  ["1234567890123456789;98765", {}, "1234567890123456789;98765 text"],
  ["12.50", { type: "text" }, "12.50 text"],
  ["90210", { type: "postcode" }, "90210 text"],
]);

cases("countries", [
  ["England;ENG;UK;GBR;Scotland", "Nationality", "England;England;United Kingdom;United Kingdom;Scotland text"],
  ["Deutschland;GER;DEU;DE;germany", "Land", "Germany;Germany;Germany;Germany;Germany text"],
  [
    "U.S.A.;Korea Republic;The Netherlands;Atlantis",
    { type: "country" },
    "United States;South Korea;Netherlands;Atlantis text",
  ],
  ["Niger;NIG;NGA;NA", "Country", "Niger;Niger;Nigeria;Namibia text"],
  ["DE;FR", "country_code", "DE;FR text"],
  ["GA;Georgia", "State", "GA;Georgia text"],
]);

test.each<[string, ColumnHints, string, string]>([
  ["25/04/2020", {}, "03/04/2020", "2020-04-03 date"],
  ["7,5", {}, "1.200", "1200 integer"],
  ["150 lbs", {}, "150", "68.04 kg"],
  ["$5", page("en-CA"), "$6", "6 CAD"],
  ["$900 pcm", {}, "$300 per week", '"$300 per week" $'],
  ["1.1;1.10", {}, "1.20", "1.20 text"],
  ["2h 5m", {}, "90m", "90 min"],
  ["20 km", {}, "300 m", "0.3 km"],
])("the reading of %s serves for later values", (first, hints, later, expected) => {
  expect(read(later, typeColumn(first.split(";"), hints).reading)).toBe(expected);
});
