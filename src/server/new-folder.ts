import { type Job, readManifest } from "../io/output/manifest.ts";
import { confineTree, type Places, shortPath } from "./places.ts";
import { WouldReplace } from "./protocol.ts";

/** The options with which a job writes a folder. One that holds results is only taken once the user has agreed. */
export function claimFolder(
  places: Places,
  { out: typed, replace }: { out: string; replace?: boolean },
  job: Job,
): { out: string; force: boolean } {
  const out = confineTree(places, typed);
  const held = readManifest(out)?.job;
  // Without force, the files that the user has edited there are kept.
  const force = held !== undefined && held !== job;
  if (held && !replace) {
    const what = held === "repair" ? "a repaired table" : "earlier results";
    const edits = force ? ", with any edits that you made to those files" : "";
    throw new WouldReplace(`${shortPath(places, out)} already holds ${what}, which would be replaced${edits}.`);
  }
  return { out, force };
}
