// Reads the data in a page's scripts. Nothing is ever run: what is not a literal is not read.
import { decodeHTMLStrict } from "entities/decode";
import { collapse } from "../core/text.ts";
import { readLiteral } from "./literal.ts";
import { readPayload, unflattenNuxt } from "./payloads.ts";

const OPENERS = /^(?:\s|<!--|<!\[CDATA\[|\/\/[ \t]*(?=<!)|\/\*\s*<!\[CDATA\[\s*\*\/){0,200}/;
const ASSIGNMENT = /(?<![\w$])([\w$]+)(?:["']\])?\s*=\s*(?=[[{]|JSON\.parse\()/g;
/** A double cannot hold every number of this length. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/**
 * The data in a script or an attribute; undefined if there is none. JSON gives its value, despite the usual faults.
 * A script that assigns literals gives an object with a member for each name:
 *
 *     readJson('window.state = {"id": 7}; var tags = ["a"];') // { state: { id: 7 }, tags: ["a"] }
 *
 * The payloads of Next.js and Nuxt give the data that they encode.
 */
export function readJson(text: string): unknown {
  const start = OPENERS.exec(text)?.[0].length ?? 0;
  const document = "[{".includes(text[start]) ? readDocument(text, start) : undefined;
  // The members of the flat array stay within a pointer's reach.
  const state = unflattenNuxt(document);
  return state ? { ...(document as object), ...state } : (document ?? readPayload(text) ?? readAssignments(text));
}

function readDocument(text: string, start: number): unknown {
  try {
    if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  } catch {
    // The lenient reading below is several times slower, so it comes second.
  }
  return readLiteral(text, start).value;
}

function readAssignments(script: string): unknown {
  const assigned = new Map<string, unknown>();
  const assignments = new RegExp(ASSIGNMENT);
  for (let match = assignments.exec(script); match; match = assignments.exec(script)) {
    const quoted = script.startsWith("JSON", assignments.lastIndex);
    const { value, end } = readLiteral(script, assignments.lastIndex + (quoted ? "JSON.parse(".length : 0));
    const data = typeof value === "string" ? readDocument(value, 0) : value;
    if (isContainer(data) && Object.keys(data).length > 0 && !assigned.has(match[1])) assigned.set(match[1], data);
    assignments.lastIndex = end;
  }
  return assigned.size > 0 ? Object.fromEntries(assigned) : undefined;
}

/** Follows an RFC 6901 pointer in which `*` is every item, and gives the texts found there. */
export function compilePointer(pointer: string): (data: unknown) => string[] {
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return (data) =>
    keys.reduce((values, key) => values.flatMap((value) => members(value, key)), [data]).flatMap(jsonTexts);
}

function members(value: unknown, key: string): unknown[] {
  // JSON-LD writes a list of one as the item alone.
  if (key === "*") return Array.isArray(value) ? value : [value];
  if (Array.isArray(value)) return /^(?:0|[1-9]\d*)$/.test(key) ? [value[Number(key)]] : [];
  return isContainer(value) && Object.hasOwn(value, key) ? [value[key]] : [];
}

/** The text of a string, number or boolean, or of each of those in an array. */
function jsonTexts(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value])
    .filter((item) => item !== undefined && typeof item !== "object")
    .map((item) => collapse(decodeHTMLStrict(String(item))));
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
