import type { DraftField } from "../draft.ts";
import type { SampledRecord } from "./fields/align.ts";
import { learnFields } from "./fields/fields.ts";
import { printRecordPath } from "./records/candidates.ts";
import { recordPath } from "./records/record-path.ts";
import type { Region, Survey } from "./records/regions.ts";

/** The record expression of a list, and the fields of its records. */
export function learnExtractor(
  survey: Survey,
  region: Region,
  byHeader: boolean,
): { records: string; fields: DraftField[] } {
  const path = recordPath(survey, region);
  return {
    records: printRecordPath(path),
    fields: learnFields(samplesOf(survey, region), { step: path.step, byHeader }),
  };
}

export function samplesOf({ layouts }: Survey, { records }: Region): SampledRecord[] {
  return records.flatMap((spans, at) => spans.map((span) => ({ ...span, page: layouts[at].page })));
}
