import { anyOf, matching } from "../recognise/finders.ts";
import type { Find } from "../recognise/model.ts";
import type { ValueType } from "../types.ts";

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

async function loadPhones(): Promise<Find> {
  const { isValidPhoneNumber } = await import("libphonenumber-js/min");
  return phoneFinder((text) => isValidPhoneNumber(text));
}

export const phone: ValueType = {
  name: "phone",
  labels: "phone tel telephone telefon call",
  find: phoneFinder(() => true),
  load: loadPhones,
  spot: {
    gate: /\d(?:[ ()./-]{0,2}\d){8}/,
    least: 0.8,
    patterns: [
      String.raw`(?:\+?1[ .-])?(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}`,
      String.raw`(?:\+|\(0|\b0)\d[\d ()./-]{6,}\d`,
    ],
  },
  looks: /^\+?\(?\d{1,4}\)?(?:[ ./-]{1,2}\d{2,5}){2,4}$/,
};
