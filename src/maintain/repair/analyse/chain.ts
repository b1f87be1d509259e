// The paper's analysis step: a Markov chain over the fields, and its likeliest sequences.
import { count, groupBy, tally } from "../../../core/collections.ts";
import { type FieldSpan, overlap } from "../annotate/row.ts";
import { ROW_EDGE, type Sequence, type Transition } from "../model.ts";
import { MOST_SEQUENCES, SURE } from "../tuning.ts";

/** Settles overlaps by confidence. Of two fields with one claim to a value, the one that has none yet gets it. */
export function settle(findings: FieldSpan[]): FieldSpan[] {
  const ranked = findings
    .filter(({ confidence }) => confidence >= SURE)
    .sort((a, b) => b.confidence - a.confidence || a.from - b.from || b.to - a.to);
  const kept: FieldSpan[] = [];
  for (const rivals of groupBy(ranked, ({ from, to, confidence }) => `${from} ${to} ${confidence}`).values()) {
    if (kept.some((other) => overlap(other, rivals[0]))) continue;
    kept.push(rivals.find(({ field }) => kept.every((other) => other.field !== field)) ?? rivals[0]);
  }
  return kept.sort((a, b) => a.from - b.from);
}

/** The share of each field's annotations that the other's follow. The items of a list count as one annotation. */
export function markovChain(rows: number[][]): Transition[] {
  const steps = rows
    .filter((fields) => fields.length > 0)
    .flatMap((fields) => [...fields, ROW_EDGE].map((to, at) => ({ from: fields[at - 1] ?? ROW_EDGE, to })))
    .filter(({ from, to }) => from !== to);
  return [...groupBy(steps, ({ from }) => from)]
    .flatMap(([from, leaving]) =>
      [...tally(leaving.map(({ to }) => to))].map(([to, times]) => ({ from, to, probability: times / leaving.length })),
    )
    .sort((a, b) => a.from - b.from || a.to - b.to);
}

type Path = Pick<Sequence, "fields" | "probability">;

/** List Viterbi: the likeliest paths from edge to edge that visit no field twice, likeliest first. */
export function viterbi(chain: Transition[]): Path[] {
  const leaving = groupBy(chain, ({ from }) => from);
  const likeliest = (paths: Path[]): Path[] => paths.sort((a, b) => b.probability - a.probability);
  const finished: Path[] = [];
  for (let paths: Path[] = [{ fields: [], probability: 1 }]; paths.length > 0; ) {
    const longer: Path[] = [];
    for (const { fields, probability } of paths) {
      for (const step of leaving.get(fields.at(-1) ?? ROW_EDGE) ?? []) {
        if (step.to === ROW_EDGE) finished.push({ fields, probability: probability * step.probability });
        else if (!fields.includes(step.to)) {
          longer.push({ fields: [...fields, step.to], probability: probability * step.probability });
        }
      }
    }
    const byState = groupBy(likeliest(longer), ({ fields }) => fields.at(-1));
    paths = [...byState.values()].flatMap((best) => best.slice(0, MOST_SEQUENCES));
  }
  return likeliest(finished);
}

/** The likeliest sequences, until they cover the given share of the annotated rows. */
export function likelySequences(chain: Transition[], rows: number[][], coverage: number): Sequence[] {
  const annotated = rows.filter((fields) => fields.length > 0);
  const sequences: Sequence[] = [];
  let left = annotated;
  for (const path of viterbi(chain)) {
    const enough = sequences.length > 0 && annotated.length - left.length >= coverage * annotated.length;
    if (enough || sequences.length === MOST_SEQUENCES) break;
    const covered = count(left, (fields) => agrees(fields, path.fields));
    if (covered === 0) continue;
    sequences.push({ ...path, coverage: covered / annotated.length });
    left = left.filter((fields) => !agrees(fields, path.fields));
  }
  return sequences;
}

/** Whether a row has an annotation of each of its fields in the sequence's order. Recognisers miss some, so gaps are fine. */
function agrees(row: number[], sequence: number[]): boolean {
  const wanted = sequence.filter((field) => row.includes(field));
  let found = 0;
  for (const field of row) if (field === wanted[found]) found++;
  return found === wanted.length && row.every((field) => wanted.includes(field));
}
