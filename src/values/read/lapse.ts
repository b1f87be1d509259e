// Lengths of time: "2h 15m", "1 hr. 29 min.", "PT22M", "1:02:10".
import { DIGITS, readDigits } from "../number.ts";
import { LONGEST_VALUE } from "../tuning.ts";
import { table } from "../units.ts";
import { splitNote } from "./plain.ts";
import { type Qualified, qualified } from "./qualifiers.ts";

export interface Lapse extends Omit<Qualified, "rest"> {
  minutes: number;
  /** "sure" can be nothing else. "90m", "30s" and "19h30" are "terse", and may be. */
  form: "sure" | "terse" | "clock" | "days";
}

const DAY = 1440;
const MINUTES = table([
  ["w,wk,week,woche,wochen,semaine,semana", 7 * DAY],
  ["d,day,tag,tage,jour,día,dia,giorni,dagen,дн,日", DAY],
  ["h,hr,hour,std,stunde,stunden,heure,hora,ora,ore,uur,godz,tim,ч,час,часа,часов,時間,小时,시간,ساعة", 60],
  ["m,mn,min,minute,minuten,minuto,minuti,minut,minuter,мин,минут,минуты,минута,分,分钟,분,دقيقة,دقیقه,मिनट", 1],
  ["s,sec,second,sek,sekunden,seconde,seg,segundo,secondi,сек,秒,초", 1 / 60],
]);

export function minutesIn(unit: string): number | undefined {
  const word = unit.toLowerCase().replace(/\.$/, "");
  return MINUTES.get(word) ?? (word.length > 2 ? MINUTES.get(word.replace(/s$/, "")) : undefined);
}

const PART = new RegExp(String.raw`(${DIGITS})[ -]?([\p{L}\p{M}]+|$)\.?,? ?(?:(?:and|und|et|y|e) )?`, "guy");
const ISO = /^P(?:0Y0M)?(?:(\d+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?$/;
const CLOCK = /^(\d{1,4}):([0-5]\d)(?::([0-5]\d))?(\.\d+)?(?: ?(h|min)\.?)?$/;
const EACH_EPISODE = / ?(?:per |\/ ?)ep(?:isode)?\.?$/i;
const IN_WORDS = table([
  ["half hour,half an hour", "30 min"],
  ["one hour,an hour", "1 hour"],
  ["two hours", "2 hours"],
]);

/** `lead` is the minutes in the first part of 3:45. */
export function parseLapse(text: string, decimalComma = false, lead = 1): Lapse | undefined {
  if (text.length > LONGEST_VALUE || !/[\p{L}:]/u.test(text)) return undefined;
  const { rest, ...qualifiers } = qualified(splitNote(text)[0].replace(EACH_EPISODE, ""));
  const lapse =
    fromIso(rest) ?? fromClock(rest, lead) ?? fromParts(IN_WORDS.get(rest.toLowerCase()) ?? rest, decimalComma);
  return lapse && Number.isFinite(lapse.minutes) ? { ...lapse, ...qualifiers } : undefined;
}

function fromIso(text: string): Lapse | undefined {
  const match = /\d/.test(text) ? ISO.exec(text) : null;
  const [days, hours, minutes, seconds] = match?.slice(1).map((part) => Number(part ?? 0)) ?? [];
  return match ? { minutes: days * DAY + hours * 60 + minutes + seconds / 60, form: "sure" } : undefined;
}

function fromClock(text: string, lead: number): Lapse | undefined {
  const [, first, second, third, fraction = "", unit] = CLOCK.exec(text) ?? [];
  if (!first) return undefined;
  const size = third ? 60 : unit ? (minutesIn(unit) ?? lead) : lead;
  const parts = third ? Number(second) + Number(third + fraction) / 60 : Number(second + fraction);
  return {
    minutes: (Number(first) + parts / 60) * size,
    form: unit === "min" ? "sure" : third || unit ? "terse" : "clock",
  };
}

/** Each part is in a smaller unit than the one before. A last one without any is in the next: "1h30". */
function fromParts(text: string, decimalComma: boolean): Lapse | undefined {
  const parts = [...text.matchAll(PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== text) return undefined;
  let [minutes, before] = [0, Number.POSITIVE_INFINITY];
  for (const [, digits, unit] of parts) {
    const size = unit === "" && before <= 60 ? before / 60 : minutesIn(unit);
    if (size === undefined || size >= before) return undefined;
    minutes += Number(readDigits(digits.replace(/^0(?=\d)/, ""), decimalComma)) * size;
    before = size;
  }
  const last = parts[parts.length - 1][2];
  const terse = last === "" || (parts.length === 1 && (/^[a-z]$|^mn$|^日$/i.test(last) || before < 1));
  return { minutes, form: before >= DAY ? "days" : terse ? "terse" : "sure" };
}
