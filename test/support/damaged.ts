// Made-up records, for tables that are damaged on purpose.
import type { SchemaField } from "../../src/core/schema.ts";

export function maker(seed = 1) {
  let state = seed;
  const between = (low: number, high: number) => {
    state = (state * 48271) % 2147483647;
    return low + (state % (high - low + 1));
  };
  const pick = (list: string) => list.split(",")[between(0, list.split(",").length - 1)];
  const maybe = (percent: number, text: string) => (between(1, 100) <= percent ? text : "");
  const syllable = () => pick("ka,lo,mi,ren,tor,vas,bel,dun,shi,gor,wick,ston");
  /** No recogniser knows these. */
  const word = () => `${syllable()}${syllable()}${maybe(40, syllable())}`.replace(/^./, (first) => first.toUpperCase());
  const noun = () => pick("Garden,River,Night,Journey,Machine,Harbour");
  return {
    between,
    pick,
    maybe,
    word,
    person: () =>
      `${pick(`Anna,Priya,Tom,José,${word()}`)} ${pick(`O'Brien,van der Berg,Lloyd-Jones,${word()},${word()}`)}`,
    title: () => pick(`The Silent ${noun()},${noun()} of ${word()},${word()}: Blue ${noun()},${word()}`),
    company: () => pick(`${word()} Ltd,${word()} Systems,${word()},${word()} & ${word()}`),
    city: () => pick(`Leeds,San Diego,Salt Lake City,${word()},${word()}`),
    street: () => `${between(1, 900)} ${word()} ${pick("Street,Road,Ave,Hill")}`,
    date: () => `${between(1, 28)} ${pick("March,May,October")} ${between(2020, 2027)}`,
    phone: () => `(${between(201, 989)}) 555-${between(1000, 9999)}`,
    email: () => `${word()}@${word()}.example`.toLowerCase(),
  };
}

export type Maker = ReturnType<typeof maker>;

/** "title author:person" is a text field and a person field. */
export function fieldsOf(list: string, extras: Record<string, Partial<SchemaField>> = {}): SchemaField[] {
  return list.split(" ").map((entry) => {
    const [name, type = "text"] = entry.split(":");
    return { name, type, ...extras[name] };
  });
}
