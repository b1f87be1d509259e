// Damaged tables with their right answers, to fit the error estimate and to judge it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { count, range, spread } from "../../src/core/collections.ts";
import type { Schema } from "../../src/core/schema.ts";
import type { Table } from "../../src/core/table.ts";
import { type Maker, maker } from "../../test/support/damaged.ts";
import { casesOf } from "../sets.ts";
import { DOMAINS } from "./domains.ts";

export interface DamagedTable {
  domain: string;
  damage: string;
  table: Table;
  schema: Schema;
  /** By row and field, the spellings that are right; none where the cell should be empty. */
  truth: string[][][];
}

/** The domains that the estimate is judged on, and neither fitted nor tuned to. */
export const LEFT_OUT = ["recipes", "wines", "patients", "parcels"];

type Respell = (text: string) => string;

const same: Respell = (text) => text;
/** Marks inside numbers, codes and addresses stay. */
const bare: Respell = (text) =>
  text
    .replace(/[,;:.](?= |\t|$)|(?<=^| )[-|/](?= |$)|[()<>[\]]/g, "")
    .replace(/ +/g, " ")
    .trim();
const lower: Respell = (text) => bare(text).toLowerCase();
const careless = (make: Maker): Respell =>
  [same, bare, lower, (text: string) => bare(text).toUpperCase(), (text: string) => text.toLowerCase()][
    make.between(0, 4)
  ];

/** For each row: which layout, and how it is spelled. */
const DAMAGE: Record<string, (make: Maker) => [number, Respell]> = {
  glued: () => [0, same],
  layouts: (make) => [make.between(0, 2), same],
  lower: () => [0, lower],
  careless: (make) => [0, careless(make)],
};

export function madeUpTables(size: number, seed: number): DamagedTable[] {
  return Object.entries(DOMAINS).flatMap(([domain, { fields, record, layouts }]) =>
    Object.entries(DAMAGE).map(([damage, choose], at) => {
      const make = maker(1000 * seed + at);
      const made = range(size).map(() => {
        const [values, [layout, respell]] = [record(make), choose(make)];
        const fill = (text: string): string => text.replace(/\{(\d)\}/g, (_, field) => values[field]);
        const text = layouts[layout].replace(/⟨(.*?\{(\d)\}.*?)⟩/g, (_, part, field) => (values[field] ? part : ""));
        return {
          cells: fill(text).split("\t").map(respell),
          truth: values.map((value) => spellings([value], respell)),
        };
      });
      const table = {
        header: made[0].cells.map((_, column) => `c${column + 1}`),
        rows: made.map(({ cells }) => cells),
      };
      return { domain, damage, table, schema: { fields }, truth: made.map(({ truth }) => truth) };
    }),
  );
}

/** An abbreviation's last full stop may go either way. */
function spellings(values: string[], respell: Respell): string[] {
  return values.filter(Boolean).flatMap((value) => [respell(value), respell(value).replace(/\.$/, "")]);
}

/** The labelled tables: as they are, in lower case without punctuation, and in a mixture of spellings. */
export function sharedTables(size = Infinity): DamagedTable[] {
  return casesOf<{ rows: Record<string, string[]>[] }>("repair").flatMap(({ name, folder, gold }) => {
    const read = (file: string): string => readFileSync(join(folder, "input", file), "utf8");
    const [header, ...all] = Papa.parse<string[]>(read("table.csv").trimEnd(), { delimiter: "," }).data;
    const rows = spread(all, size);
    const schema: Schema = JSON.parse(read("schema.json"));
    return Object.entries({ given: () => same, lower: () => lower, careless }).map(([damage, choose]) => {
      const make = maker(1);
      const respells = rows.map(() => choose(make));
      return {
        domain: `shared ${name}`,
        damage,
        table: { header, rows: rows.map((cells, row) => cells.map(respells[row])) },
        schema,
        truth: spread(gold.rows, size).map((values, row) =>
          schema.fields.map(({ name }) => (damage === "given" ? values[name] : spellings(values[name], respells[row]))),
        ),
      };
    });
  });
}

/** The labels write a list with commas, which the damage may have taken. */
export function isRight(cell: string, right: string[]): boolean {
  return cell === "" ? right.length === 0 : [", ", " "].some((mark) => right.includes(cell.replaceAll(" | ", mark)));
}

/** The share of wrong cells among those that have a value or should have one. */
export function trueErrorRate(rows: string[][], { truth }: DamagedTable, field: number): number {
  const due = count(range(rows.length), (row) => rows[row][field] !== "" || truth[row][field].length > 0);
  return count(range(rows.length), (row) => !isRight(rows[row][field], truth[row][field])) / Math.max(1, due);
}
