// Zstandard (RFC 8878), which Node 20 lacks. libzstd decodes one frame at a time, so the frames are found here.
import { createDCtx, decompressUsingDict, init } from "@bokuweb/zstd-wasm";
import { InputError } from "../../core/errors.ts";

const FRAME = 0xfd2fb528;
/** With any last four bits, it starts a frame that holds no content. */
const SKIPPABLE = 0x184d2a5;
/** The skippable frame in which a .warc.zst keeps the dictionary of its other frames. */
const DICTIONARY = 0x184d2a5d;
const BLOCK_BYTES = 2 ** 17;
/** A frame and its content both have to fit in WebAssembly's 2 GB. */
const MAX_FRAME_BYTES = 512 * 2 ** 20;

await init();
const context = createDCtx();

/** The content of each frame, none of which may be longer than `limit`. */
export async function* decompressFrames(
  source: AsyncIterable<Buffer> | Iterable<Buffer>,
  limit = MAX_FRAME_BYTES,
): AsyncGenerator<Uint8Array> {
  const input = new Input(source);
  let dictionary: Buffer = Buffer.alloc(0);
  while (await input.hasMore()) {
    const magic = await input.take(4);
    if (magic.readUInt32LE() >>> 4 !== SKIPPABLE) {
      const { frame, capacity } = await readFrame(magic, input, limit);
      yield decode(frame, dictionary, capacity, limit);
      continue;
    }
    const length = (await input.take(4)).readUInt32LE();
    if (length > limit) throw tooLarge(limit);
    const content = await input.take(length);
    if (magic.readUInt32LE() !== DICTIONARY) continue;
    dictionary = content.readUInt32LE() === FRAME ? await decompressZstd(content, limit) : content;
  }
}

export async function decompressZstd(bytes: Buffer, limit: number): Promise<Buffer> {
  const contents: Uint8Array[] = [];
  let length = 0;
  for await (const content of decompressFrames([bytes], limit)) {
    length += content.length;
    if (length > limit) throw tooLarge(limit);
    contents.push(content);
  }
  return Buffer.concat(contents);
}

/** Section 3.1.1. `capacity` is the size of the content if the frame states it, and else the most that it can be. */
async function readFrame(magic: Buffer, input: Input, limit: number): Promise<{ frame: Buffer; capacity: number }> {
  if (magic.readUInt32LE() !== FRAME) throw new Error("expected a Zstandard frame");
  const parts = [magic];
  const take = async (length: number): Promise<Buffer> => parts[parts.push(await input.take(length)) - 1];
  const [flags] = await take(1);
  const singleSegment = (flags >> 5) & 1;
  await take(1 - singleSegment + [0, 1, 2, 4][flags & 3]);
  const size = await take([singleSegment, 2, 4, 8][flags >> 6]);
  const stated = size.reduceRight((sum, byte) => sum * 256 + byte, 0) + (size.length === 2 ? 256 : 0);
  if (stated > limit) throw tooLarge(limit);
  let [blocks, stored] = [0, 0];
  for (let isLast = false; !isLast; blocks++) {
    const header = (await take(3)).readUIntLE(0, 3);
    const repeatsOneByte = ((header >> 1) & 3) === 1;
    stored += (await take(repeatsOneByte ? 1 : header >> 3)).length;
    // No encoder writes blocks that hold only a few bytes each.
    if (stored > limit || blocks > limit / 1024) throw tooLarge(limit);
    isLast = (header & 1) === 1;
  }
  if (flags & 4) await take(4);
  return { frame: Buffer.concat(parts), capacity: size.length > 0 ? stated : Math.min(blocks * BLOCK_BYTES, limit) };
}

function decode(frame: Buffer, dictionary: Buffer, capacity: number, limit: number): Uint8Array {
  try {
    return decompressUsingDict(context, frame, dictionary, { defaultHeapSize: capacity });
  } catch {
    throw capacity === limit ? tooLarge(limit) : new Error("a Zstandard frame is damaged");
  }
}

function tooLarge(limit: number): InputError {
  return new InputError(`larger than the limit of ${limit / 2 ** 20} MB when decompressed`);
}

/** Gives a stream's bytes in the lengths that are asked for. */
class Input {
  readonly #pieces: AsyncIterator<Buffer> | Iterator<Buffer>;
  #piece: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer> | Iterable<Buffer>) {
    this.#pieces = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  }

  async hasMore(): Promise<boolean> {
    if (this.#piece.length === 0) this.#piece = (await this.#pieces.next()).value ?? this.#piece;
    return this.#piece.length > 0;
  }

  async take(length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    for (let at = 0; at < length; ) {
      if (!(await this.hasMore())) throw new Error("unexpected end of file");
      const copied = this.#piece.copy(bytes, at);
      this.#piece = this.#piece.subarray(copied);
      at += copied;
    }
    return bytes;
  }
}
