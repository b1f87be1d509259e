// What stands among the records of a list and is none of them.
import { commonest, maxBy, share, sum, tally } from "../../../core/collections.ts";
import { stableClasses } from "../../../html/selectors.ts";
import { isAdvert, isControl } from "../markup.ts";
import * as tuning from "../tuning.ts";
import type { Layout, NodeRange, TextRun } from "./layout.ts";

/** An element that may be a record, with its first text in each place. */
export interface SlottedRecord {
  /** Its page's place in the sample. */
  at: number;
  span: NodeRange;
  slots: Map<string, TextRun>;
}

function isName(text: string): boolean {
  return /\p{L}{2}/u.test(text) && !isControl(text);
}

/** Leaves out headers, pagers and adverts: what stands among the records but is not built like them. */
export function likeMost(layouts: Layout[], sketches: SlottedRecord[]): SlottedRecord[] {
  const filled = tally(sketches.flatMap(({ slots }) => [...slots.keys()]));
  const usual = [...filled].filter(([, records]) => records >= sketches.length * tuning.FIELD_SUPPORT);
  const whole = sum(usual.map(([, records]) => records));
  const advert = ({ at, span }: SlottedRecord): boolean => isAdvert(layouts[at].page, span.start);
  // On a site of classified ads, "ad" is the record.
  const advertsAreFew = share(sketches, advert) < 0.5;
  const fits = ({ slots }: SlottedRecord): boolean =>
    sum(usual.map(([name, records]) => (slots.has(name) ? records : 0))) >= whole * tuning.MIN_FIT;
  // A video among articles is built differently, but its class says that it is one of them.
  const classOf = ({ at, span }: SlottedRecord): string | undefined => stableClasses(layouts[at].page, span.start)[0];
  const usualClass = commonest(sketches.filter(fits).map(classOf));
  const isTitle = (name: string): boolean => {
    const texts = sketches.flatMap(({ slots }) => slots.get(name)?.text ?? []);
    return new Set(texts.filter(isName)).size >= sketches.length * tuning.TITLE_SHARE;
  };
  const belongs = (record: SlottedRecord): boolean =>
    usualClass !== undefined && classOf(record) === usualClass && record.slots.size > 1;
  // A record may have nothing but its title. A pager or a heading has none in that place, or one that is no name.
  const title = maxBy(usual, ([name, records]) => (isTitle(name) ? records : Number.NEGATIVE_INFINITY))?.[0];
  const parentOf = ({ at, span }: SlottedRecord): string => `${at} ${layouts[at].page.parent(span.start)}`;
  const lists = new Set(sketches.filter(fits).map(parentOf));
  const isBare = (record: SlottedRecord): boolean => {
    const own = title === undefined ? undefined : record.slots.get(title);
    return (
      own !== undefined &&
      record.slots.size === 1 &&
      lists.has(parentOf(record)) &&
      classOf(record) === usualClass &&
      isName(own.text)
    );
  };
  const isPager = ({ slots }: SlottedRecord): boolean => [...slots.values()].every(({ text }) => isControl(text));
  return sketches.filter(
    (record) =>
      (fits(record) || belongs(record) || isBare(record)) && !isPager(record) && !(advertsAreFew && advert(record)),
  );
}
