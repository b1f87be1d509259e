import { DIGITS } from "../number.ts";
import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";
import { AMOUNT } from "./number.ts";

const TIME_UNIT =
  "seconds?|secs?|s|minutes?|minuten|minut[oi]s?|mins?|mn|m|hours?|hrs?|h|heures?|horas?|stunden?|std|" +
  "days?|nights?|tagen?|tage?|jours?|días?|weeks?|wochen?|months?|years?|yrs?";
const LAPSE = `${AMOUNT}(?:[-–]${DIGITS})?[ -]?(?:${TIME_UNIT})`;

const findDuration: Find = anyOf(
  matching(
    String.raw`${LAPSE}(?:\.?,? ?(?:and )?${LAPSE}){0,2}`,
    ([text]) => (/^\d+ ?[ms]$/i.test(text) ? 0.4 : 0.9),
    "i",
  ),
  matching(String.raw`\d{1,2} ?h ?\d\d`, 0.7),
  matching(String.raw`P(?:\d+D)?T(?:\d+[HMS]){1,3}`, 0.95),
  matching(String.raw`\d{1,3}:[0-5]\d(?::[0-5]\d)?`, 0.5),
);

export const duration: ValueType = {
  name: "duration",
  writtenAs: "decimal",
  labels: "duration runtime length time dauer duree",
  find: findDuration,
};
