// The character classes of the HTML standard's tokenizer.

export const AMPERSAND = 0x26;

const { charCodeAt } = String.prototype;

/** V8 keeps strings in many forms. Where more than four of them pass, it looks up `text.charCodeAt` at every call. */
export function codeAt(text: string, at: number): number {
  return charCodeAt.call(text, at);
}

export function isBlank(text: string): boolean {
  for (let at = 0, { length } = text; at < length; at++) if (!isSpace(codeAt(text, at))) return false;
  return true;
}

export function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c || code === 0x0d);
}

/** XPath's whitespace is XML's. */
export function isXmlSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d);
}

/** A hash of the first few visible characters; 0 if there are none. */
export function openingHash(text: string, count: number): number {
  let hash = 0;
  for (let at = 0, left = count, { length } = text; at < length && left > 0; at++) {
    const code = codeAt(text, at);
    if (isXmlSpace(code)) continue;
    hash = hashOn(hash, code);
    left--;
  }
  return hash;
}

export function hashOn(hash: number, code: number): number {
  return ((Math.imul(hash, 31) + code) & 0xfffffff) + 1;
}

export function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

export function lowerAscii(name: string): string {
  for (let at = 0, { length } = name; at < length; at++) {
    const code = codeAt(name, at);
    if (code >= 0x41 && code <= 0x5a) return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }
  return name;
}
