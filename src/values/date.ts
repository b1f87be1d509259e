import { plain } from "./amount.ts";
import { CENTURY_PIVOT, LONGEST_VALUE } from "./tuning.ts";

/** English, German, French, Spanish, Italian, Portuguese, Dutch, Scandinavian, Polish and Russian, without accents. */
const MONTH_NAMES = [
  "january januar janner janvier enero gennaio janeiro januari stycznia styczen января январь",
  "february februar fevrier febrero febbraio fevereiro februari lutego luty февраля февраль",
  "march marz maerz mrz mars marzo marco maart mrt marts marca marzec марта",
  "april avril abril aprile kwietnia kwiecien апреля апрель",
  "may mai mayo maggio maio mei maj maja мая маи",
  "june juni juin junio giugno junho czerwca czerwiec июня июнь",
  "july juli juillet julio luglio julho lipca lipiec июля июль",
  "august aout agosto augustus augusti sierpnia sierpien августа",
  "september septembre septiembre setiembre settembre setembro wrzesnia wrzesien сентября сентябрь",
  "october oktober octobre octubre ottobre outubro pazdziernika октября октябрь",
  "november novembre noviembre novembro listopada ноября ноябрь",
  "december dezember decembre diciembre dicembre dezembro desember grudnia grudzien декабря декабрь",
];

const WEEKDAYS =
  "monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag " +
  "sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miercoles jueves viernes sabado domingo " +
  "lunedi martedi mercoledi giovedi venerdi sabato domenica maandag dinsdag woensdag donderdag vrijdag zaterdag zondag";

function abbreviations(name: string): string[] {
  return [name.slice(0, 3), name.slice(0, 4), name.slice(0, 5), name];
}

const MONTHS = new Map(
  MONTH_NAMES.flatMap((names, index) =>
    names.split(" ").flatMap((name) => abbreviations(name).map((word) => [word, index + 1] as const)),
  ),
);
const FILLERS = new Set([
  ...WEEKDAYS.split(" ").flatMap(abbreviations),
  ..."st nd rd th er o of the on at de del le a um am den om uhr r г года".split(" "),
]);

/** Only the abbreviations that RFC 5322 fixes, and Europe's and Japan's. */
const ZONES: Record<string, number> = {
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
  ...{ CET: 1, CEST: 2, MEZ: 1, MESZ: 2, JST: 9 },
};
const ZONE = String.raw`(?:(?:GMT|UTC)?([+-])(\d\d)(?::?(\d\d))?(?![\d:])|(Z|GMT|UTC|${Object.keys(ZONES).join("|")})\b)`;
const TIME = new RegExp(
  String.raw`(?:(?<=\d)T|(?<![\d:]))(\d{1,2})(?::(\d\d)(?::(\d\d)(\.\d+)?)?|(?= ?[ap]\.?m\b))` +
    String.raw`(?: ?([ap])(?:\.? ?m\.?|\b|(?=[a-z]{3} \d)))?(?: ?${ZONE})?(?: ?(?:Uhr|h)\b)?`,
  "i",
);

/** A date, a time of day or both, each in ISO 8601 at the precision given. */
export interface Moment {
  date?: string;
  time?: string;
}

