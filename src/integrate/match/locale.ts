// What the user says of a site's spelling of dates and numbers, and what the site itself shows.
import { spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { conventionsOf, type Locale } from "../../values/conventions.ts";
import { conventionsIn, countryOfHost } from "../../values/read/locale.ts";
import type { Conventions } from "../../values/read/spelling.ts";
import type { Field, Site } from "../../wrapper/site.ts";
import { CONVENTION_VALUES } from "./tuning.ts";

export interface LocaleOptions {
  /** Such as "de" or, for one site, "shop=en-GB". It settles 03/04/2020, 1.234 and $ where a column's values do not. */
  locale?: string[];
}

/** Checks the locales at once, and gives the function that attaches them to the sites. */
export function readLocales({ locale = [] }: LocaleOptions): (sites: Site[]) => Site[] {
  const bySite = new Map(
    locale.map((given) => {
      const at = given.lastIndexOf("=");
      return [at < 0 ? undefined : given.slice(0, at), given.slice(at + 1)];
    }),
  );
  for (const tag of bySite.values()) {
    if (!conventionsIn(tag))
      throw new InputError(`--locale: "${tag}" is not known; expected a language tag such as de or en-GB`);
  }
  return (sites) => {
    const names = sites.map(({ name }) => name);
    const unknown = [...bySite.keys()].find((name) => name !== undefined && !names.includes(name));
    if (unknown !== undefined)
      throw new InputError(`--locale: there is no site "${unknown}" among ${names.slice(0, 20).join(", ")}`);
    return sites.map((site) => {
      const given = bySite.get(site.name) ?? bySite.get(undefined);
      return given ? { ...site, locale: { ...site.locale, given }, fields: site.fields.map(withoutConventions) } : site;
    });
  };
}

/** The user's word takes the place of what an earlier run found. */
function withoutConventions(field: Field): Field {
  return field.rule && field.reading
    ? { ...field, reading: { ...field.reading, dateOrder: undefined, decimalComma: undefined } }
    : field;
}

/** Saved pages have no address, but their folder may be named after their host. */
export function siteLocale({ name, locale, records, fields }: Site): Locale | undefined {
  const country = locale?.country ?? countryOfHost(records[0]?.url ?? (fields[0]?.rule ? name : ""));
  return country ? { ...locale, country } : locale;
}

/** What one field shows of the site's spelling speaks for the others. */
export function siteConventions({ fields }: Site): Conventions {
  return conventionsOf(fields.flatMap(({ values }) => spread(values, CONVENTION_VALUES)));
}
