// Values that say what they are, found without any library: `run` reads hundreds of columns and must stay quick.
import { VALUE_TYPES } from "../registry.ts";
import type { Spotting, ValueType } from "../types.ts";
import type { Find, Mention } from "./model.ts";

export type SpottedType = ValueType & { find: Find; spot: Spotting };

export interface TypedMention extends Mention {
  type: SpottedType;
}

export const SPOTTED_TYPES = VALUE_TYPES.filter((type): type is SpottedType => Boolean(type.spot && type.find));
const SUREST_FIRST = SPOTTED_TYPES.toSorted((a, b) => b.spot.least - a.spot.least);

/** The sure values in a text. None overlaps another. */
export function spotValues(text: string): TypedMention[] {
  const found: TypedMention[] = [];
  for (const type of SUREST_FIRST) {
    const { gate, least } = type.spot;
    if (!(gate instanceof RegExp ? gate.test(text) : found.some((other) => gate.includes(other.type.name)))) continue;
    const mentions = type.find(text).sort((a, b) => b.confidence - a.confidence || b.end - b.start - (a.end - a.start));
    for (const mention of mentions) {
      const isFree = found.every(({ start, end }) => end <= mention.start || mention.end <= start);
      if (isFree && mention.confidence >= least) found.push({ ...mention, type });
    }
  }
  return found;
}
