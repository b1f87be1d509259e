// Sites teach each other: 01/06/2020 is in June if another site says 2020-06-01 of the same entity.

import { addTo, count, maxBy, spread } from "../../core/collections.ts";
import type { Paced } from "../../core/monitor.ts";
import { type TypedColumn, typeColumn } from "../../values/column.ts";
import type { Reading } from "../../values/conventions.ts";
import type { Normal } from "../../values/normal.ts";
import type { Ambiguity } from "../../values/reader.ts";
import { distance } from "../../values/registry.ts";
import { isNumeric } from "../../values/types.ts";
import type { Site } from "../../wrapper/site.ts";
import { type RowPair, seedingAlignment } from "../match/alignment.ts";
import { type Profile, profileSites } from "../match/profile.ts";
import { LEAST_WITNESSES, REREAD_VALUES, SAME_AMOUNT, WITNESS_SHARE } from "./tuning.ts";

/** A field of another site, with the rows of both that describe one entity. */
interface Witness {
  typed: TypedColumn;
  rows: RowPair[];
}

/** The sites, with a reading on each field that the others settle. It comes before matching, which needs the values. */
export function* settleReadings(sites: Site[]): Paced<Site[]> {
  if (sites.length < 2) return sites;
  const profiles = yield* profileSites(sites);
  const measures = profiles.flat().filter(({ textual }) => !textual);
  const maySettle = (profile: Profile): boolean =>
    profile.typed.ambiguities.some((ambiguity) => {
      const mayWitness = witnessTest(profile, ambiguity);
      return measures.some((other) => other.site !== profile.site && mayWitness(other));
    });
  const unsettled = profiles.map((fields) => fields.filter(maySettle));
  if (unsettled.every((fields) => fields.length === 0)) return sites;
  const alignment = yield* seedingAlignment(sites, profiles);
  const neighbours = new Map<number, { site: number; rows: () => RowPair[] }[]>();
  for (const [a, b] of alignment.sitePairs()) {
    addTo(neighbours, a, { site: b, rows: () => alignment.rows(a, b) });
    addTo(neighbours, b, { site: a, rows: () => alignment.rows(a, b).map(([i, j]): RowPair => [j, i]) });
  }
  const settled = [...sites];
  for (const [at, open] of unsettled.entries()) {
    if (open.length === 0) continue;
    const progress = { stage: "settling readings", done: at, total: sites.length };
    const witnesses: Witness[] = [];
    for (const other of neighbours.get(at) ?? []) {
      yield progress;
      const rows = other.rows();
      if (rows.length < LEAST_WITNESSES) continue;
      for (const { typed, textual } of profiles[other.site]) if (!textual) witnesses.push({ typed, rows });
    }
    const fields = [...sites[at].fields];
    for (const profile of open) {
      yield progress;
      const found: Reading = Object.assign(
        {},
        ...profile.typed.ambiguities.map((one) => settle(profile, one, witnesses)),
      );
      const field = fields[profile.field];
      if (Object.keys(found).length > 0) fields[profile.field] = { ...field, reading: { ...field.reading, ...found } };
    }
    settled[at] = { ...sites[at], fields };
  }
  return settled;
}

function topicOf({ options }: Ambiguity): string {
  return Object.keys(options[1])[0];
}

function isOfCurrency({ typed }: Profile, ambiguity: Ambiguity): boolean {
  return typed.type === "money" && topicOf(ambiguity) === "bareUnit";
}

/** A guess is no witness, and one suggestion does not overrule another. Only money shows a currency. */
function witnessTest(profile: Profile, ambiguity: Ambiguity): (other: Pick<Witness, "typed">) => boolean {
  const [topic, needsMoney] = [topicOf(ambiguity), isOfCurrency(profile, ambiguity)];
  return ({ typed }) =>
    (!needsMoney || typed.type === "money") &&
    !typed.ambiguities.some((other) => topic in other.options[1] && (other.doubt || !ambiguity.doubt));
}

/** The option with which a witness agrees clearly best, on the values that the options read differently. */
function settle(profile: Profile, ambiguity: Ambiguity, all: Witness[]): Reading | undefined {
  const { options } = ambiguity;
  const exact = isOfCurrency(profile, ambiguity);
  const witnesses = all.filter(witnessTest(profile, ambiguity));
  if (witnesses.length === 0) return undefined;
  // 01/06/35 agrees with a date only when both its order and its century are right.
  const besides = profile.typed.ambiguities.find((other) => other !== ambiguity && other.doubt)?.options ?? [{}];
  const witnessed = new Set(witnesses.flatMap(({ rows }) => rows.map(([row]) => row)));
  // Only those rows are compared. A sample of the others stands for what the column shows of its spelling.
  const rows = [...new Set([...spread(profile.filled, REREAD_VALUES), ...witnessed])].sort((a, b) => a - b);
  const values = rows.map((row) => profile.column.values[row]);
  const readings = options.map((option) =>
    besides.map((beside) => typeColumn(values, { ...profile.hints, ...beside, ...option })),
  );
  const said = ([{ normals }]: TypedColumn[], at: number): string => `${normals[at]?.value} ${normals[at]?.unit}`;
  const open = new Map(
    rows.flatMap((row, at) =>
      readings.some((one) => said(one, at) !== said(readings[0], at)) ? [[row, at] as const] : [],
    ),
  );
  const support = readings.map((ways) =>
    witnesses.reduce((most, witness) => Math.max(most, ...ways.map((own) => agreeing(own, witness, open, exact))), 0),
  );
  const best = maxBy(support.keys(), (at) => support[at]) ?? 0;
  const clear = support.every((times, at) => at === best || 2 * times <= support[best]);
  return clear && support[best] >= LEAST_WITNESSES ? options[best] : undefined;
}

/**
 * On how many entities a witness says the same, if that is most. Only the `exact` amount shows a currency.
 * `open` gives the places in `own` of the rows to compare.
 */
function agreeing(own: TypedColumn, { typed, rows }: Witness, open: Map<number, number>, exact: boolean): number {
  const numbers = isNumeric(own.type) && isNumeric(typed.type);
  if (!numbers && own.type !== typed.type) return 0;
  const agrees = (a?: Normal, b?: Normal): boolean => {
    if (!a || !b || a.unread || b.unread) return false;
    if (exact) return a.value === b.value && a.unit === b.unit;
    const comparable = own.type === "money" || !a.unit || !b.unit || a.unit === b.unit;
    return comparable && distance(own.type, a.value, b.value) <= SAME_AMOUNT;
  };
  const compared = rows.filter(([i, j]) => open.has(i) && typed.normals[j]);
  const times = count(compared, ([i, j]) => agrees(own.normals[open.get(i) as number], typed.normals[j]));
  return times >= WITNESS_SHARE * compared.length ? times : 0;
}
