// The data that Next.js and Nuxt leave in a page for their scripts, turned back into plain JSON.
import { claimName } from "../core/text.ts";
import { readLiteral } from "./literal.ts";

type Json = Record<string, unknown>;

const FLIGHT_CHUNK = /self\.__next_f\.push\(/g;
/** Props that say how an element is drawn. */
const MARKUP_PROPS = new Set(["children", "className", "style", "dangerouslySetInnerHTML"]);
/** How Nuxt marks what was reactive. The value itself follows. */
const NUXT_WRAPPERS = /^(?:(?:Shallow)?(?:Reactive|Ref)|skipHydrate)$/;
const NUXT_FUNCTION = /^\s*window\.__NUXT__\s*=\s*\(?function\s*\(([^)]*)\)\s*\{/;
/** References may nest without end. */
const DEEPEST = 64;

/** Nothing if the script is no such payload. */
export function readPayload(script: string): Json | undefined {
  if (/^\W{0,2}self\.__next_f/.test(script)) return readFlight(script);
  const call = NUXT_FUNCTION.exec(script);
  return call ? readNuxtCall(script, call) : undefined;
}

/**
 * React's Flight stream, which the app router pushes in chunks: rows of `ID:JSON` that refer to each other as "$ID".
 * Ids and the shape of the tree change from page to page, so it is read as the props of its components, by name.
 */
function readFlight(scripts: string): Json {
  const chunks = [...scripts.matchAll(FLIGHT_CHUNK)].map((push) => readLiteral(scripts, push.index + push[0].length));
  const rows = flightRows(chunks.map(({ value }) => (Array.isArray(value) && value[0] === 1 ? value[1] : "")).join(""));
  const resolved = new Map<string, unknown>();
  const resolve = (value: unknown, depth: number): unknown => {
    if (depth > DEEPEST) return null;
    if (typeof value !== "string") return mapMembers(value, (inner) => resolve(inner, depth + 1));
    if (!value.startsWith("$")) return value;
    // "$$5" is the text "$5", and "$D" starts a date.
    if (/^\$[$D]/.test(value)) return value.slice(value[1] === "$" ? 1 : 2);
    const id = value.slice(1);
    if (!resolved.has(id)) {
      resolved.set(id, null);
      const row = rows.get(id);
      resolved.set(id, typeof row === "string" ? row : resolve(row ?? null, depth + 1));
    }
    return resolved.get(id);
  };
  const props = new Map<string, unknown>();
  const pending = [...rows.values()];
  for (const value of pending) {
    if (typeof value !== "object" || value === null) continue;
    const isElement = Array.isArray(value) && value[0] === "$";
    for (const inner of Object.values((isElement ? value[3] : value) ?? {})) pending.push(inner);
    if (!isElement || !String(value[1]).startsWith("$")) continue;
    for (const [name, prop] of Object.entries(value[3] ?? {}))
      if (!MARKUP_PROPS.has(name) && !props.has(name)) props.set(name, resolve(prop, 0));
  }
  return Object.fromEntries(props);
}

/** A row of text is `ID:TLENGTH,` and that many bytes, with no line end. */
function flightRows(stream: string): Map<string, unknown> {
  const bytes = Buffer.from(stream);
  const rows = new Map<string, unknown>();
  for (let at = 0; at < bytes.length; ) {
    const [head, id, length] = /^([\da-f]*):(?:T([\da-f]+),)?/.exec(bytes.toString("latin1", at, at + 24)) ?? [""];
    const start = at + head.length;
    const lineEnd = length ? start + Number.parseInt(length, 16) : bytes.indexOf("\n", start);
    const end = lineEnd < 0 ? bytes.length : lineEnd;
    const text = bytes.toString("utf8", start, end);
    if (id) rows.set(id, length ? text : readLiteral(text, 0).value);
    at = length ? end : end + 1;
  }
  return rows;
}

/** Nuxt 3 writes its state with devalue: one array, in which every member is the index of its value. */
export function unflattenNuxt(data: unknown): Json | undefined {
  if (!Array.isArray(data)) return undefined;
  const [first] = data;
  const isNuxt = Array.isArray(first)
    ? NUXT_WRAPPERS.test(String(first[0]))
    : typeof first?.serverRendered === "number";
  if (!isNuxt) return undefined;
  const built = new Map<unknown, unknown>();
  const build = (index: unknown, depth: number): unknown => {
    if (built.has(index) || typeof index !== "number" || depth > DEEPEST) return built.get(index) ?? null;
    built.set(index, null);
    const value = data[index] ?? null;
    const member = (inner: unknown): unknown => build(inner, depth + 1);
    const [tag, ...rest] = Array.isArray(value) ? value : [];
    if (typeof tag !== "string") built.set(index, mapMembers(value, member));
    else if (tag === "Set") built.set(index, rest.map(member));
    else built.set(index, NUXT_WRAPPERS.test(tag) ? member(rest[0]) : tag === "Date" ? rest[0] : null);
    return built.get(index);
  };
  return withSteadyKeys(build(0, 0) as Json | null);
}

/** A fetch is keyed by its address or by a hash of it: "product-12" here is "product-13" on the next page. */
function withSteadyKeys(state: Json | null): Json {
  const fetched = Object.entries(state?.data ?? {}).map(([key, value]) => {
    const isHash = /^\$f[\w-]{20}|^(?=.*\d)[\dA-Za-z]{10}$/.test(key);
    return [isHash ? "fetch" : (/[a-z]+/i.exec(key.replace(/^\/api/, ""))?.[0] ?? key), value] as const;
  });
  const taken = new Set<string>();
  return { ...state, data: Object.fromEntries(fetched.map(([key, value]) => [claimName(key, taken), value])) };
}

/** Nuxt 2 writes `(function(a,b){return {…}}(1,"x"))`. The arguments are put in place of their names. */
function readNuxtCall(script: string, call: RegExpExecArray): Json | undefined {
  const names = call[1].split(",").map((name) => name.trim());
  const start = script.indexOf("return {", call[0].length - 1) + "return ".length;
  const { end } = readLiteral(script, start, new Map(names.map((name) => [name, null])));
  const given = /^;?\s*\}\)?\((.*?)\){1,2};?\s*$/s.exec(script.slice(end))?.[1] ?? "";
  const values = readLiteral(`[${given.replace(/(?<=^|,)Array\(\d+\)/g, "[]")}]`, 0).value;
  if (!Array.isArray(values)) return undefined;
  const { value } = readLiteral(script, start, new Map(names.map((name, at) => [name, values[at] ?? null])));
  return value ? { __NUXT__: value } : undefined;
}

function mapMembers(value: unknown, change: (member: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
}
