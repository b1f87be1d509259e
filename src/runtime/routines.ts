// The routines that threads and workers can be asked for, and the form in which a queue holds their data.
import { deserialize, serialize } from "node:v8";
import type { Routine } from "../core/tasks.ts";

/** A job is JSON, which has no typed arrays, maps or NaN. */
export function pack(data: unknown): string {
  return serialize(data).toString("base64");
}

export function unpack<T>(packed: string): T {
  return deserialize(Buffer.from(packed, "base64"));
}

export async function performRoutine({ name, input }: { name: string; input: unknown }): Promise<unknown> {
  const [{ findCandidates }, { PAIR_ROUTINES }, { fuseEntities }] = await Promise.all([
    import("../integrate/link/block/search.ts"),
    import("../integrate/link/compare/tasks.ts"),
    import("../integrate/fuse/choose.ts"),
  ]);
  const routines: Routine<never, unknown>[] = [findCandidates, ...PAIR_ROUTINES, fuseEntities];
  const routine = routines.find((own) => own.name === name);
  if (!routine) throw new Error(`there is no routine "${name}"`);
  return routine.perform(input as never);
}

export async function performPacked(name: string, input: string): Promise<string> {
  return pack(await performRoutine({ name, input: unpack(input) }));
}
