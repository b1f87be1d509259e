// A correction is saved and its command run again, or else nothing changes.
import { existsSync } from "node:fs";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { extract } from "../../commands/extract.ts";
import { fuse } from "../../commands/fuse.ts";
import { run as runPages } from "../../commands/run.ts";
import { InputError } from "../../core/errors.ts";
import { OVERRIDES_VERSION, type Overrides } from "../../integrate/overrides/model.ts";
import { ownFiles } from "../../io/output/manifest.ts";
import { ORIGIN_FILE, printOrigin } from "../../io/output/origin.ts";
import { parseOverrides, printOverrides } from "../../io/overrides.ts";
import { printWrapper } from "../../wrapper/file.ts";
import { confineTree, type Places } from "../places.ts";
import type { Context } from "../protocol.ts";
import { type Correction, correctOverrides, correctWrapper, describeCorrection } from "./corrections.ts";
import { copyPath, keepCopy, readHistory, restoreCopy, type Step, saveHistory } from "./history.ts";
import { type Recipe, recipeOf } from "./origin.ts";
import { readWrapper, wrapperFile } from "./pages.ts";
import { lastingName } from "./record-names.ts";
import { openRun } from "./store.ts";

export function readIfThere(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
}

/** Returns the warnings that the correction brought. */
export async function correct(
  { out: path, correction }: { out: string; correction: Correction },
  { places, monitor }: Context,
): Promise<string[]> {
  const run = await openRun(places, path);
  const { out, schema } = run;
  const recipe = recipeOf(run, places);
  const file = recipe.options.overrides;
  const earlier = await readIfThere(file);
  let overrides: Overrides = earlier === undefined ? { version: OVERRIDES_VERSION } : parseOverrides(earlier, file);
  const { undo } = await readHistory(out);
  const step = { label: describeCorrection(correction), copy: await keepCopy(out), overrides: earlier };

  // The command reads a draft of the corrected files, so that a failure leaves the real ones alone.
  const draft = copyPath(out, await keepCopy(out, baselineOf(recipe, places) ?? out));
  await rm(join(draft, "wrappers"), { recursive: true, force: true });
  if (existsSync(join(out, "wrappers")))
    await cp(join(out, "wrappers"), join(draft, "wrappers"), { recursive: true, dereference: true });
  if (correction.kind === "rule") {
    const corrected = correctWrapper(await readWrapper(run, correction.site), overrides, correction, schema);
    await writeFile(join(draft, wrapperFile(run, correction.site)), printWrapper(corrected.wrapper));
    overrides = corrected.overrides;
    // `run` would learn the wrappers afresh.
    const { records, rules, matcher, threshold, refine, ...options } = recipe.options;
    Object.assign(recipe, { command: "extract", options } satisfies Recipe);
  } else if ("records" in correction) {
    const records = await Promise.all(correction.records.map((record) => lastingName(run, record)));
    overrides = correctOverrides(overrides, { ...correction, records }, schema);
  } else overrides = correctOverrides(overrides, correction, schema);
  const text = printOverrides(overrides);
  await writeFile(join(draft, "overrides.json"), text);

  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  const options = { ...recipe.options, ...monitor, onWarning, out, overrides: join(draft, "overrides.json") };
  if (recipe.command === "fuse") await fuse({ tables: [], ...options });
  else if (recipe.command === "run") await runPages(options);
  else await extract({ ...options, from: draft });

  await writeFile(file, text);
  await writeFile(join(out, ORIGIN_FILE), printOrigin(recipe, warnings));
  await saveHistory(out, { undo: [...undo, step], redo: [] });
  return warnings.filter((warning) => !run.origin?.warnings.includes(warning));
}

/** The output that an `extract` measured drift against, so that what still drifts after a correction is still shown. */
function baselineOf({ options: { from } }: Recipe, places: Places): string | undefined {
  try {
    return from && ownFiles(confineTree(places, from)) ? from : undefined;
  } catch {
    return undefined;
  }
}

export async function travel(
  { out: path, way }: { out: string; way: "undo" | "redo" },
  { places }: Context,
): Promise<string> {
  const run = await openRun(places, path);
  const file = recipeOf(run, places).options.overrides;
  const history = await readHistory(run.out);
  const target = history[way].pop();
  if (!target) throw new InputError(`There is nothing to ${way}.`);
  const present: Step = { label: target.label, copy: await keepCopy(run.out), overrides: await readIfThere(file) };
  await restoreCopy(run.out, target.copy);
  await (target.overrides === undefined ? rm(file, { force: true }) : writeFile(file, target.overrides));
  history[way === "undo" ? "redo" : "undo"].push(present);
  await saveHistory(run.out, history);
  return target.label;
}
