// The command that made a folder, checked so that it can be run again.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type SavedOptions, savedOptions } from "../../commands/stages/saved-options.ts";
import { messageOf } from "../../core/errors.ts";
import { OVERRIDES_FILE } from "../../io/output/manifest.ts";
import type { Origin } from "../../io/output/origin.ts";
import { confine, confineTree, type Places, shortPath } from "../places.ts";
import type { Run } from "./store.ts";

export interface Recipe {
  command: Origin["command"];
  /** Its paths are known to be inside the workbench's folders. */
  options: SavedOptions;
  /** Where corrections go. */
  overridesFile: string;
  /** Why its input cannot be read here. */
  unreachable?: string;
  /** Whether its command builds on the folder itself. */
  isSelfMade: boolean;
  /** Whether its command gives this folder again. */
  isRepeatable: boolean;
}

export function recipeOf({ out, origin }: Run, places: Places): Recipe {
  // It has archives in place of URLs, and so crawls nothing: a correction is about the pages as they were fetched.
  const { amended, from, maxPages, delaySecs, render, ...saved } = savedOptions(out, origin);
  const { inputs = [], tables = [], sites = {}, ids, examples, overrides, schema } = saved;
  for (const file of [ids, examples, overrides, schema]) if (typeof file === "string") confine(places, file);
  const unreachable = origin
    ? [...inputs, ...tables, ...Object.values(sites)].map((path) => obstacleTo(path, places)).find(Boolean)
    : "This folder does not say where its pages are.";
  const baseline = from && from !== out && !obstacleTo(from, places) ? from : undefined;
  const command = origin?.command ?? (existsSync(join(out, "wrappers")) ? "update" : "fuse");
  const isSelfMade = command === "update" || (command === "extract" && !baseline);
  return {
    command,
    options: unreachable ? { ids, overrides } : { ...saved, from: baseline },
    overridesFile: overrides ?? join(out, OVERRIDES_FILE),
    unreachable,
    isSelfMade,
    isRepeatable: !amended && !isSelfMade && !unreachable,
  };
}

function obstacleTo(path: string, places: Places): string | undefined {
  if (!existsSync(path)) return `${shortPath(places, path)} is no longer there.`;
  try {
    confineTree(places, path);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
