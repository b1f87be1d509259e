// A JSON response as markup, with its keys as labels, so that it is learned from and read like any other page.
import { escapeText } from "entities/escape";
import { InputError, messageOf } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { ENVELOPE_KEY, isKeyedById, parseExactJson } from "../../core/responses.ts";
import { snakeCase } from "../../core/text.ts";
import { MAX_DEPTH } from "../limits.ts";

/** Numbers that a double would spell otherwise: long identifiers, and prices such as 19.90. */
const RESPELLED = /\d{16}|\.\d*0(?![\deE])/;

/** By how it starts. A page may start so too, after a script's stray output, but it ends with a tag. */
export function isJson(text: string): boolean {
  return /^\s*(?:(?:\[\s*)?\{\s*["}]|\[\s*\]\s*$)/.test(text) && !text.trimEnd().endsWith(">");
}

/**
 * An object is a `dl`, with a `div` of class KEY around each `dt` and `dd`. An array is a `ul`.
 * Stored wrappers address this markup, so it cannot change.
 */
export function jsonAsHtml(text: string): string {
  try {
    return `<!doctype html>${markup(parseExactJson(text, RESPELLED), "", 0)}`;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`not valid JSON (${messageOf(error)})`);
  }
}

/** `owner` goes before the labels of an object's entries: the `name` inside `brand` is "brand name". */
function markup(value: unknown, owner: string, depth: number): string {
  if (depth > MAX_DEPTH) throw new InputError(`nested deeper than the limit of ${MAX_DEPTH} elements`);
  if (isKeyedById(value)) {
    const items = Object.entries(value).map(([key, item]) => ({ key, ...item }));
    return markup(items, owner, depth);
  }
  if (Array.isArray(value))
    return `<ul>${value.map((item) => `<li>${markup(item, "", depth + 2)}</li>`).join("")}</ul>`;
  if (!isObject(value)) return escapeText(String(value ?? ""));
  const entries = Object.entries(value);
  const rows = entries.map(([key, inner]) => {
    if (inner === null) return "";
    const name = snakeCase(key);
    const label = `${owner} ${name.replaceAll("_", " ")}`.trim();
    const wraps = ENVELOPE_KEY.test(key) || (depth === 0 && entries.length === 1);
    return `<div class="${name}"><dt>${label}</dt><dd>${markup(inner, wraps ? owner : label, depth + 3)}</dd></div>`;
  });
  return `<dl>${rows.join("")}</dl>`;
}
