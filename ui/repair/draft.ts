// What a user has done to a table under repair. It is kept until they start over.
import { withoutPasswords } from "../../src/core/passwords.ts";
import type { Schema } from "../../src/core/schema.ts";
import type { Source } from "../../src/server/repair/session.ts";
import { kept } from "../kept.ts";

export const REPAIR_TABS = ["Input", "Annotations", "Repaired", "Statistics"] as const;

export interface RepairDraft {
  name: string;
  source: Source;
  tab: (typeof REPAIR_TABS)[number];
  picked: string[];
  /** Once the proposed one was edited. */
  schema: Schema;
  /** By field, the expressions that were edited. */
  edits: Record<string, string>;
  wasAnalysed: boolean;
}

const PREFIX = "repair ";

/** The same table has the same draft, however it is read. */
export function draftKey({ input = "", table, wrapper, pages }: Source): string {
  return PREFIX + JSON.stringify([withoutPasswords(input), table, wrapper, pages]);
}

export function hasEdits({ schema, edits = {} }: Partial<RepairDraft>): boolean {
  return schema !== undefined || Object.keys(edits).length > 0;
}

export function editedDrafts(): RepairDraft[] {
  const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => kept<RepairDraft>(key) ?? []).filter(hasEdits);
}
