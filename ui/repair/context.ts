import { type CSSProperties, createContext, use } from "react";
import type { RepairSettings, Source } from "../../src/server/repair/session.ts";
import type { Analysis, TableFacts } from "../../src/server/repair/views.ts";

/** A table that has been analysed. */
export interface OpenRepair {
  source: Source;
  table: TableFacts;
  /** With the expressions as they stand, edited or not. */
  settings: RepairSettings;
  /** As it came, before any expression was edited. */
  induced: Analysis;
}

export const RepairContext = createContext<OpenRepair | undefined>(undefined);

export function useRepair(): OpenRepair {
  return use(RepairContext) as OpenRepair;
}

/** Neighbours differ widely, and none is the red or green of failed and repaired cells. */
const HUES = [85, 245, 330, 185, 50, 290, 120, 215];

/** Gives an element and all inside it a field's colour. */
export function colourOf(field: number): CSSProperties {
  return { "--hue": HUES[field % HUES.length] + 14 * Math.floor(field / HUES.length) } as CSSProperties;
}
