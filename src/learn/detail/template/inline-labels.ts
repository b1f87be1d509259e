// Labels inside a run of text: "Code: K45 · Weight: 3 kg".
import { addTo, count, groupBy, share, tally } from "../../../core/collections.ts";
import { filled, narrow, type Piece } from "../../piece.ts";
import { INLINE_LABEL_SHARE, LABEL_WORDS } from "../tuning.ts";

/** One label is seldom worded in more ways. */
const LABEL_WORDINGS = 4;
const BOUNDARY = /[-–—|·•/,;.]$/;

/** What may be the label that ends at each colon: from the text's start or a separator, else from a capital. */
function readings(value: string): string[][] {
  const words = value.split(/ |(?<=：|\p{L}:)(?![ /])/u);
  return words.flatMap((word, end) => {
    if (!/[\p{L}\d)#.][:：]$/u.test(word) || end === words.length - 1) return [];
    const found: string[] = [];
    for (let start = end; start >= 0 && end - start < LABEL_WORDS && /\p{L}/u.test(words[start]); start--) {
      const label = words.slice(start, end + 1).join(" ");
      if (start === 0 || BOUNDARY.test(words[start - 1])) return [[label, ...found]];
      if (/^\p{Lu}/u.test(label)) found.push(label);
      if (words[start - 1].endsWith(":")) break;
    }
    return [found];
  });
}

/** For each text, its labels that so large a share of the texts have, or that are known. Repair finds its own by it. */
export function labelsIn(values: string[], least: number, isKnown?: (label: string) => boolean): string[][] {
  const options = values.map(readings);
  const support = tally(options.flatMap((row) => [...new Set(row.flat())]));
  const needed = Math.max(Math.min(2, values.length), values.length * least);
  const recurs = (label: string): boolean => (support.get(label) ?? 0) >= needed;
  const choose = (labels: string[]): string | undefined =>
    labels.find(recurs) ?? labels.toSorted((a, b) => a.length - b.length).find((label) => isKnown?.(label));
  const varied = endingsAfterValues(options, choose);
  // In "Acme Balance:" and "Bolt Balance:", the label is what all of them share.
  const shared = (labels: string[]): string[] => {
    const most = Math.max(...labels.map((label) => support.get(label) ?? 0));
    return labels.filter((label) => !varied.has(endingOf(label)) || support.get(label) === most);
  };
  const chosen = options.map((row) => row.flatMap((labels) => choose(shared(labels)) ?? []));
  const all = new Set(chosen.flat());
  // In "Drama, War Rating: R", what follows the comma starts with a list's last item.
  const withoutItem = (label: string, row: number): string => {
    const end = endingOf(label);
    return all.has(end) && !chosen[row].includes(end) && values[row].includes(`, ${label}`) ? end : label;
  };
  return chosen.map((labels, row) => labels.map((label) => withoutItem(label, row)));
}

function endingOf(label: string): string {
  return label.slice(label.lastIndexOf(" ") + 1);
}

/** The last words of labels that no text has twice, and before which many wordings take turns. */
function endingsAfterValues(options: string[][][], choose: (labels: string[]) => string | undefined): Set<string> {
  const rows = options.map((row) => row.flatMap((labels) => choose(labels) ?? []));
  const wordings = [...groupBy(new Set(rows.flat()), endingOf)].filter(([, all]) => all.length > LABEL_WORDINGS);
  const isLone = (ending: string): boolean => rows.every((row) => count(row, (one) => endingOf(one) === ending) < 2);
  return new Set(wordings.map(([ending]) => ending).filter(isLone));
}

/** One piece for each label that recurs in the column's texts, and one for what comes before the first. */
export function cutAtLabels(piece: Piece): Piece[] | undefined {
  const values = filled(piece);
  const rows = labelsIn(values, INLINE_LABEL_SHARE);
  if (share(rows, (labels) => labels.length > 0) < 0.5) return undefined;

  const followers = new Map<string, string[]>();
  for (const [row, labels] of rows.entries()) {
    for (const [at, label] of labels.entries()) {
      const separator = /[-–—|·•/,;] $/.exec(values[row].slice(0, values[row].indexOf(label)))?.[0] ?? "";
      addTo(followers, labels[at - 1] ?? "", separator + label);
    }
  }
  const ends = (label: string): { before: string }[] =>
    [...new Set(followers.get(label))].sort((a, b) => b.length - a.length).map((before) => ({ before }));
  const labelled = [...new Set(rows.flat())].map((label) =>
    narrow(piece, [{ after: label }, ...ends(label)], { labels: [{ text: label, distance: 0 }] }),
  );
  const lead = narrow(piece, ends(""));
  return filled(lead).length >= values.length / 2 ? [lead, ...labelled] : labelled;
}
