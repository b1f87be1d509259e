// A page's bytes as text.
import { isUtf8 } from "node:buffer";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { InputError } from "../../core/errors.ts";

/** The standard says 1,024, but browsers start again when they meet a later declaration. */
const DECLARATION_BYTES = 8192;

/** What browsers assume of a page that is not UTF-8 and does not say what it is. Good enough for following links. */
export const WESTERN = "windows-1252";

/** The Encoding Standard's name for what cannot be decoded. */
const UNKNOWN = "replacement";

/** Enough for a byte order mark, or for the opening of an XML declaration in UTF-16. */
const MARK_BYTES = 8;
const MAY_DECLARE_ANOTHER = /(?:charset|encoding)\W*(?!utf-8)\w/i;

/** `charset` is the one in the HTTP headers. `given` is the user's, for a page that is not UTF-8 and names no other. */
export function encodingOf(bytes: Buffer, charset?: string, given?: string): string | undefined {
  const valid = isUtf8(bytes);
  // Most pages are UTF-8 and name no other encoding, which is much quicker to see than what they declare.
  const plain = valid && !MAY_DECLARE_ANOTHER.test(bytes.toString("latin1", 0, DECLARATION_BYTES));
  const declared = getEncoding(bytes, {
    defaultEncoding: valid ? "UTF-8" : UNKNOWN,
    transportLayerEncodingLabel: charset,
    maxBytes: plain ? MARK_BYTES : DECLARATION_BYTES,
  });
  if (declared === UNKNOWN) return given;
  return declared === "UTF-8" && !valid ? (given ?? declared) : declared;
}

/** An encoding is never guessed. Throws `InputError` where none is known. */
export function decodePage(bytes: Buffer, charset?: string, given?: string): string {
  const userEncoding = encodingOf(bytes, charset, given);
  if (!userEncoding) throw new InputError(`its encoding is not known; name it, as in --encoding ${WESTERN}`);
  return decodeBuffer(bytes, { userEncoding, maxBytes: 3 });
}
