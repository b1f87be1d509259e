// What reading the attributes found: for the wrappers to keep, and for the user to check.
import type { Doubt } from "../../core/records.ts";
import { currenciesOf } from "../../values/read/locale.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";
import { UNSETTLED_RISK } from "./tuning.ts";

/** The sites, with each field's reading as its attribute took it. */
export function withReadings(sites: Site[], attributes: Attribute[]): Site[] {
  const read = sites.map((site) => ({ ...site, fields: [...site.fields] }));
  for (const { site, field, reading } of attributes.flatMap(({ members }) => members)) {
    const { fields } = read[site];
    if (reading?.type) fields[field] = { ...fields[field], reading };
  }
  return read;
}

/** A doubt for each field that keeps its spelling since nothing settles it. */
export function readingDoubts(sites: Site[], attributes: Attribute[]): Doubt[] {
  return attributes.flatMap(({ name, members }) =>
    members.flatMap(({ site, field, unsettled = [] }) =>
      unsettled.map(({ row, reason }) => ({
        site: sites[site].name,
        attribute: name,
        reason: `${sites[site].fields[field].values[row]} keeps its spelling: it ${reason}`,
        page: sites[site].records[row].page,
        risk: UNSETTLED_RISK,
      })),
    ),
  );
}

/** The same as messages, and one for each currency sign that stands in place of a code. */
export function readingWarnings(sites: Site[], attributes: Attribute[]): string[] {
  const signs = attributes.flatMap(({ name, type, members }) => {
    const [sign] =
      type === "money"
        ? members.flatMap(
            ({ normals }) => normals.find((normal) => currenciesOf(normal?.unit ?? "").length > 0)?.unit ?? [],
          )
        : [];
    if (!sign) return [];
    const [code] = currenciesOf(sign);
    const { language, region } = new Intl.Locale(`und-${code.slice(0, 2)}`).maximize();
    return `${name}: ${sign} stands in place of a code, as nothing says whose it is; --locale ${language}-${region} makes it ${code}`;
  });
  return [
    ...readingDoubts(sites, attributes).map(({ site, attribute, reason }) => `${site}: ${attribute}: ${reason}`),
    ...signs,
  ];
}
