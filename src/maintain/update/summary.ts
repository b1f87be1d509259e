import { counted, withCommas } from "../../core/text.ts";
import type { Drift } from "../drift/model.ts";
import type { ChangeCounts } from "./feed.ts";

export interface DriftSummary {
  /** The fields that have drifted and were not healed. `detail` goes on from the field's name: "is empty in …". */
  drifted: { site: string; field: string; detail: string }[];
  /** How many fields have a new rule. */
  healed: number;
  /** Entities added and gone, and values changed. Absent without an earlier output folder. */
  changes?: ChangeCounts;
}

export function driftSummary(drift: Drift[], changes?: ChangeCounts): DriftSummary {
  const drifted = drift
    .filter(({ outcome }) => outcome !== "healed")
    .map(({ site, field, detail }) => ({ site, field, detail }));
  return { drifted, healed: drift.length - drifted.length, changes };
}

export function changesText({ added, gone, changed, set, merged, split }: ChangeCounts): string {
  return [
    `${counted(added, "entity", "entities")} added`,
    `${withCommas(gone)} gone`,
    merged > 0 && `${withCommas(merged)} merged`,
    split > 0 && `${withCommas(split)} split`,
    `${counted(changed, "value")} changed`,
    set > 0 && `${counted(set, "cell")} of the table set`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** The lines with which `extract` and `update` end. */
export function driftText({ drifted, healed, changes }: DriftSummary, healing: boolean): string {
  const advice = healing ? "not healed; the report says why" : "run again with --heal to learn the new template";
  return [
    changes && changesText(changes),
    healed > 0 && `${counted(healed, "field")} healed; the report shows each rule before and after`,
    drifted.length > 0 && `${counted(drifted.length, "field")} drifted: ${advice}`,
  ]
    .filter(Boolean)
    .join("\n");
}
