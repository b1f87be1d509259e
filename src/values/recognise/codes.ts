// Values with a syntax of their own.
import { anyOf, matching } from "./finders.ts";
import type { Find } from "./model.ts";

export const findEmail: Find = matching(
  String.raw`[\p{L}\d][\p{L}\d._%+'-]{0,63}@(?:[\p{L}\d-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,24})`,
  0.98,
);

const URL_TAIL = String.raw`[^\s<>"|¦]*[^\s<>"|¦.,;:!?)\]'’]`;

export const findUrl: Find = anyOf(
  matching(String.raw`(?:https?://|www\.)${URL_TAIL}`, 0.98, "i"),
  matching(String.raw`(?<![@./-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,10}(?![@.]\w)(?:/(?:${URL_TAIL})?)?`, 0.5),
  matching(String.raw`(?<![/:])/[\w-]${URL_TAIL}`, 0.3),
);

export const findPostcode: Find = anyOf(
  matching(String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}`, 0.95), // United Kingdom
  matching(String.raw`[A-Z]\d[A-Z] ?\d[A-Z]\d`, 0.95), // Canada
  matching(String.raw`[A-Z]\d[\dW] [A-Z\d]{4}`, 0.7), // Ireland
  matching(String.raw`\d{4} ?[A-Z]{2}`, 0.7), // the Netherlands
  matching(String.raw`(?<!-)(?:\d{5}-\d{3,4}|\d{4}-\d{3}|\d\d-\d{3})(?!-)`, 0.8), // ZIP+4, Brazil, Portugal, Poland
  matching(String.raw`(?<!-)(?:\d{3}-\d{4}|\d{3} \d\d)(?!-)`, 0.4), // Japan; Sweden, Czechia, Greece
  matching(String.raw`(?:[A-Z]{1,2}-)?\d{5}`, 0.65),
  matching(String.raw`(?:[A-Z]{1,2}-)?\d{4}|\d{6}`, 0.35),
  matching(String.raw`[A-Z]{1,2}\d[A-Z\d]?`, 0.25), // the outward half of a British one
);

const findDialled = anyOf(
  matching(String.raw`(?:\+?1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?: ?(?:x|ext\.?) ?\d{1,5})?`, 0.95),
  matching(String.raw`(?<!\d-)\d{3}-\d{4}`, 0.3),
);
const DIGIT_GROUPS =
  /(?<![\p{L}\d+])(?:\(?\+\d{1,3}\)?[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?\d{1,15}(?:(?:[ .-]| ?\/ ?)\d{1,10}){0,6}/gu;

/** Any run of digit groups that is long enough. libphonenumber says where an international one ends. */
function phoneFinder(isValid: (text: string) => boolean): Find {
  const weigh = (text: string): number => {
    const digits = text.replace(/\D/g, "").length;
    if (digits < 7 || digits > 15 || /^\d{1,4}([./-])\d\d?\1\d{2,4}\b/.test(text)) return 0;
    if (/^\(?\+/.test(text)) return isValid(text) ? 0.98 : 0.75;
    return /^\(?0/.test(text) && digits >= 9 && digits <= 12 ? 0.8 : 0.3;
  };
  return (text) => [
    ...findDialled(text),
    ...[...text.matchAll(DIGIT_GROUPS)].flatMap(({ 0: run, index }) => {
      // A postcode or a house number may stand next to it, with only a space between.
      const first = run.indexOf(" ");
      const readings = [
        { start: 0, end: run.length, doubt: 1 },
        { start: 0, end: Math.max(0, run.lastIndexOf(" ")), doubt: 0.8 },
        { start: first + 1, end: first > 0 && /^[1-9]/.test(run) ? run.length : 0, doubt: 0.8 },
      ];
      return readings
        .map(({ start, end, doubt }) => ({
          start: index + start,
          end: index + end,
          confidence: weigh(run.slice(start, end)) * doubt,
        }))
        .filter(({ confidence }) => confidence > 0);
    }),
  ];
}

export const findPhone: Find = phoneFinder(() => true);

export async function loadPhones(): Promise<Find> {
  const { isValidPhoneNumber } = await import("libphonenumber-js/min");
  return phoneFinder((text) => isValidPhoneNumber(text));
}

/** A wrong check digit is still an ISBN, misprinted. */
export async function loadIsbns(): Promise<Find> {
  const { default: isbn } = await import("isbn3");
  return anyOf(
    matching(String.raw`97[89](?:[ -]?\d){10}`, ([text]) => (isbn.parse(text) ? 0.99 : 0.7)),
    matching(String.raw`(?<!-)\d(?:-?\d){8}-?[\dXx]`, ([text]) => (isbn.parse(text) ? 0.85 : 0.25)),
  );
}
