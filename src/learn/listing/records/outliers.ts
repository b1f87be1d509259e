// What stands among the records of a list and is none of them.
import { commonest, count, share, sum } from "../../../core/collections.ts";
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
  const filled = new Map<string, number>();
  for (const { slots } of sketches) for (const name of slots.keys()) filled.set(name, (filled.get(name) ?? 0) + 1);
  const usual = [...filled].filter(([, records]) => records >= sketches.length * tuning.FIELD_SUPPORT);
  const whole = sum(usual.map(([, records]) => records));
  const advert = ({ at, span }: SlottedRecord): boolean => isAdvert(layouts[at].page, span.start);
  // On a site of classified ads, "ad" is the record.
  const advertsAreFew = share(sketches, advert) < 0.5;
  const fitting = sketches.filter(({ slots }) => {
    let held = 0;
    for (const [name, records] of usual) if (slots.has(name)) held += records;
    return held >= whole * tuning.MIN_FIT;
  });
  const isPager = ({ slots }: SlottedRecord): boolean => {
    for (const { text } of slots.values()) if (!isControl(text)) return false;
    return true;
  };
  const isOwn = (record: SlottedRecord): boolean => !isPager(record) && !(advertsAreFew && advert(record));
  if (fitting.length === sketches.length) return sketches.filter(isOwn);
  // A video among articles is built differently, but its class says that it is one of them.
  const classOf = ({ at, span }: SlottedRecord): string | undefined => stableClasses(layouts[at].page, span.start)[0];
  const usualClass = commonest(fitting.map(classOf));
  const isTitle = (name: string): boolean => {
    const texts = new Set(sketches.map(({ slots }) => slots.get(name)?.text ?? ""));
    return count(texts, isName) >= sketches.length * tuning.TITLE_SHARE;
  };
  const belongs = (record: SlottedRecord): boolean =>
    usualClass !== undefined && classOf(record) === usualClass && record.slots.size > 1;
  // A record may have nothing but its title. A pager or a heading has none in that place, or one that is no name.
  const title = sketches.some(({ slots }) => slots.size === 1)
    ? usual.toSorted(([, a], [, b]) => b - a).find(([name]) => isTitle(name))?.[0]
    : undefined;
  const parentOf = ({ at, span }: SlottedRecord): string => `${at} ${layouts[at].page.parent(span.start)}`;
  const lists = new Set(fitting.map(parentOf));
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
  const fits = new Set(fitting);
  return sketches.filter((record) => (fits.has(record) || belongs(record) || isBare(record)) && isOwn(record));
}
