// Bytes that may lie inside archives, addressed so that any thread or worker can read them without the rest.
import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createInflateRaw } from "node:zlib";
import { InputError, messageOf } from "../../core/errors.ts";
import { isSystemError, readBytes } from "../bytes.ts";
import type { ByteLocation, ByteSpan, StoredFile } from "./model.ts";
import { makeScratch, SCRATCH } from "./scratch.ts";

/** A layer may unfold to a gigabyte, or to this many times its size. Pages of one template reach about 50. */
const MAX_RATIO = 200;
const FREE_BYTES = 2 ** 30;
const BLOCK_BYTES = 8 * 2 ** 20;
/** A decompressor may unfold a whole piece at once, to a thousand times its size. */
const PIECE_BYTES = 2 ** 16;

const unpacking = new Map<string, Promise<string>>();

/** Up to `length` of the bytes, as they are stored. */
export async function readAt(location: ByteLocation, offset: number, length: number): Promise<Buffer> {
  const { span = { offset: 0, length: Number.POSITIVE_INFINITY } } = location;
  const file = location.layers ? await unpack(location) : location.file;
  return readBytes(file, span.offset + offset, Math.max(0, Math.min(length, span.length - offset)));
}

/** The bytes from their start, in small pieces. */
export async function* streamOf(location: ByteLocation): AsyncGenerator<Buffer> {
  for (let offset = 0; ; offset += BLOCK_BYTES) {
    const block = await readAt(location, offset, BLOCK_BYTES);
    for (let at = 0; at < block.length; at += PIECE_BYTES) yield block.subarray(at, at + PIECE_BYTES);
    if (block.length < BLOCK_BYTES) return;
  }
}

/** A part of what `outer` holds, which must not be compressed. */
export function within({ file, layers, span: outer }: ByteLocation, span: ByteSpan): ByteLocation {
  return { file, layers, span: { ...span, offset: (outer?.offset ?? 0) + span.offset } };
}

/** The same file with one compression undone, by default that of its archive, so that it can be read at any offset. */
export function unpacked(stored: StoredFile, compression = stored.span?.compression): StoredFile {
  if (!compression) return stored;
  const { layers = [], span, stamp } = stored;
  const length = span?.length ?? (stored.layers ? Number.MAX_SAFE_INTEGER : stored.size);
  return { ...stored, layers: [...layers, { offset: span?.offset ?? 0, length, compression, stamp }], span: undefined };
}

/** The file that holds a location's last layer. It lasts until `dropUnpacked`, or the end of the process. */
export async function unpack({ file, layers = [] }: ByteLocation): Promise<string> {
  const span = layers.at(-1);
  if (!span) return file;
  const name = createHash("sha256").update(JSON.stringify([file, layers]));
  const target = join(SCRATCH, name.digest("hex"));
  if (existsSync(target)) return target;
  const source = { file, layers: layers.slice(0, -1), span };
  const work = unpacking.get(target) ?? unfold(source, target).finally(() => unpacking.delete(target));
  unpacking.set(target, work);
  return work;
}

async function unfold(source: ByteLocation & { span: ByteSpan }, target: string): Promise<string> {
  makeScratch();
  const { compression } = source.span;
  const zstd = compression === "zstd" ? await import("./zstd.ts") : undefined;
  let [read, written] = [0, 0];
  async function* packed(): AsyncGenerator<Buffer> {
    for await (const piece of streamOf(source)) {
      read += piece.length;
      yield piece;
    }
  }
  async function* bounded(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const piece of pieces) {
      written += piece.length;
      if (written > Math.max(FREE_BYTES, MAX_RATIO * read)) {
        throw new InputError(`it unpacks to over 1 GB, and past the limit of ${MAX_RATIO} times its size`);
      }
      yield piece;
    }
  }
  const partial = `${target}.${randomUUID()}`;
  try {
    const sink = createWriteStream(partial);
    if (zstd) await pipeline(zstd.decompressFrames(packed()), bounded, sink);
    else await pipeline(packed(), compression === "gzip" ? createGunzip() : createInflateRaw(), bounded, sink);
    renameSync(partial, target);
    return target;
  } catch (error) {
    rmSync(partial, { force: true });
    if (error instanceof InputError || isSystemError(error)) throw error;
    throw new InputError(`cannot be decompressed (${messageOf(error)})`);
  }
}
