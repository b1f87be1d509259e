// What the JSON of web APIs has in common, whether it is read as a page or as a table.
import { isObject } from "./json.ts";

/** Keys that wrap the content of a response, and say nothing about it. */
export const ENVELOPE_KEY =
  /^_?(?:data|results?|records?|items?|rows|hits|docs|entries|edges|nodes?|(?<=_)source|embedded|response|payload|value|features|properties|attributes|fields)$/i;

/** `JSON.parse`, but the numbers that match `kept` stay text, as they are spelled. */
export function parseExactJson(text: string, kept: RegExp): unknown {
  // First as it stands, so that an error names the right place.
  const parsed = JSON.parse(text);
  if (!kept.test(text)) return parsed;
  const quoted = (token: string): string => (token[0] !== '"' && kept.test(token) ? `"${token}"` : token);
  return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g, quoted));
}

/** Whether an object is a list of records, each under its identifier. */
export function isKeyedById(value: unknown): value is Record<string, Record<string, unknown>> {
  const entries = isObject(value) ? Object.entries(value) : [];
  return entries.length > 2 && entries.every(([key, item]) => /\d/.test(key) && isObject(item));
}
