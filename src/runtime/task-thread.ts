// What a thread of the pool can be asked to do. Each job's code is loaded when it is first needed.
import type { Checked, RowBatch } from "../maintain/repair/check/check.ts";

export { performRoutine } from "./routines.ts";
export { perform, perform as default } from "./tasks.ts";

export async function checkRows(batch: RowBatch): Promise<Checked> {
  const [{ checkBatch }, { loadOracles }] = await Promise.all([
    import("../maintain/repair/check/check.ts"),
    import("../maintain/repair/annotate/annotate.ts"),
  ]);
  return checkBatch(batch, await loadOracles(batch.segmenter.targets));
}
