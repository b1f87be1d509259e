// What a thread of the pool can be asked to do. Each job's code is loaded when it is first needed.
import type { Batch, Checked } from "../maintain/repair/check.ts";

export { perform, perform as default } from "./tasks.ts";

export async function checkRows(batch: Batch): Promise<Checked> {
  const [{ checkBatch }, { loadOracles }] = await Promise.all([
    import("../maintain/repair/check.ts"),
    import("../maintain/repair/annotate.ts"),
  ]);
  return checkBatch(batch, await loadOracles(batch.reader.targets));
}
