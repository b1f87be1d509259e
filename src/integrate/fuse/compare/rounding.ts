// How precisely a site gives its numbers. Conversion hides that in one value (6' 10" is 208.3), but a column shows it.
import { share, spread } from "../../../core/collections.ts";
import { type ColumnType, isNumeric } from "../../../values/types.ts";
import type { Attribute, Member } from "../../model.ts";
import { IMPERIAL_STEPS, STEP_WITNESSES } from "../tuning.ts";

export interface Rounding {
  /** What the value is rounded to, in its normal unit. */
  step: number;
  /** Whether its last digits come from a change of units, and not from the site. */
  converted: boolean;
}

/** What a site's column shows of how it rounds. */
export interface SitePrecision {
  /** The power of ten that its whole numbers are rounded to. */
  place: number;
  /** The inch, pound or other step that its values lie on; 0 if there is none. */
  imperial: number;
}

/** By site. Only numbers have any. */
export function precisionsOf({ type, members }: Attribute): SitePrecision[] {
  const precisions: SitePrecision[] = [];
  if (isNumeric(type)) for (const member of members) precisions[member.site] = precisionOf(type, member);
  return precisions;
}

function precisionOf(type: ColumnType, { normals }: Member): SitePrecision {
  const sample = [...new Set(spread(normals, 400).flatMap((normal) => (normal && !normal.unread ? normal.value : [])))];
  const lasts = sample.map(lastPlace).sort((a, b) => a - b);
  // Below the units, one value in ten with another digit shows the site's precision. Above them it takes all values.
  const usual = lasts[Math.floor(lasts.length / 10)] ?? 0;
  const place = usual < 0 ? usual : sample.length >= STEP_WITNESSES ? Math.max(0, lasts[0]) : 0;
  const steps = isMeasure(type) ? IMPERIAL_STEPS[type] : [];
  const imperial = Math.max(0, ...steps.filter((step) => share(sample, (value) => liesOn(value, step)) >= 0.9));
  return { place, imperial };
}

/** How a site has rounded one of its values, given in normal form and as on the page. */
export function roundingOf(value: string, spelled: string, type: ColumnType, site: SitePrecision): Rounding {
  const converted =
    isMeasure(type) && !spelled.replace(/\D/g, "").includes(value.replace(/\D/g, "").replace(/^0+|0+$/g, ""));
  if (converted) {
    const [number, ...others] = spelled.match(/\d+(?:[.,]\d+)?/g) ?? [];
    if (site.imperial > 0 && liesOn(value, site.imperial)) return { step: site.imperial, converted };
    if (number && others.length === 0)
      return { step: Math.abs(Number(value)) / Number(number.replace(/\D/, "")), converted };
  }
  const own = lastPlace(value);
  // 8,400,000 and "96.31B" are rounded, whatever the rest of the column does. Prices are not, and nor is 3.10.
  if (own >= 3) return { step: 10 ** own, converted };
  const decimals = type === "money" ? 2 : /[.,](\d?0)(?!\d)/.exec(spelled)?.[1].length;
  if (decimals) return { step: 10 ** Math.min(own, -decimals), converted };
  return { step: 10 ** (own < 0 ? own : Math.min(own, site.place)), converted };
}

function isMeasure(type: ColumnType): type is keyof typeof IMPERIAL_STEPS {
  return type === "length" || type === "weight";
}

/** The power of ten of the last digit that is not zero: -2 for 1.25, 3 for 7000. */
function lastPlace(value: string): number {
  const [point, last] = [`${value}.`.indexOf("."), value.search(/[1-9][0.]*$/)];
  if (last < 0) return 0;
  return last > point ? point - last : point - last - 1;
}

/** Whether a value is a whole number of steps, to the four digits that a conversion keeps. */
function liesOn(value: string, step: number): boolean {
  const number = Math.abs(Number(value));
  const slack = 0.51 * 10 ** (Math.floor(Math.log10(number)) - 3);
  return slack < step / 5 && Math.abs(number - Math.round(number / step) * step) <= slack;
}
