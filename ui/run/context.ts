import { createContext, use } from "react";
import type { SchemaAttribute } from "../../src/io/output/schema.ts";
import type { Correction } from "../../src/server/correct/model.ts";
import type { Overview } from "../../src/server/run/overview.ts";
import type { RecordId } from "../../src/server/run/record-id.ts";

export type TabName = "Doubts" | "Table" | "Attributes" | "Sites" | "Links" | "Changes" | "Drift" | "Corrections";

export interface OpenRun extends Overview {
  /** Says whether it was saved. */
  correct: (correction: Correction) => Promise<boolean>;
  /** Asks for the folder again, which something else has written. */
  refresh: () => void;
  openTab: (name: TabName) => void;
}

export const RunContext = createContext<OpenRun | undefined>(undefined);

export function useRun(): OpenRun {
  return use(RunContext) as OpenRun;
}

export function typeName({ type, unit, list }: SchemaAttribute): string {
  return [list ? `list of ${type}` : type, unit].filter(Boolean).join(", ");
}

export function sameRecord(a: RecordId | undefined, b: RecordId | undefined): boolean {
  return a?.site === b?.site && a?.page === b?.page && a?.record === b?.record;
}

export function placeName({ page, record }: RecordId, hasPages: boolean): string {
  return hasPages ? `${page}${record > 1 ? `, record ${record}` : ""}` : `row ${page}`;
}
