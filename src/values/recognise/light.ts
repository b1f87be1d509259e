// The recognisers that need no library, for `run`, which reads hundreds of columns and must stay quick.
import { findEmail, findPhone, findPostcode } from "./codes.ts";
import { matching } from "./finders.ts";
import type { Find, Mention } from "./model.ts";
import { findDate } from "./moments.ts";
import { findStateInAddress, findStreet, findTownInAddress } from "./places.ts";

export type LightType = "email" | "isbn" | "phone" | "date" | "street" | "postcode" | "state" | "city";

export interface Entity extends Mention {
  type: LightType;
}

interface Light {
  type: LightType;
  /** A quick test that most other texts fail. */
  gate: RegExp;
  find: Find;
  least: number;
}

const LIGHT: Light[] = [
  { type: "email", gate: /\w@\w/, find: findEmail, least: 0.9 },
  { type: "isbn", gate: /97[89]/, find: matching(String.raw`97[89](?:-?\d){10}`, 0.9), least: 0.9 },
  { type: "phone", gate: /\d(?:[ ()./-]{0,2}\d){8}/, find: findPhone, least: 0.8 },
  { type: "date", gate: /\d\d?\D{1,14}\d{4}|\d{4}-\d\d-/, find: findDate, least: 0.95 },
  {
    type: "street",
    gate: /(?:^|, )\d\S* \D{2}|(?:^|, )\d+ \d+[a-z]{2} |[a-z.],? \d+[a-z]?(?:,| \d{4}|$)/,
    find: findStreet,
    least: 0.85,
  },
  { type: "state", gate: /[A-Z]{2},? (?:\d{4}|[A-Z]\d[A-Z])/, find: findStateInAddress, least: 0.7 },
];

/** A bare number or name says nothing by itself, so these are sought only in an address. */
const IN_ADDRESS: Omit<Light, "gate">[] = [
  { type: "postcode", find: findPostcode, least: 0.35 },
  { type: "city", find: findTownInAddress, least: 0.35 },
];

/** The sure values in a text. None overlaps another. */
export function lightEntities(text: string): Entity[] {
  const entities: Entity[] = [];
  const add = ({ type, find, least }: Omit<Light, "gate">): void => {
    for (const mention of find(text).sort(
      (a, b) => b.confidence - a.confidence || b.end - b.start - (a.end - a.start),
    )) {
      const isFree = entities.every(({ start, end }) => end <= mention.start || mention.end <= start);
      if (isFree && mention.confidence >= least) entities.push({ ...mention, type });
    }
  };
  for (const light of LIGHT) if (light.gate.test(text)) add(light);
  if (entities.some(({ type }) => type === "street" || type === "state")) IN_ADDRESS.forEach(add);
  return entities;
}
