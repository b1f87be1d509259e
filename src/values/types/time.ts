import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

const HALF_DAY = String.raw` ?[ap](?:\.m\.|m)`;
export const CLOCK = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?:${HALF_DAY}| Uhr)?`;
export const HOUR = String.raw`(?:1[0-2]|0?[1-9])(?:\.[0-5]\d)?${HALF_DAY}`;

const findTime: Find = anyOf(
  matching(`${CLOCK}|(?<!:)${HOUR}`, 0.9, "i"),
  matching(`(?:${CLOCK}|${HOUR}) ?(?:-|–|to) ?(?:${CLOCK}|${HOUR})`, 0.7, "i"),
  matching(String.raw`(?:[01]?\d|2[0-3])(?:h(?:[0-5]\d)?|(?:\.[0-5]\d)? Uhr)|noon|midnight`, 0.6, "i"),
);

export const time: ValueType = { name: "time", writtenAs: "time", labels: "time", find: findTime };
