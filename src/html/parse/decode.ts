// A page's bytes as UTF-8.
import { isUtf8 } from "node:buffer";
import { InputError } from "../../core/errors.ts";

/** The standard says 1,024, but browsers start again when they meet a later declaration. */
const DECLARATION_BYTES = 8192;

/** What browsers assume of a page that is not UTF-8 and does not say what it is. Good enough for following links. */
export const WESTERN = "windows-1252";

/** The Encoding Standard's name for what cannot be decoded. */
const UNKNOWN = "replacement";

const BYTE_ORDER_MARK = Buffer.from("\ufeff");

const MAY_DECLARE_ANOTHER = /(?:charset|encoding)\W*(?!utf-8)\w/i;

/** `charset` is the one in the HTTP headers. `given` is the user's, for a page that is not UTF-8 and names no other. */
export async function encodingOf(bytes: Buffer, charset = "", given?: string): Promise<string | undefined> {
  const valid = isUtf8(bytes);
  // Most pages are UTF-8 and name no other encoding, which is much quicker to see than what they declare.
  const declarations = [`charset=${charset}`, bytes.toString("latin1", 0, DECLARATION_BYTES)];
  const mayBeUtf16 = bytes[0] === 0 || bytes[1] === 0;
  if (valid && !mayBeUtf16 && !declarations.some((text) => MAY_DECLARE_ANOTHER.test(text))) return "UTF-8";
  const { getEncoding } = await import("encoding-sniffer");
  const declared = getEncoding(bytes, {
    defaultEncoding: valid ? "UTF-8" : UNKNOWN,
    transportLayerEncodingLabel: charset,
    maxBytes: DECLARATION_BYTES,
  });
  if (declared === UNKNOWN) return given;
  return declared === "UTF-8" && !valid ? (given ?? declared) : declared;
}

/** Without a byte order mark. An encoding is never guessed: throws `InputError` where none is known. */
export async function asUtf8(bytes: Buffer, charset?: string, given?: string): Promise<Buffer> {
  const userEncoding = await encodingOf(bytes, charset, given);
  if (!userEncoding) throw new InputError(`its encoding is not known; name it, as in --encoding ${WESTERN}`);
  if (userEncoding === "UTF-8") return BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) ? bytes.subarray(3) : bytes;
  const { decodeBuffer } = await import("encoding-sniffer");
  return Buffer.from(decodeBuffer(bytes, { userEncoding, maxBytes: 3 }));
}
