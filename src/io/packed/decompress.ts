// One page or table, decompressed in memory.
import zlib from "node:zlib";
import { InputError, messageOf } from "../../core/errors.ts";
import { isGzip } from "../bytes.ts";
import { readAt } from "./location.ts";
import type { ByteLocation } from "./model.ts";

const METHODS = {
  gzip: zlib.unzipSync,
  zlib: zlib.unzipSync,
  deflate: zlib.inflateRawSync,
  br: zlib.brotliDecompressSync,
};

/** By the first bytes, which are surer than a name or a header. */
export function compressionOf(bytes: Buffer): "gzip" | "zstd" | undefined {
  if (isGzip(bytes)) return "gzip";
  return /^(?:28b52ffd|5.2a4d18)/.test(bytes.toString("hex", 0, 4)) ? "zstd" : undefined;
}

export async function decompress(
  bytes: Buffer,
  method: keyof typeof METHODS | "zstd" | undefined,
  limit: number,
): Promise<Buffer> {
  try {
    if (method === "zstd") return await (await import("./zstd.ts")).decompressZstd(bytes, limit);
    return method ? METHODS[method](bytes, { maxOutputLength: limit }) : bytes;
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError) throw new InputError(`${tooLarge(limit)} when decompressed`);
    throw new InputError(`cannot be decompressed (${messageOf(error)})`);
  }
}

/** What a location holds, with the compression of its archive undone. */
export async function readWhole(location: ByteLocation, limit: number): Promise<Buffer> {
  const { length = 0, compression, crc32 } = location.span ?? {};
  const stored = length > limit ? undefined : await readAt(location, 0, limit + 1);
  if (!stored || stored.length > limit) throw new InputError(tooLarge(limit));
  const bytes = await decompress(stored, compression, limit);
  // Node has the function from 20.15 on.
  if (crc32 !== undefined && zlib.crc32 && zlib.crc32(bytes) !== crc32) {
    throw new InputError("damaged: its checksum in the archive is another");
  }
  return bytes;
}

/** The start of what a location holds, as far as it can be decompressed cheaply. */
export async function readOpening(location: ByteLocation, length: number): Promise<Buffer> {
  const stored = await readAt(location, 0, length);
  const partly = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
  try {
    const bytes = location.span?.compression ? zlib.inflateRawSync(stored, partly).subarray(0, length) : stored;
    return (isGzip(bytes) ? zlib.gunzipSync(bytes, partly) : bytes).subarray(0, length);
  } catch {
    return Buffer.alloc(0);
  }
}

function tooLarge(limit: number): string {
  return `larger than the limit of ${limit / 2 ** 20} MB`;
}
