// A correction is saved and its command run again, or else nothing changes.
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { extract } from "../../commands/extract.ts";
import { fuse } from "../../commands/fuse.ts";
import { run as runPages } from "../../commands/run.ts";
import { update } from "../../commands/update.ts";
import { InputError } from "../../core/errors.ts";
import { OVERRIDES_VERSION, type Overrides } from "../../integrate/overrides/model.ts";
import { OVERRIDES_FILE, readManifest, writeManifest } from "../../io/output/manifest.ts";
import { parseOverrides, printOverrides } from "../../io/overrides.ts";
import { printWrapper } from "../../wrapper/file.ts";
import type { Wrapper } from "../../wrapper/model.ts";
import { confineTree, type Places } from "../places.ts";
import type { Context } from "../protocol.ts";
import { type Correction, correctOverrides, correctWrapper, describeCorrection } from "./corrections.ts";
import { keepCopy, readHistory, restoreCopy, type Step, saveHistory } from "./history.ts";
import { type Recipe, recipeOf } from "./origin.ts";
import { readWrapper, wrapperFile } from "./pages.ts";
import { lastingName } from "./record-names.ts";
import { openRun, type Run } from "./store.ts";

const NO_PAGES = { inputs: [], sites: {} };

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
  const site = correction.kind === "rule" ? correction.site : undefined;
  const step = await present(run, file, describeCorrection(correction), site);
  let taught: Wrapper | undefined;
  if (correction.kind === "rule") {
    const wrapper = await readWrapper(run, correction.site);
    ({ wrapper: taught, overrides } = correctWrapper(wrapper, overrides, correction, schema));
    // `run` would match the fields afresh.
    const { records, rules, matcher, threshold, refine, ...options } = recipe.options;
    if (recipe.command === "run") Object.assign(recipe, { command: "extract", options } satisfies Recipe);
  } else if ("records" in correction) {
    const records = await Promise.all(correction.records.map((record) => lastingName(run, record)));
    overrides = correctOverrides(overrides, { ...correction, records }, schema);
  } else overrides = correctOverrides(overrides, correction, schema);

  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  const given = file === join(out, OVERRIDES_FILE) ? undefined : file;
  const options = { ...recipe.options, ...monitor, onWarning, out, overrides: given };
  try {
    const wrapper = taught && { site: taught.site, text: printWrapper(taught) };
    await putCorrections(run, file, { overrides: printOverrides(overrides), wrapper });
    if (recipe.command === "fuse") await fuse({ tables: [], ...options });
    else if (recipe.command === "run") await runPages(options);
    else if (recipe.command === "update") await update({ ...options, ...(!taught && NO_PAGES), recrawl: false });
    else await extract({ ...options, from: baselineOf(recipe, places) ?? out });
  } catch (error) {
    await putCorrections(run, file, step);
    throw error;
  }
  // The command was given archives, and the folder still has to know the URLs that they came from.
  const manifest = readManifest(out);
  if (manifest?.origin) writeManifest(out, { ...manifest, origin: { ...manifest.origin, urls: run.origin?.urls } });
  await saveHistory(out, { undo: [...undo, step], redo: [] });
  return warnings.filter((warning) => !run.origin?.warnings.includes(warning));
}

/** The folder and its corrections as they are now, to come back to. */
async function present(run: Run, overridesFile: string, label: string, site: string | undefined): Promise<Step> {
  const wrapper =
    site === undefined ? undefined : { site, text: await readIfThere(join(run.out, wrapperFile(run, site))) };
  return { label, copy: keepCopy(run.out), overrides: await readIfThere(overridesFile), wrapper };
}

async function putCorrections(
  run: Run,
  overridesFile: string,
  step: Pick<Step, "overrides" | "wrapper">,
): Promise<void> {
  // By a rename, as the copies in the history are links to these files.
  const put = async (path: string, text: string | undefined): Promise<void> => {
    if (text === undefined) return rm(path, { force: true });
    await writeFile(`${path}.part`, text);
    await rename(`${path}.part`, path);
  };
  await put(overridesFile, step.overrides);
  if (step.wrapper) await put(join(run.out, wrapperFile(run, step.wrapper.site)), step.wrapper.text);
}

/** The output that an `extract` measured drift against, so that what still drifts after a correction is still shown. */
function baselineOf({ options: { from } }: Recipe, places: Places): string | undefined {
  try {
    return from && readManifest(confineTree(places, from)) ? from : undefined;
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
  const left = await present(run, file, target.label, target.wrapper?.site);
  await restoreCopy(run.out, target.copy, () => putCorrections(run, file, target));
  history[way === "undo" ? "redo" : "undo"].push(left);
  await saveHistory(run.out, history);
  return target.label;
}
