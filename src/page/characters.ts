// The character classes of the HTML standard's tokenizer.

export const SLASH = 0x2f;
export const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;

export function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c || code === 0x0d);
}

export function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

export function endsName(code: number): boolean {
  return code === GREATER_THAN || code === SLASH || isSpace(code);
}

export function lowerAscii(name: string): string {
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code >= 0x41 && code <= 0x5a) return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }
  return name;
}
