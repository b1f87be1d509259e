// The operations that change a folder. Each does what it says and can be undone, or else changes nothing.
import { update } from "../../commands/update.ts";
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { snakeCase } from "../../core/text.ts";
import type { Overrides } from "../../integrate/overrides/model.ts";
import { parseOverrides, printOverrides } from "../../io/overrides.ts";
import { confine } from "../places.ts";
import type { Context } from "../protocol.ts";
import { recipeOf } from "../run/origin.ts";
import { recordKey } from "../run/record-id.ts";
import { entitiesOfRecords, openRun, type Run, readIfThere, stampOf } from "../run/store.ts";
import { inputsOf, type TypedPages } from "../start.ts";
import { columnsOf, type FieldsByColumn, reshaped, sameColumns, withFieldsNamed } from "./columns.ts";
import { decided } from "./decisions.ts";
import { checkTaught, fieldsNow, movedExamples, withExample } from "./examples.ts";
import { keepStep, putTexts, readHistory, restoreStep, saveHistory, type Texts } from "./history.ts";
import { type Correction, describeCorrection } from "./model.ts";
import { describeOutcome, type TableState } from "./outcome.ts";
import { applyOverrides, rerun } from "./rerun.ts";

/** What the user is told. */
export interface Told {
  message: string;
}

interface Target {
  out: string;
  /** Of the table that the user was looking at. */
  stamp?: string;
}

interface Change {
  label: string;
  texts?: Texts;
  /** `restore` takes back what was written so far, but not the texts. */
  work: (monitor: Monitor, restore: () => Promise<void>) => Promise<unknown>;
  /** Throws if the result is not what was asked for. */
  check?: (after: Run & TableState, warnings: string[]) => void;
  renamed?: { attribute: string; to: string };
}

const UNAPPLIED = /^overrides, "\w+", entry \d+: /;

export async function correct(input: Target & { correction: Correction }, context: Context): Promise<Told> {
  const { correction } = input;
  const run = await opened(input, context);
  const recipe = recipeOf(run, context.places);
  const label = describeCorrection(correction);
  if (correction.kind === "example" || correction.kind === "wanted") {
    const texts = await withExample(run, correction);
    const work = (monitor: Monitor): Promise<void> => rerun(run, recipe, monitor);
    return change(run, { label, texts, work, check: checkTaught(correction, run) }, context);
  }
  const file = recipe.overridesFile;
  const text = await readIfThere(file);
  const given: Overrides = text === undefined ? { version: 1 } : parseOverrides(text, file);
  const { overrides, columns } =
    correction.kind === "rename" ||
    correction.kind === "drop" ||
    correction.kind === "merge" ||
    correction.kind === "split"
      ? reshaped(given, correction, run.schema)
      : { overrides: await decided(given, correction, run), columns: columnsOf(run.schema) };
  const moved = await movedExamples(run, columns);
  const work: Change["work"] = async (monitor, restore) => {
    if (Object.keys(moved).length === 0 || !recipe.isRepeatable || recipe.command !== "run")
      return applyOverrides(run, recipe, monitor, restore);
    // The first run shows what the fields of the examples are called in their new columns.
    await rerun(run, recipe, { ...monitor, onWarning: undefined });
    const now = fieldsNow(new Map(columns), await openRun(context.places, run.out));
    for (const [name, fields] of columns)
      columns.set(
        name,
        fields.map((field) => now(field) ?? field),
      );
    await putTexts({ [file]: printOverrides(withFieldsNamed(overrides, now)) }, context.places);
    return rerun(run, recipe, monitor);
  };
  return change(
    run,
    {
      label,
      texts: { [file]: printOverrides(overrides), ...moved },
      work,
      check: (after, warnings) => checkDone(correction, columns, after, warnings),
      renamed: correction.kind === "rename" ? { ...correction, to: snakeCase(correction.to) } : undefined,
    },
    context,
  );
}

