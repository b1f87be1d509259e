import { createRequire } from "node:module";
import type { RE2JS } from "re2js";
import { memoised } from "../core/collections.ts";
import { InputError, messageOf } from "../core/errors.ts";

/** Learning tries the same few patterns on column after column. */
const PATTERNS_KEPT = 2000;

/** A user's pattern, which runs in linear time. The engine is loaded on first use, since few wrappers need it. */
export const compilePattern = memoised((pattern): RE2JS => {
  const engine: typeof import("re2js") = createRequire(import.meta.url)("re2js");
  try {
    return engine.RE2JS.compile(pattern);
  } catch (error) {
    throw new InputError(`${JSON.stringify(pattern)} is not an RE2 pattern: ${messageOf(error)}`);
  }
}, PATTERNS_KEPT);
