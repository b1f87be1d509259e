// A page saved as a single file (RFC 2557). Its first HTML part is the page, and the others are frames and images.
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import mailsplit, { type SplitterChunk } from "@zone-eu/mailsplit";
import { InputError, messageOf } from "../../core/errors.ts";
import { isSystemError } from "../bytes.ts";
import { readOpening } from "../packed/decompress.ts";
import type { ByteLocation } from "../packed/model.ts";
import type { PageRef } from "./model.ts";

type Part = Extract<SplitterChunk, { type: "node" }>;

/** Holds the headers of the file and of its first part. */
const OPENING_BYTES = 2 ** 14;

export async function mainPart(bytes: Buffer): Promise<{ body: Buffer; charset?: string }> {
  const { part, encoded, isWhole } = await firstHtml(bytes).catch((error) => {
    throw new InputError(`not readable as MHTML (${messageOf(error)})`);
  });
  if (!part) throw new InputError("MHTML without an HTML part");
  if (!isWhole) throw new InputError("cut short");
  return { body: await buffer(Readable.from(encoded).pipe(part.getDecoder())), charset: part.charset || undefined };
}

/** Where and when the page was saved, if the file says so. */
export async function originOf(location: ByteLocation): Promise<Pick<PageRef, "url" | "fetched">> {
  // Whatever is wrong with the file is reported when its page is loaded.
  const opening = await readOpening(location, OPENING_BYTES).catch((error) => {
    if (!isSystemError(error)) throw error;
  });
  const { part } = (opening && (await firstHtml(opening).catch(() => undefined))) || {};
  if (!part) return {};
  const headerOf = ({ headers }: Part, name: string): string => (headers ? headers.getFirst(name) : "");
  const url = headerOf(part, "Content-Location").replace(/\s/g, "");
  const date = Date.parse(headerOf(part.parentNode || part, "Date"));
  return {
    url: /^https?:\/\/[^/@]+(?:\/|$)/i.test(url) && URL.canParse(url) ? url : undefined,
    fetched: date ? new Date(date).toISOString().replace(".000", "") : undefined,
  };
}

async function firstHtml(bytes: Buffer): Promise<{ part?: Part; encoded: Buffer[]; isWhole: boolean }> {
  let part: Part | undefined;
  const encoded: Buffer[] = [];
  const splitter = new mailsplit.Splitter();
  for await (const chunk of splitter.end(bytes) as AsyncIterable<SplitterChunk>) {
    if (part && chunk.type !== "body") return { part, encoded, isWhole: true };
    if (chunk.type === "node" && /html/.test(chunk.contentType || "")) part = chunk;
    else if (part && chunk.type === "body") encoded.push(chunk.value);
  }
  return { part, encoded, isWhole: Boolean(part?.root) };
}
