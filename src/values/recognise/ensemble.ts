import { valueType } from "../registry.ts";
import { anyOf } from "./finders.ts";
import type { Find, Recogniser } from "./model.ts";

const loaded = new Map<string, Promise<Find> | Find | undefined>();

/** Every recogniser of a type, built in or added, as one. */
export async function loadRecogniser(type: string, added: readonly Recogniser[] = []): Promise<Find> {
  const { load, find } = valueType(type);
  if (!loaded.has(type)) loaded.set(type, load?.() ?? find);
  const builtIn = await loaded.get(type);
  const own = added.filter((recogniser) => recogniser.type === type).map(checked);
  return anyOf(...(builtIn ? [builtIn] : []), ...own);
}

function checked(recogniser: Recogniser): Find {
  return (text) =>
    recogniser.find(text).map(({ start, end, confidence }) => {
      if (start >= 0 && start < end && end <= text.length && confidence >= 0 && confidence <= 1) {
        return { start, end, confidence };
      }
      throw new RangeError(
        `the ${recogniser.type} recogniser gave ${start} to ${end} with confidence ${confidence}, in a text of length ${text.length}`,
      );
    });
}
