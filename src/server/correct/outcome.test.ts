import { expect, test } from "vitest";
import { describeOutcome } from "./outcome.ts";

/** Each row is its id, its records, a height and a weight. */
function table(...lines: string[]) {
  const rows = lines.map((line) => line.split(" "));
  return {
    schema: { attributes: [{ name: "height" }, { name: "weight" }] },
    entities: { header: ["_entity", "height", "weight"], rows: rows.map(([id, , ...cells]) => [id, ...cells]) },
    entityOf: new Map(rows.flatMap(([id, records]) => [...records].map((record) => [record, id]))),
  };
}

const BEFORE = table("one abc 1 10", "two de 2 20");
const ANEW = "as the sites' accuracy was estimated anew.";

test.each([
  [
    { kind: "pin", attribute: "height" },
    ["one abc 9 10", "two de 2 21"],
    `1 cell changed in height; 1 cell changed in weight, ${ANEW}`,
  ],
  [
    { kind: "unlink", records: [] },
    ["new ab 3 10", "other c 1 10", "two de 2 21"],
    `1 cell changed in height; 1 row split; 1 cell changed in weight, ${ANEW}`,
  ],
  [undefined, ["one abc 1 11", "three f 3 30"], "1 cell changed in weight; 1 row added; 1 row removed."],
])("the outcome of %j tells what was asked for from what followed", (correction, after, expected) => {
  expect(describeOutcome(BEFORE, table(...after), correction)).toBe(expected);
});