function checkDone(correction: Correction, columns: FieldsByColumn, after: TableState, warnings: string[]): void {
  const unapplied = warnings.find((warning) => UNAPPLIED.test(warning));
  if (unapplied) throw new InputError(`Nothing was changed: ${unapplied.replace(UNAPPLIED, "")}.`);
  const [first, ...rest] =
    "records" in correction ? correction.records.map((id) => after.entityOf.get(recordKey(id))) : [];
  const isDecided = rest.every((entity) => (entity === first) === (correction.kind === "link"));
  if (!isDecided || !sameColumns(columns, columnsOf(after.schema)))
    throw new InputError("Nothing was changed, as it would conflict with an earlier override or example.");
}

export interface Updating extends Target, TypedPages {
  complete?: boolean;
  heal?: boolean;
  /** Reads the pages of the last command again. */
  again?: boolean;
}

export async function updateRun(input: Updating, context: Context): Promise<Told> {
  const run = await opened(input, context);
  const recipe = recipeOf(run, context.places);
  const { complete, heal, again } = input;
  const work = (monitor: Monitor): Promise<unknown> =>
    again
      ? rerun(run, recipe, monitor, { heal })
      : update({ out: run.out, inputs: inputsOf(input, context), complete, heal, ...monitor });
  return change(run, { label: again ? "Heal the drifted fields" : "Update", work }, context);
}

async function opened({ out, stamp }: Target, context: Context): Promise<Run> {
  await recover({ out }, context);
  const run = await openRun(context.places, out);
  if (stamp !== undefined && stamp !== run.stamp)
    throw new InputError("Nothing was changed, as the table has changed since you saw it. It is shown as it is now.");
  return run;
}

async function change(run: Run, { label, texts = {}, work, check, renamed }: Change, context: Context): Promise<Told> {
  const { out } = run;
  const { places, monitor } = context;
  const history = await readHistory(out);
  const before = { ...run, entityOf: entitiesOfRecords(run) };
  const step = await keepStep(out, label, Object.keys(texts));
  const cause = (warning: string): string => warning.replace(UNAPPLIED, "");
  const known = new Set(run.origin?.warnings.map(cause));
  const warnings: string[] = [];
  const onWarning = (warning: string): void => {
    if (known.has(cause(warning))) return;
    warnings.push(warning);
    if (!UNAPPLIED.test(warning)) monitor.onWarning?.(warning);
  };
  try {
    await saveHistory(out, { ...history, pending: step.texts });
    await putTexts(texts, places);
    await work({ ...monitor, onWarning }, () => restoreStep(out, { ...step, texts: {} }, places));
    const now = await openRun(places, out);
    const after = { ...now, entityOf: entitiesOfRecords(now) };
    check?.(after, warnings);
    const outcome = describeOutcome(before, after, renamed);
    await saveHistory(out, { undo: [...history.undo, { ...step, outcome }], redo: [] });
    return { message: `Saved: ${label}. ${outcome}` };
  } catch (error) {
    if (stampOf(out) === run.stamp) await putTexts(step.texts, places);
    else await restoreStep(out, step, places);
    await saveHistory(out, history);
    throw error;
  }
}

/** Takes back a correction whose thread or process was stopped before it had written the folder. */
export async function recover({ out: path }: Target, { places }: Context): Promise<void> {
  const out = confine(places, path);
  const { pending, ...history } = await readHistory(out);
  if (!pending) return;
  await putTexts(pending, places);
  await saveHistory(out, history);
}

export async function travel({ way, ...target }: Target & { way: "undo" | "redo" }, context: Context): Promise<Told> {
  const { out } = await opened(target, context);
  const history = await readHistory(out);
  const step = history[way].pop();
  if (!step) throw new InputError(`There is nothing to ${way}.`);
  const left = await keepStep(
    out,
    step.label,
    Object.keys(step.texts).map((path) => confine(context.places, path)),
  );
  await restoreStep(out, step, context.places);
  history[way === "undo" ? "redo" : "undo"].push({ ...left, outcome: step.outcome });
  await saveHistory(out, history);
  return { message: `${way === "undo" ? "Undone" : "Redone"}: ${step.label}.` };
}
