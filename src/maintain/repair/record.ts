// repairs.json: what was done to each field, and every cell that could not be repaired.
import { z } from "zod";
import { checkJson, distinctNames } from "../../core/json.ts";
import { type Repair, ROW_EDGE } from "./model.ts";

const VERSION = 1;

export function repairsRecord({ fields, rows, problems, chain, sequences, fitness, rounds }: Repair): object {
  const state = (field: number, edge: string): string => (field === ROW_EDGE ? edge : fields[field].name);
  const rounded = (share: number): number => Number(share.toFixed(4));
  return {
    version: VERSION,
    rows: rows.length,
    fitness,
    rounds,
    fields,
    sequences: sequences.map((sequence) => ({
      fields: sequence.fields.map((field) => fields[field].name),
      probability: rounded(sequence.probability),
      coverage: rounded(sequence.coverage),
    })),
    chain: chain.map(({ from, to, probability }) => ({
      from: state(from, "_start"),
      to: state(to, "_end"),
      probability: rounded(probability),
    })),
    unrepaired: problems.map(({ row, field, kind, reason }) => ({
      row: row + 1,
      field: fields[field].name,
      value: rows[row][field],
      kind,
      reason,
    })),
  };
}

const repairs = z.object({
  version: z.literal(VERSION, `expected a repairs.json of format version ${VERSION}`),
  fields: z.array(z.object({ name: z.string().min(1), expression: z.string() })).superRefine(distinctNames("field")),
});

/** The expressions in a repairs.json, by field. Its other keys only report, and may be left out. */
export function expressionsIn(data: unknown, fileName: string): Record<string, string> {
  const { fields } = checkJson(repairs, data, fileName, { fields: "field" });
  return Object.fromEntries(fields.map(({ name, expression }) => [name, expression]));
}
