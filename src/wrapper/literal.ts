// Reads a JavaScript literal by rewriting it as JSON, token by token.

const TOKEN = /\s+|[[\]{}:,"']|-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|void 0|![01]|[\p{L}_$][\p{L}\p{N}_$]*|\/[/*]/uy;
const BEFORE_COLON = /\s*:/y;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gis;

const CONSTANTS = new Map(
  Object.entries({
    true: "true",
    false: "false",
    null: "null",
    "!0": "true",
    "!1": "false",
    undefined: "null",
    "void 0": "null",
    NaN: "null",
  }),
);
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", "\n": "" };

/**
 * The literal that starts at an offset, and where reading stopped. Beyond JSON it takes bare keys, single quotes,
 * raw line breaks, comments and trailing commas. The value is undefined if there is code in it, or a name that
 * is not among the `variables`.
 */
export function readLiteral(
  source: string,
  start: number,
  variables?: ReadonlyMap<string, unknown>,
): { value?: unknown; end: number } {
  const json: string[] = [];
  let depth = 0;
  let at = start;
  while (json.length === 0 || depth > 0) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(source)?.[0];
    if (token === undefined) return { end: at };
    const from = at;
    at = tokenEnd(source, token, from);
    if (token[0] === "/" || token.trim() === "") continue;
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") {
      depth--;
      if (json.at(-1) === ",") json.pop();
    }
    const piece = "[]{}:,".includes(token) ? token : scalar(source, from, at, variables);
    if (piece === undefined) return { end: at };
    json.push(piece);
  }
  try {
    return { value: JSON.parse(json.join("")), end: at };
  } catch {
    return { end: at };
  }
}

function tokenEnd(source: string, token: string, from: number): number {
  if (token[0] === "/") {
    const closer = token === "//" ? "\n" : "*/";
    const close = source.indexOf(closer, from + 2);
    return close < 0 ? source.length : close + closer.length;
  }
  if (token !== '"' && token !== "'") return from + token.length;
  let at = from + 1;
  while (at < source.length && source[at] !== token) at += source[at] === "\\" ? 2 : 1;
  return at + 1;
}

function scalar(
  source: string,
  from: number,
  to: number,
  variables?: ReadonlyMap<string, unknown>,
): string | undefined {
  const text = source.slice(from, to);
  if (text[0] === '"' || text[0] === "'") return JSON.stringify(text.slice(1, -1).replace(ESCAPE, unescaped));
  BEFORE_COLON.lastIndex = to;
  // A long whole number is an identifier, and keeps every digit as text.
  if (BEFORE_COLON.test(source) || /^-?\d{16,}$/.test(text)) return JSON.stringify(text);
  if (variables?.has(text)) return JSON.stringify(variables.get(text));
  return /^[-.\d]/.test(text) ? JSON.stringify(Number(text)) : CONSTANTS.get(text);
}

function unescaped(_: string, byte?: string, unit?: string, point?: string, character = ""): string {
  const code = byte ?? unit ?? point;
  return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPED[character] ?? character);
}
