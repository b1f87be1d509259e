// A page's bytes as text.
import { isUtf8 } from "node:buffer";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { InputError } from "../../core/errors.ts";

/** The standard says 1,024, but browsers start again when they meet a later declaration. */
const DECLARATION_BYTES = 8192;

/** What browsers assume of a page that is not UTF-8 and does not say what it is. */
export const WESTERN = "windows-1252";

/** Languages in Latin letters that windows-1252 lacks. Other scripts show in the text itself. */
const EASTERN_LANG = /<html[^<>]{0,500}\slang=["']?(?:bs|cs|hr|hu|lt|lv|pl|ro|sk|sl|sr|tr|vi)\b/i;

/** `charset` is the one in the HTTP headers. `legacy` is for a page that is not in the UTF-8 that it is taken for. */
export function encodingOf(bytes: Buffer, charset?: string, legacy?: string): string | undefined {
  const options = { defaultEncoding: "UTF-8", transportLayerEncodingLabel: charset, maxBytes: DECLARATION_BYTES };
  const declared = getEncoding(bytes, options);
  return declared === "replacement" || (declared === "UTF-8" && !isMostlyUtf8(bytes)) ? legacy : declared;
}

/** Throws `InputError` where the text would be garbled. */
export function decodePage(bytes: Buffer, charset?: string, legacy?: string): string {
  const encoding = encodingOf(bytes, charset, legacy);
  const text = decodeBuffer(bytes, { userEncoding: encoding ?? WESTERN, maxBytes: 3 });
  if (encoding || (!isUtf8(bytes) && isWestern(text))) return text;
  throw new InputError("its encoding is not known; name it, as in --encoding windows-1251");
}

/** A stray byte, as from a text that was cut inside a character, does not make it another encoding. */
function isMostlyUtf8(bytes: Buffer): boolean {
  if (isUtf8(bytes)) return true;
  const others = bytes.toString().replace(/[\0-\x7f]+/g, "");
  return others.replaceAll("\ufffd", "").length >= others.length / 2;
}

/** Accents stand among plain letters. Misread Cyrillic, Greek or Chinese gives long runs of them, and Japanese "ƒ". */
function isWestern(text: string): boolean {
  const others = text.replace(/[\0-\x7f\xa0]+/g, " ");
  const inRuns = others.match(/(?!(\S)\1\1)\S{3,}/g)?.join("").length ?? 0;
  return inRuns < others.replaceAll(" ", "").length / 3 + 1 && !/[\x80-\x9fƒ]/.test(others) && !EASTERN_LANG.test(text);
}
