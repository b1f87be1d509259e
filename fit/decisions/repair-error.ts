// Whether a repaired cell is wrong.
import { range } from "../../src/core/collections.ts";
import { loadOracles } from "../../src/maintain/repair/annotate/annotate.ts";
import { checkBatch } from "../../src/maintain/repair/check/check.ts";
import { errorFeatures } from "../../src/maintain/repair/check/estimate.ts";
import type { RepairExpression } from "../../src/maintain/repair/model.ts";
import { learnPlan } from "../../src/maintain/repair/repair.ts";
import { type DamagedTable, isRight, LEFT_OUT, madeUpTables, sharedTables } from "../damaged/tables.ts";
import type { Decision, LabelledObservation } from "../decision.ts";

async function observeTable({ domain, table, schema, truth }: DamagedTable): Promise<LabelledObservation[]> {
  const { header, segmenter, expressions: induced } = await learnPlan(table, schema);
  const oracles = await loadOracles(schema.fields);
  const observe = (expressions: RepairExpression[], rows: string[][]): LabelledObservation[] => {
    const batch = { header, segmenter, expressions, edited: [], rows, offset: 0, annotatedRows: 0, judgedEvery: 1 };
    const checked = checkBatch(batch, oracles);
    return checked.evidence.flatMap((cells, field) =>
      errorFeatures(cells).map((features, row) => {
        const label = !isRight(checked.rows[row][field], truth[row][field]);
        return { domain, features, label };
      }),
    );
  };
  // Users edit expressions, and may give a field another's, or one that finds nothing.
  const mistaken = range(induced.length).map((field) => (field % 3 === 2 ? [] : induced[(field + 1) % induced.length]));
  return [...observe(induced, table.rows), ...observe(mistaken, table.rows.slice(0, 10))];
}

export default {
  async observe() {
    const observed: LabelledObservation[] = [];
    for (const table of [...madeUpTables(80, 1), ...sharedTables(100)]) {
      // Its labels put a district with the street, which nothing shows once the commas are gone.
      const isArbitrary = table.domain === "shared places" && table.damage !== "given";
      if (!LEFT_OUT.includes(table.domain) && !isArbitrary) observed.push(...(await observeTable(table)));
    }
    return observed;
  },
  penalty: 3,
} satisfies Decision;
