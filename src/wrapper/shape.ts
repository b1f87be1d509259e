// Checks parsed JSON against a shape. Loading a schema library would take longer than extracting a small site.
import { InputError, messageOf } from "../errors.ts";

/** Throws if a value is wrong. `place` names it for the user, from the outside in. */
export type Check = (value: unknown, place: readonly string[]) => void;

export function fail(place: readonly string[], cause: string): never {
  throw new InputError(`${place.join(", ")}: ${cause}`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function must(be: string, holds: (value: unknown) => boolean): Check {
  return (value, place) => {
    if (!holds(value)) fail(place, `must be ${be}`);
  };
}

export const text = must("text in quotes", (value) => typeof value === "string");
export const flag = must("true or false", (value) => typeof value === "boolean");
export const filledText = must("text in quotes, and not empty", (value) => typeof value === "string" && value !== "");

/** An object with these keys and no others, so that a misspelt one is not silently ignored. */
export function object(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return (value, place) => {
    if (!isObject(value)) fail(place, "must be an object in { }");
    for (const [key, member] of Object.entries(value)) {
      const check = checks.get(key) ?? fail(place, `"${key}" is not known; expected ${[...checks.keys()].join(", ")}`);
      check(member, [...place, `"${key}"`]);
    }
    for (const key of Object.keys(required)) if (!(key in value)) fail(place, `"${key}" is missing`);
  };
}

/** A list whose items are called by their name, which is theirs alone, or else by their number. */
export function listOf(noun: string, check: Check): Check {
  return (value, place) => {
    if (!Array.isArray(value)) fail(place, "must be a list in [ ]");
    const names = new Set<string>();
    for (const [i, item] of value.entries()) {
      const name = `${noun} ${isObject(item) && typeof item.name === "string" ? `"${item.name}"` : i + 1}`;
      const itemPlace = [...place.slice(0, -1), name];
      if (names.has(name)) fail(itemPlace, `another ${noun} has this name`);
      names.add(name);
      check(item, itemPlace);
    }
  };
}

export function parseJson(content: string, name: string): unknown {
  try {
    // A byte order mark counts as space here.
    return JSON.parse(content.replace(/^\ufeff/, " "));
  } catch (error) {
    const cause = messageOf(error).replace(/ at position (\d+).*/, (_, offset) => {
      const lines = content.slice(0, Number(offset)).split("\n");
      return ` at line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
    });
    fail([name], `not valid JSON: ${cause}`);
  }
}
