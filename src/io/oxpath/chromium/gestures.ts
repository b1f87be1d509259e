import type { ElementHandle } from "playwright-core";
import type { Gesture, Keyword } from "../../../wrapper/oxpath/syntax/ast.ts";
import { REACH_MS } from "../../../wrapper/oxpath/tuning.ts";
import { type DomNode, optionIndex, submitForm } from "./in-page.ts";

export type GestureTarget = ElementHandle<DomNode>;

/** Does something to an element as a user would. Throws, with the cause, if it cannot be done. */
export async function perform(target: GestureTarget, tag: string, gesture: Gesture): Promise<void> {
  if ("keyword" in gesture) return await keyword(target, gesture.keyword);
  if (tag === "select") return await pick(target, "text" in gesture ? gesture.text : gesture.index);
  if ("index" in gesture) throw new Error("only a <select> has options");
  // Some fields, such as dates, cannot be typed into key by key; others react to keys alone.
  await target.fill(gesture.text, { timeout: REACH_MS * 5 });
  await target.press("End");
}

async function pick(select: GestureTarget, wanted: string | number): Promise<void> {
  const index = await select.evaluate(optionIndex, wanted);
  if (index < 0) throw new Error(`it has no option ${JSON.stringify(wanted)}`);
  // Styled menus keep their real <select> hidden.
  await select.selectOption({ index }, { force: true });
}

async function keyword(target: GestureTarget, word: Keyword): Promise<void> {
  switch (word) {
    case "click":
    case "nextclick":
    case "clkwithchange":
      return (await reachable(target)) ? target.click() : target.evaluate((element) => element.click());
    case "dblclick":
      return (await reachable(target)) ? target.dblclick() : target.dispatchEvent(word);
    case "mouseover":
      return (await reachable(target)) ? target.hover() : target.dispatchEvent(word);
    case "check":
    case "uncheck":
      return (await target.isChecked()) === (word === "check") ? undefined : keyword(target, "click");
    case "pressenter":
      return target.press("Enter");
    case "focus":
      return target.focus();
    case "submit":
      if (await target.evaluate(submitForm)) return;
      throw new Error("it is not in a form");
    default:
      return target.dispatchEvent(word);
  }
}

function reachable(target: GestureTarget): Promise<boolean> {
  return target.click({ trial: true, timeout: REACH_MS }).then(
    () => true,
    () => false,
  );
}
