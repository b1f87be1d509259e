import { loadOracles } from "./annotate.ts";
import { type Batch, type Checked, checkBatch } from "./check.ts";

export default async function check(batch: Batch): Promise<Checked> {
  return checkBatch(batch, await loadOracles(batch.reader.targets));
}
