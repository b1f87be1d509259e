// The operations that change a folder: what each writes, how the table follows, and what has to hold afterwards.
import { update } from "../../commands/update.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import { parseOverrides, printOverrides } from "../../io/overrides.ts";
import type { Places } from "../places.ts";
import type { Context } from "../protocol.ts";
import { type Recipe, recipeOf } from "../run/recipe.ts";
import { recordKey } from "../run/record-id.ts";
import { openRun, type Run, readIfThere } from "../run/store.ts";
import { inputsOf, type TypedPages } from "../start.ts";
import { change, type FolderChange, openToChange, type RunInView, type Told } from "./change.ts";
import { columnsOf, type FieldsByColumn, reshaped, sameColumns, withFieldsNamed } from "./columns.ts";
import { decided } from "./decisions.ts";
import { checkTaught, fieldsNow, movedExamples, withExample } from "./examples.ts";
import { putTexts } from "./history.ts";
import { type Correction, type Decision, describeCorrection, type Reshaping, type SiteSetting } from "./model.ts";
import { applyOverrides, rerun } from "./rerun.ts";

const CONFLICT = "Nothing was changed, as it would conflict with an earlier override or example.";

export async function correct(input: RunInView & { correction: Correction }, context: Context): Promise<Told> {
  const { correction } = input;
  const run = await openToChange(input, context);
  const planned = await plan(correction, run, context.places);
  return change(run, { ...planned, correction, label: describeCorrection(correction) }, context);
}

async function plan(correction: Correction, run: Run, places: Places): Promise<FolderChange> {
  const recipe = recipeOf(run, places);
  switch (correction.kind) {
    case "example":
    case "wanted":
      return {
        texts: await withExample(run, correction),
        work: (monitor) => rerun(run, recipe, monitor),
        check: checkTaught(correction, run),
      };
    case "locale":
    case "records":
      return { work: (monitor) => rerun(run, recipe, monitor, optionsFor(correction, recipe)) };
    case "rename":
    case "drop":
    case "merge":
    case "split":
      return planReshaping(correction, run, recipe, places);
    default:
      return planDecision(correction, run, recipe);
  }
}

function optionsFor(setting: SiteSetting, { command, options }: Recipe): Recipe["options"] {
  const { locale = [], records = {} } = options;
  if (setting.kind === "locale") return { locale: [...locale, `${setting.site}=${setting.to}`] };
  if (command !== "run")
    throw new InputError("That takes a new run, as this table keeps the wrappers of an earlier one.");
  return { records: { ...(typeof records === "string" ? { "*": records } : records), [setting.site]: setting.to } };
}

async function savedOverrides({ overridesFile }: Recipe): Promise<Overrides> {
  const text = await readIfThere(overridesFile);
  return text === undefined ? { version: 1 } : parseOverrides(text, overridesFile);
}

async function planDecision(decision: Decision, run: Run, recipe: Recipe): Promise<FolderChange> {
  return {
    texts: { [recipe.overridesFile]: printOverrides(await decided(await savedOverrides(recipe), decision, run)) },
    work: (monitor, restore) => applyOverrides(run, recipe, monitor, restore),
    check({ schema, entityOf }) {
      const [first, ...rest] = "records" in decision ? decision.records.map((id) => entityOf.get(recordKey(id))) : [];
      const isDecided = rest.every((entity) => (entity === first) === (decision.kind === "link"));
      if (!isDecided || !sameColumns(columnsOf(run.schema), columnsOf(schema))) throw new InputError(CONFLICT);
    },
  };
}

async function planReshaping(reshaping: Reshaping, run: Run, recipe: Recipe, places: Places): Promise<FolderChange> {
  const { overrides, columns } = reshaped(await savedOverrides(recipe), reshaping, run.schema);
  const moved = await movedExamples(run, columns);
  let expected: FieldsByColumn = columns;
  /** A field that an example added is named after its column. A first run shows what it is called in the new one. */
  const relearn = async (monitor: Monitor): Promise<void> => {
    await rerun(run, recipe, { ...monitor, onWarning: undefined });
    const now = fieldsNow(columns, await openRun(places, run.out));
    expected = new Map([...columns].map(([name, fields]) => [name, fields.map((field) => now(field) ?? field)]));
    await putTexts({ [recipe.overridesFile]: printOverrides(withFieldsNamed(overrides, now)) }, places);
    await rerun(run, recipe, monitor);
  };
  const isRelearned = Object.keys(moved).length > 0 && recipe.isRepeatable && recipe.command === "run";
  return {
    texts: { [recipe.overridesFile]: printOverrides(overrides), ...moved },
    work: (monitor, restore) => (isRelearned ? relearn(monitor) : applyOverrides(run, recipe, monitor, restore)),
    check({ schema }) {
      if (!sameColumns(expected, columnsOf(schema))) throw new InputError(CONFLICT);
    },
  };
}

export async function updateRun(
  input: RunInView & TypedPages & { complete?: boolean; heal?: boolean },
  context: Context,
): Promise<Told> {
  const run = await openToChange(input, context);
  const options = { out: run.out, inputs: inputsOf(input, context), complete: input.complete, heal: input.heal };
  // An update opens the files that the folder names, and this refuses those outside the workbench's folders.
  recipeOf(run, context.places);
  return change(run, { label: "Update", work: (monitor) => update({ ...options, ...monitor }) }, context);
}

/** Reads the pages of the last command again. */
export async function healRun(input: RunInView, context: Context): Promise<Told> {
  const run = await openToChange(input, context);
  const work = (monitor: Monitor): Promise<void> => rerun(run, recipeOf(run, context.places), monitor, { heal: true });
  return change(run, { label: "Heal the drifted fields", work }, context);
}
