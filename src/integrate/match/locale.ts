// Dates and numbers that can be read in two ways: what a site shows of its spelling, and what the user says of it.
import { share, spread } from "../../core/collections.ts";
import { InputError } from "../../core/errors.ts";
import { type Conventions, conventionsOf } from "../../values/conventions.ts";
import type { Site } from "../../wrapper/site.ts";
import type { Attribute } from "../model.ts";
import { CONVENTION_VALUES, SHAPE_SAMPLE } from "./tuning.ts";

export interface LocaleOptions {
  /** Such as "de" or, for one site, "shop=en-GB". It settles 03/04/2020 and 1.234 where a column's values do not. */
  locale?: string[];
}

const DATE = /^(\d\d?)[/-](\d\d?)[/-]\d\d(?:\d\d)?(?![\d/-])/;
const NUMBER = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** Checks the locales at once, and gives the function that attaches them to the sites. */
export function readLocales({ locale = [] }: LocaleOptions): (sites: Site[]) => Site[] {
  const bySite = new Map(
    locale.map((given) => {
      const at = given.lastIndexOf("=");
      return [at < 0 ? undefined : given.slice(0, at), given.slice(at + 1)];
    }),
  );
  for (const tag of bySite.values()) conventionsIn(tag);
  return (sites) => {
    const names = sites.map(({ name }) => name);
    const unknown = [...bySite.keys()].find((name) => name !== undefined && !names.includes(name));
    if (unknown !== undefined)
      throw new InputError(`--locale: there is no site "${unknown}" among ${names.slice(0, 20).join(", ")}`);
    return sites.map((site) => {
      const given = bySite.get(site.name) ?? bySite.get(undefined);
      return given ? { ...site, locale: { ...site.locale, given } } : site;
    });
  };
}

function conventionsIn(tag: string): Conventions {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(tag.replace("_", "-"));
    if (!known) throw new RangeError();
    const order = new Intl.DateTimeFormat(known).formatToParts().map(({ type }) => type);
    return {
      decimalComma: (0.5).toLocaleString(known).includes(","),
      dayFirst: order.indexOf("day") < order.indexOf("month"),
    };
  } catch {
    throw new InputError(`--locale: "${tag}" is not known; expected a language tag such as de or en-GB`);
  }
}

/** Failing the user's word, what one field shows of the site's spelling settles it for the others. */
export function siteConventions({ locale, fields }: Site): Conventions {
  return locale?.given
    ? conventionsIn(locale.given)
    : conventionsOf(fields.flatMap(({ values }) => spread(values, CONVENTION_VALUES)));
}

/** A warning for each field of an attribute that nothing settles, with the reading that is taken. */
export function doubtfulReadings(sites: Site[], attributes: Attribute[]): string[] {
  const shown = sites.map(siteConventions);
  return attributes
    .flatMap(({ members }) => members)
    .flatMap(({ site, field }) => {
      const { name, values } = sites[site].fields[field];
      const doubt = doubtIn(values, shown[site]);
      return doubt ? `${sites[site].name}: ${name}: ${doubt}` : [];
    });
}

function doubtIn(values: string[], site: Conventions): string | undefined {
  const sample = spread(values, SHAPE_SAMPLE).filter(Boolean);
  const dated = site.dayFirst === undefined && share(sample, (value) => DATE.test(value)) > 0.5;
  const date = dated && sample.find(isEitherDate);
  if (date && conventionsOf(values).dayFirst === undefined)
    return `${date} is read month first, as no date shows the order; --locale en-GB or en-US settles it`;
  const number = site.decimalComma === undefined && sample.find((value) => NUMBER.test(value));
  if (number && conventionsOf(values).decimalComma === undefined)
    return `${number} is read as a fraction, as no number shows the decimal mark; --locale de or en settles it`;
  return undefined;
}

function isEitherDate(value: string): boolean {
  const [, first, second] = DATE.exec(value) ?? [];
  return Number(first) <= 12 && Number(first) !== Number(second);
}
