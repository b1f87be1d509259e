// Reads JSON that people edit. An error names the file, the place in it and the cause.
import type { z } from "zod";
import { InputError, messageOf } from "./errors.ts";

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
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
    throw new InputError(`${name}: not valid JSON: ${cause}`);
  }
}

/** Refuses a file that a later sitefuse wrote, before its new keys are taken for mistakes. */
export function checkVersion(data: unknown, latest: number, name: string): void {
  if (!isObject(data) || typeof data.version !== "number" || data.version <= latest) return;
  throw new InputError(
    `${name}: format version ${data.version} is newer than this sitefuse reads (${latest}); upgrade sitefuse`,
  );
}

/** `nouns` say what an item of each list is called, by the list's key. */
export function checkJson<T>(shape: z.ZodType<T>, data: unknown, name: string, nouns: Record<string, string> = {}): T {
  // Most shapes are used once, so compiling them would take longer than it saves.
  const result = shape.safeParse(data, { error: causeOf, reportInput: true, jitless: true });
  if (result.success) return result.data;
  // A misspelt key is also a missing one, and the spelling is what to mend.
  const { issues } = result.error;
  const { path, message, input } = nearest(issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]);
  const isMissing = input === undefined && typeof path.at(-1) === "string";
  const place = placeOf(data, isMissing ? path.slice(0, -1) : path, nouns);
  throw new InputError(
    `${[name, ...place].join(", ")}: ${isMissing ? `"${String(path.at(-1))}" is missing` : message}`,
  );
}

/** A refinement that holds where `attempt` does not throw, and else says what it threw. */
export function accepted<T>(attempt: (value: T) => unknown): (value: T, context: z.RefinementCtx) => void {
  return (value, context) => {
    try {
      attempt(value);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error), input: value });
    }
  };
}

/** A refinement of a list whose items each have a name of their own. */
export function distinctNames(noun: string): (items: { name: string }[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const names = new Set<string>();
    for (const [at, { name }] of items.entries()) {
      if (names.has(name))
        context.addIssue({ code: "custom", path: [at], message: `another ${noun} has this name`, input: name });
      names.add(name);
    }
  };
}

const EXPECTED: Record<string, string> = {
  string: "text in quotes",
  boolean: "true or false",
  number: "a number",
  int: "a whole number",
  array: "a list in [ ]",
  tuple: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
};

function causeOf(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${EXPECTED[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `"${issue.keys[0]}" is not known; expected ${Object.keys((issue.inst as z.ZodObject).shape).join(", ")}`;
    case "too_small":
      return issue.origin === "string" ? "must be text in quotes, and not empty" : undefined;
    default:
      return undefined;
  }
}

/** Of the forms that a union allows, the one that was meant is of the right type and has the fewest faults. */
function nearest(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const [meant] = issue.errors
    .filter(([first]) => first.code !== "invalid_type" || first.path.length > 0)
    .sort((a, b) => a.length - b.length);
  return meant ? nearest({ ...meant[0], path: [...issue.path, ...meant[0].path] }) : issue;
}

/** An item of a list is called by its name, or else by its number. */
function placeOf(data: unknown, path: PropertyKey[], nouns: Record<string, string>): string[] {
  const place: string[] = [];
  let value = data;
  for (const [depth, key] of path.entries()) {
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    const list = String(path[depth - 1]);
    const noun = Object.hasOwn(nouns, list) ? nouns[list] : undefined;
    if (typeof key !== "number") place.push(`"${String(key)}"`);
    else if (noun === undefined) place.push(`entry ${key + 1}`);
    else
      place.splice(-1, 1, `${noun} ${isObject(value) && typeof value.name === "string" ? `"${value.name}"` : key + 1}`);
  }
  return place;
}
