import { expect, test } from "vitest";
import { likelySequences, markovChain, settle, viterbi } from "./chain.ts";

const times = (count: number, row: number[]) => Array.from({ length: count }, () => row);

test("the surer of two overlapping findings stays", () => {
  const [city, person, state] = [
    { field: 0, from: 0, to: 1, confidence: 0.6 },
    { field: 1, from: 0, to: 2, confidence: 0.8 },
    { field: 2, from: 2, to: 3, confidence: 0.5 },
  ];
  expect(settle([state, city, person])).toEqual([person, state]);
});

test("a transition's probability is the share of one field's annotations that the other's follow", () => {
  const chain = markovChain([...times(3, [0, 1, 1]), [0, 2], []]);
  expect(chain.filter(({ from }) => from === 0)).toEqual([
    { from: 0, to: 1, probability: 0.75 },
    { from: 0, to: 2, probability: 0.25 },
  ]);
});

test("Viterbi gives no sequence with a repeat, even where a loop is likely", () => {
  const paths = viterbi(markovChain(times(5, [0, 1, 0, 1, 0, 1, 2])));
  expect(paths.map(({ fields }) => fields)).toEqual([[0, 1, 2]]);
  expect(paths[0].probability).toBeCloseTo(1 / 3);
});

test("sequences are taken until they cover enough rows", () => {
  const rows = [...times(80, [0, 1, 2]), ...times(12, [3, 4]), ...times(8, [5])];
  const taken = (coverage: number) => likelySequences(markovChain(rows), rows, coverage).map((one) => one.coverage);
  expect(taken(0.5)).toEqual([0.8]);
  expect(taken(0.85)).toEqual([0.8, 0.12]);
  expect(taken(1)).toEqual([0.8, 0.12, 0.08]);
});
