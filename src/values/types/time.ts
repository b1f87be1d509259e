import { share } from "../../core/collections.ts";
import { scattered } from "../../core/columns.ts";
import { parseMoment, parseTime } from "../date.ts";
import type { ColumnEvidence } from "../read/evidence.ts";
import type { Reader } from "../reader.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import { FIRST_LOOK } from "../tuning.ts";
import type { ValueType } from "../types.ts";

const HALF_DAY = String.raw` ?[ap](?:\.m\.|m)`;
export const CLOCK = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?:${HALF_DAY}| Uhr)?`;
export const HOUR = String.raw`(?:1[0-2]|0?[1-9])(?:\.[0-5]\d)?${HALF_DAY}`;

const findTime: Find = anyOf(
  matching(`${CLOCK}|(?<!:)${HOUR}`, 0.9, "i"),
  matching(`(?:${CLOCK}|${HOUR}) ?(?:-|–|to) ?(?:${CLOCK}|${HOUR})`, 0.7, "i"),
  matching(String.raw`(?:[01]?\d|2[0-3])(?:h(?:[0-5]\d)?|(?:\.[0-5]\d)? Uhr)|noon|midnight`, 0.6, "i"),
);

/** A time of day, where most values have no date beside it. */
function read({ hasDigits, sample, hints }: ColumnEvidence): Reader | undefined {
  if (!hasDigits || (hints.type !== "time" && !areTimes(sample))) return undefined;
  return {
    read: (text) => {
      const value = parseTime(text);
      return value ? { value } : undefined;
    },
  };
}

export function areTimes(sample: readonly string[]): boolean {
  return (
    share(
      scattered(sample, FIRST_LOOK).flatMap((text) => (/[:時时：]|m/i.test(text) && parseMoment(text)) || []),
      (moment) => !moment.date,
    ) > 0.5
  );
}

export const time: ValueType = { name: "time", writtenAs: "time", labels: "time", find: findTime, read };
