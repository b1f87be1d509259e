import type { DraftField } from "../draft.ts";
import type { Sample } from "./fields/align.ts";
import { learnFields } from "./fields/fields.ts";
import { recordPath } from "./records/record-path.ts";
import type { Region, Survey } from "./records/regions.ts";

/** The record expression of a list, and the fields of its records. */
export function learnExtractor(
  survey: Survey,
  region: Region,
  byHeader: boolean,
): { records: string; fields: DraftField[] } {
  const { scope, step } = recordPath(survey, region);
  return { records: scope + step, fields: learnFields(samplesOf(survey, region), { step, byHeader }) };
}

export function samplesOf({ layouts }: Survey, { records }: Region): Sample[] {
  return records.flatMap((spans, at) => spans.map((span) => ({ ...span, page: layouts[at].page })));
}
