// A change to a folder does what it says and can be undone, or else changes nothing.
import { InputError } from "../../core/errors.ts";
import type { Monitor } from "../../core/monitor.ts";
import { confine } from "../places.ts";
import type { Context } from "../protocol.ts";
import { entitiesOfRecords, openRun, type Run, stampOf } from "../run/store.ts";
import { keepStep, putTexts, readHistory, restoreStep, saveHistory, type Texts } from "./history.ts";
import type { Correction } from "./model.ts";
import { describeOutcome, type TableState } from "./outcome.ts";

/** What the user is told. */
export interface Told {
  message: string;
}

export interface RunInView {
  out: string;
  /** Of the table that the user was looking at. */
  stamp?: string;
}

export interface FolderChange {
  /** The files of corrections, which are written before the work. */
  texts?: Texts;
  /** `restore` takes back what was written so far, but not the texts. */
  work: (monitor: Monitor, restore: () => Promise<void>) => Promise<unknown>;
  /** Throws if the result is not what was asked for. */
  check?: (after: Run & TableState) => void;
}

/** How a warning starts that is about an override which could not be applied. */
const UNAPPLIED = /^overrides, "\w+", entry \d+: /;

const AMONG_DOUBTS = /^[^:]+: nothing looks like /;

export async function openToChange({ out, stamp }: RunInView, context: Context): Promise<Run> {
  await recover({ out }, context);
  const run = await openRun(context.places, out);
  if (stamp !== undefined && stamp !== run.stamp)
    throw new InputError("Nothing was changed, as the table has changed since you saw it. It is shown as it is now.");
  return run;
}

export async function change(
  run: Run,
  { label, correction, texts = {}, work, check }: FolderChange & { label: string; correction?: Correction },
  { places, monitor }: Context,
): Promise<Told> {
  const { out } = run;
  const history = await readHistory(out);
  const before = { ...run, entityOf: entitiesOfRecords(run) };
  const step = await keepStep(out, label, Object.keys(texts));
  const cause = (warning: string): string => warning.replace(UNAPPLIED, "");
  const known = new Set(run.origin?.warnings.map(cause));
  let unapplied: string | undefined;
  const onWarning = (warning: string): void => {
    if (known.has(cause(warning)) || AMONG_DOUBTS.test(warning)) return;
    if (correction && UNAPPLIED.test(warning)) unapplied ??= cause(warning);
    else monitor.onWarning?.(warning);
  };
  try {
    await saveHistory(out, { ...history, pending: step.texts });
    await putTexts(texts, places);
    await work({ ...monitor, onWarning }, () => restoreStep(out, { ...step, texts: {} }, places));
    if (unapplied) throw new InputError(`Nothing was changed: ${unapplied}.`);
    const now = await openRun(places, out);
    const after = { ...now, entityOf: entitiesOfRecords(now) };
    check?.(after);
    const outcome = describeOutcome(before, after, correction);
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
export async function recover({ out: path }: RunInView, { places }: Context): Promise<void> {
  const out = confine(places, path);
  const { pending, ...history } = await readHistory(out);
  if (!pending) return;
  await putTexts(pending, places);
  await saveHistory(out, history);
}

export async function travel({ way, ...seen }: RunInView & { way: "undo" | "redo" }, context: Context): Promise<Told> {
  const { out } = await openToChange(seen, context);
  const history = await readHistory(out);
  const step = history[way].pop();
  if (!step) throw new InputError(`There is nothing to ${way}.`);
  const paths = Object.keys(step.texts).map((path) => confine(context.places, path));
  const left = await keepStep(out, step.label, paths);
  await restoreStep(out, step, context.places);
  history[way === "undo" ? "redo" : "undo"].push({ ...left, outcome: step.outcome });
  await saveHistory(out, history);
  return { message: `${way === "undo" ? "Undone" : "Redone"}: ${step.label}.` };
}