/** `dayFirst` settles 03/04/2020. Without it, dots put the day first and slashes the month. */
export function parseMoment(text: string, dayFirst?: boolean): Moment | undefined {
  if (text.length > LONGEST_VALUE || /^[$€£#]|^[\d,]*\.?\d*%?$/.test(text)) return undefined;
  const spelling = plain(text).replace(/(\d)[時时] ?(\d\d)分/, "$1:$2");
  if (!/\d/.test(spelling)) return undefined;
  const clock = TIME.exec(spelling);
  const time = clock ? readTime(clock) : undefined;
  if (clock && !time) return undefined;
  const rest = clock ? spelling.replace(clock[0], " ").trim() : spelling;
  if (time && /^(?:\d\d?\/\d\d?)?$/.test(rest)) return { time };
  const date = readDate(rest, dayFirst);
  if (time && date?.length !== 10) return date === "" ? { time } : undefined;
  return date ? { date, time } : undefined;
}

/** The ISO 8601 form of a date, with its time if it has one: "2010-03", "2020-06-19T19:10". */
export function parseDate(text: string, dayFirst?: boolean): string | undefined {
  const moment = parseMoment(text, dayFirst);
  return moment?.date && (moment.time ? `${moment.date}T${moment.time}` : moment.date);
}

/** The time of day, with or without a date beside it: "19:10". */
export function parseTime(text: string): string | undefined {
  return parseMoment(text)?.time;
}

/** Whether a date in digits proves that its day comes first (25/03/2020), or its month (03/25/2020). */
export function dayFirstIn(text: string): boolean | undefined {
  const [, first, second] = /(?<![\d./-])(\d\d?)[./-](\d\d?)[./-]\d\d/.exec(text.slice(0, LONGEST_VALUE)) ?? [];
  return Number(first) > 12 ? true : Number(second) > 12 ? false : undefined;
}

function readTime(match: RegExpExecArray): string | undefined {
  const [, hours, minutes = "00", seconds, fraction = "", half, sign, zoneHours, zoneMinutes = "00", zone] = match;
  if (Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 60 || Number(zoneHours) > 14) return undefined;
  const afternoon = half?.toLowerCase() === "p" || Number(hours) > 12;
  const hour = half ? (Number(hours) % 12) + (afternoon ? 12 : 0) : Number(hours);
  const clock = `${pad(hour)}:${minutes}${seconds ? `:${seconds}${fraction}` : ""}`;
  if (sign) return `${clock}${sign}${zoneHours}:${zoneMinutes}`;
  if (!zone) return clock;
  const offset = ZONES[zone.toUpperCase()];
  return offset ? `${clock}${offset < 0 ? "-" : "+"}${pad(Math.abs(offset))}:00` : `${clock}Z`;
}

/** "" for a day without a year, such as "Dec 2" or "Thu", which ISO 8601 cannot spell. */
function readDate(text: string, dayFirst?: boolean): string | undefined {
  const cjk = /^(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/.exec(text);
  if (cjk) return iso(cjk[1], cjk[2], cjk[3]);
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const tokens = bare.toLowerCase().match(/\d+|\p{L}+|[^\s.,/'’-]/gu) ?? [];
  const numbers = tokens.filter((token) => /^\d/.test(token));
  const names = tokens.filter((token) => !/^\d/.test(token));
  if (names.some((name) => !MONTHS.has(name) && !FILLERS.has(name))) return undefined;
  if (numbers.length === 0) return "";
  // "mar" is Tuesday as well as March, so a second month is allowed only after it.
  const months = names.filter((name) => MONTHS.has(name));
  if (months.length > (months[0] === "mar" ? 2 : 1)) return undefined;
  const month = MONTHS.get(months.at(-1) ?? "");
  return month ? withMonth(numbers, String(month)) : inDigits(numbers, text, dayFirst);
}

function withMonth(numbers: string[], month: string): string | undefined {
  const [first, second] = numbers;
  if (numbers.length === 1) return first.length === 4 ? iso(first, month) : iso("2000", month, first) && "";
  if (numbers.length !== 2) return undefined;
  return first.length === 4 ? iso(first, month, second) : iso(second, month, first);
}

function inDigits(numbers: string[], text: string, dayFirst?: boolean): string | undefined {
  const [first, second, third] = numbers;
  if (numbers.length === 2) {
    if (/^(?:1[5-9]|20)\d\d[-/]\d\d$/.test(text)) return iso(first, second);
    return /^\d\d?[-/](?:19|20)\d\d$/.test(text) ? iso(second, first) : undefined;
  }
  const mark = numbers.length === 3 ? /\d([./-]) ?\d\d?\1 ?\d/.exec(text)?.[1] : undefined;
  if (!mark) return undefined;
  if (first.length === 4) return iso(first, second, third);
  // 1.2.10 is a version number.
  if (mark === "." && third.length === 2 && first.length + second.length < 4) return undefined;
  return (dayFirstIn(text) ?? dayFirst ?? mark === ".") ? iso(third, second, first) : iso(third, first, second);
}

function iso(yearDigits: string, month: string, day?: string): string | undefined {
  if (!/^(?:[12]\d)?\d\d$/.test(yearDigits) || month.length > 2 || Number(month) < 1 || Number(month) > 12) {
    return undefined;
  }
  const written = Number(yearDigits);
  const year = written >= 100 ? written : written + (written < CENTURY_PIVOT ? 2000 : 1900);
  if (day === undefined) return `${year}-${pad(Number(month))}`;
  const last = new Date(Date.UTC(year, Number(month), 0)).getUTCDate();
  if (day.length > 2 || Number(day) < 1 || Number(day) > last) return undefined;
  return `${year}-${pad(Number(month))}-${pad(Number(day))}`;
}

function pad(number: number): string {
  return String(number).padStart(2, "0");
}
