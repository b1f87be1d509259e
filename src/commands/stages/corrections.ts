// What the user has corrected in an output folder. It applies to every later command into that folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Monitor } from "../../core/monitor.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import { fileStems } from "../../io/output/file-names.ts";
import type { OutputFolder } from "../../io/output/folder.ts";
import { EXAMPLES_FILE, OVERRIDES_FILE } from "../../io/output/manifest.ts";
import type { ForceOption } from "../../io/output/replace/ownership.ts";
import { readWrapper } from "../../io/output/wrappers.ts";
import { joinOverrides, readOverrides } from "../../io/overrides.ts";
import type { SitePages } from "../../io/pages/model.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import type { Retaught } from "../teach/wrappers.ts";

/** The `overrides.json` of each folder, and then the file given. A later entry outranks an earlier one. */
export function overridesFor(folders: string[], given: string | undefined): Overrides | undefined {
  const saved = folders.map((folder) => join(folder, OVERRIDES_FILE)).filter((path) => existsSync(path));
  return joinOverrides([...saved, ...(given === undefined ? [] : [given])].map(readOverrides));
}

/** The `examples.csv` of each folder that has one. */
export function savedExamples(folders: string[]): string[] {
  return [...new Set(folders)].map((folder) => join(folder, EXAMPLES_FILE)).filter((path) => existsSync(path));
}

/** The wrappers and columns after the examples that these folders have gained. */
export async function withNewExamples(
  folders: string[],
  known: Pick<Retaught, "wrappers" | "attributes">,
  sites: SitePages[],
  monitor: Monitor,
): Promise<Retaught> {
  const saved = savedExamples(folders);
  if (saved.length === 0) return { ...known, changed: new Map(), earlierPages: [], examples: [] };
  return (await import("../teach/wrappers.ts")).reteach(saved, known, sites, monitor);
}

/** By site: the wrappers in the folder that the user has edited, taught or put there. */
export function editedWrappers(
  folder: OutputFolder,
  sites: string[],
  { force, onWarning }: ForceOption & Monitor,
): Map<string, Wrapper> {
  const edited = new Map<string, Wrapper>();
  for (const [site, stem] of force ? [] : fileStems(sites)) {
    const name = `wrappers/${stem}.json`;
    const path = join(folder.name, name);
    if (!folder.isEdited(name) && !wasTaught(folder, path)) continue;
    edited.set(site, { ...readWrapper(path), site });
    onWarning?.(`${site}: ${path} was edited, and is applied as it is; --force discards the edit`);
  }
  return edited;
}

/** In a folder without digests, a rule from the workbench shows by having no health. */
function wasTaught({ manifest }: OutputFolder, path: string): boolean {
  return manifest?.version === 1 && existsSync(path) && readWrapper(path).fields.some(({ health }) => !health);
}
