// What the other sites' choices say of a candidate.
import { mean, median, share, spread } from "../../core/collections.ts";
import type { Features } from "../../core/scorer.ts";
import { fold } from "../../core/text.ts";
import { type Cells, type Gist, gistsOf } from "../../learn/choice/agreement.ts";
import type { ColumnCandidate } from "../../wrapper/site.ts";
import { type Alignment, type RowPair, sharedRows } from "../match/alignment.ts";

/** Another site's likeliest candidate for the same column. */
export interface Witness {
  candidate: ColumnCandidate;
  probability: number;
  /** A row of the judged site, and the witness's row about the same entity. */
  rows: RowPair[];
}

/** Numbers this close are the same measure, rounded or converted. */
const CLOSE = 0.03;
/** The shared entities that count as half the evidence that there can be. */
const HALF_EVIDENCE = 4;
/** With more different values than this, a column counts as varied. */
const VARIED = 3;
const SAMPLE = 200;

/** A sample of the rows of two sites that have one key. `rowOf` is by site. */
export function rowsSharing<Key>(rowOf: Map<Key, number>[]): Alignment["rows"] {
  const known = new Map<string, RowPair[]>();
  return (a, b) => {
    const rows = known.get(`${a} ${b}`) ?? spread(sharedRows(rowOf[a], rowOf[b]), SAMPLE);
    known.set(`${a} ${b}`, rows);
    return rows;
  };
}

/** `isUnnamed` says that no label speaks for the candidate, so that the witnesses are all there is. */
export function witnessFeatures(candidate: ColumnCandidate, witnesses: Witness[], isUnnamed: boolean): Features {
  if (witnesses.length === 0) return {};
  const own = gistsOf(candidate);
  const filled = spread(own, SAMPLE).filter((gist) => gist !== undefined);
  const verdicts = witnesses.map((witness) => ({
    ...verdictOf(candidate, witness.candidate, witness.rows),
    trust: witness.probability,
  }));
  const agrees = Math.max(...verdicts.map(({ same, evidence, trust }) => same * evidence * trust));
  const heard = Math.max(...verdicts.map(({ evidence, trust }) => evidence * trust));
  const others = witnesses.map(({ candidate: other }) => summaryOf(other));
  const texts = [...new Set(filled)].filter((gist) => typeof gist === "string");
  const size = sizeOf(filled);
  const gaps = others.flatMap((other) => (size > 0 && other.size > 0 ? Math.abs(Math.log10(size / other.size)) : []));
  const labels = summaryOf(candidate).labels;
  const values = share(texts, (text) => others.some((other) => other.values.has(text)));
  // A column that says the same of all entities agrees by chance.
  const variety = Math.min(1, (new Set(filled).size - 1) / VARIED);
  return {
    witnessAgrees: agrees,
    witnessAgreesUnnamed: isUnnamed ? agrees * variety : 0,
    witnessValuesUnnamed: isUnnamed ? values * variety : 0,
    witnessDiffers: heard - agrees,
    witnessValues: values,
    witnessScale: gaps.length > 0 ? Math.min(1, Math.min(...gaps)) : 0,
    witnessLabel: others.some((other) => other.labels.some((label) => labels.includes(label))),
  };
}

/** How often the two agree on one entity, beyond how often they would on two. */
export function verdictOf(own: Cells, candidate: Cells, rows: RowPair[]): { same: number; evidence: number } {
  const [gists, others] = [gistsOf(own), gistsOf(candidate)];
  const pairs = rows.filter(([a, b]) => gists[a] !== undefined && others[b] !== undefined);
  // "23m" may have been read as a length, and "23 min" as a duration.
  const alike = (a: number, b: number): number =>
    typeof gists[a] === "number" && Number.parseFloat(own.values[a]) === Number.parseFloat(candidate.values[b])
      ? 1
      : likeness(gists[a], others[b]);
  const same = mean(pairs.map(([a, b]) => alike(a, b)));
  const chance = mean(pairs.map(([a], at) => alike(a, pairs[(at + (pairs.length >> 1)) % pairs.length][1])));
  return {
    same: Math.max(0, same - chance / 2) / (1 - chance / 2),
    evidence: pairs.length / (pairs.length + HALF_EVIDENCE),
  };
}

function likeness(a: Gist, b: Gist): number {
  if (a === b) return 1;
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= CLOSE * Math.abs(b) ? 0.8 : 0;
  const [short, long] = [String(a), String(b)].sort((x, y) => x.length - y.length);
  return short.length > 1 && long.includes(short) ? 0.5 : 0;
}

/** The usual magnitude of numbers, or length of texts. */
function sizeOf(gists: Gist[]): number {
  return median(gists.map((gist) => (typeof gist === "number" ? Math.abs(gist) : (gist?.length ?? 0))).filter(Boolean));
}

const summaries = new WeakMap<ColumnCandidate, { values: Set<Gist>; size: number; labels: string[] }>();

function summaryOf(candidate: ColumnCandidate): { values: Set<Gist>; size: number; labels: string[] } {
  const gists = gistsOf(candidate);
  const summary = summaries.get(candidate) ?? {
    values: new Set(gists),
    size: sizeOf(spread(gists, SAMPLE)),
    labels: candidate.setting.labels.filter(({ channel }) => channel === "shown").map(({ text }) => fold(text)),
  };
  summaries.set(candidate, summary);
  return summary;
}
