import { count } from "../../core/collections.ts";
import { counted } from "../../core/text.ts";
import type { Change } from "./changes.ts";
import type { Drift } from "./model.ts";

export interface DriftSummary {
  /** The fields that have drifted and were not healed. `detail` goes on from the field's name: "is empty in …". */
  drifted: { site: string; field: string; detail: string }[];
  /** How many fields have a new rule. */
  healed: number;
  /** Entities added and gone, and values changed. Absent without an earlier output folder. */
  changes?: Record<Change["change"], number>;
}

export function driftSummary(drift: Drift[], changes?: Change[]): DriftSummary {
  const drifted = drift
    .filter(({ outcome }) => outcome !== "healed")
    .map(({ site, field, detail }) => ({ site, field, detail }));
  return { drifted, healed: drift.length - drifted.length, changes: changes && countChanges(changes) };
}

export function countChanges(changes: Change[]): Required<DriftSummary>["changes"] {
  const total = (kind: Change["change"]): number => count(changes, ({ change }) => change === kind);
  return { added: total("added"), gone: total("gone"), changed: total("changed") };
}

export function changesText({ added, gone, changed }: Required<DriftSummary>["changes"]): string {
  return `${counted(added, "entity", "entities")} added, ${gone.toLocaleString("en")} gone, ${counted(changed, "value")} changed`;
}

/** The lines with which `extract` ends. */
export function driftText({ drifted, healed, changes }: DriftSummary, healing: boolean): string {
  const advice = healing ? "left empty; the report says why" : "run again with --heal to learn the new template";
  return [
    changes && changesText(changes),
    healed > 0 && `${counted(healed, "field")} healed; the report shows each rule before and after`,
    drifted.length > 0 && `${counted(drifted.length, "field")} drifted: ${advice}`,
  ]
    .filter(Boolean)
    .join("\n");
}
