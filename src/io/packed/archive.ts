// The files in a zip or tar archive. Nothing is extracted: each file is a span of the archive.
import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import { Readable } from "node:stream";
import { byText } from "../../core/collections.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { compressionOf } from "./decompress.ts";
import { readAt, streamOf, unpack, unpacked, within } from "./location.ts";
import type { ByteSpan, StoredFile } from "./model.ts";

export const ARCHIVE_NAME = /\.(?:zip|wacz|tar|tgz|tzst|tar\.(?:gz|zst))$/i;

const MAX_FILES = 2_000_000;
const TAR_HEADER_BYTES = 512;
/** A zip file's headers are small and many, and a read from S3 is a request. */
const READ_AHEAD_BYTES = 2 ** 18;
const [STORED, DEFLATED] = [0, 8];

interface Member extends ByteSpan {
  name: string;
  fault?: string;
}

/** In order of path, and without the hidden ones. An error gives the cause alone. */
export async function listArchive(stored: StoredFile, signal?: AbortSignal): Promise<StoredFile[]> {
  const start = await readAt(stored, 0, 4);
  const archive = unpacked(stored, compressionOf(start));
  const files = new Map<string, StoredFile>();
  try {
    const isZip = /^PK[^ -~]/.test((await readAt(archive, 0, 3)).toString("latin1"));
    for await (const { name, fault, ...span } of isZip ? zipMembers(archive) : tarMembers(archive)) {
      signal?.throwIfAborted();
      const parts = name.split("/").filter((part) => part !== "" && part !== ".");
      if (parts.some((part) => part.startsWith(".") || part === "__MACOSX")) continue;
      const path = parts.join("/");
      // As in unpacking, a later file replaces an earlier one of its name.
      files.set(path, { ...within(archive, span), path, size: span.length, stamp: archive.stamp, fault });
      if (files.size > MAX_FILES) throw new Error(`more than the limit of ${MAX_FILES.toLocaleString("en")} files`);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(`not a readable archive: ${messageOf(error)}`, { cause: error });
  }
  return [...files.values()].sort((a, b) => byText(a.path, b.path));
}

async function* tarMembers(archive: StoredFile): AsyncGenerator<Member> {
  const entries = (await import("tar-stream")).extract();
  const source = Readable.from(streamOf(archive)).on("error", (error) => entries.destroy(error));
  source.pipe(entries as unknown as NodeJS.WritableStream);
  for await (const entry of entries) {
    const { name, size, type } = entry.header;
    const fault = type === "file" ? undefined : "a link or a device";
    if (type !== "directory") yield { name, offset: entry.offset + TAR_HEADER_BYTES, length: size, fault };
    entry.resume();
  }
}

async function* zipMembers(archive: StoredFile): AsyncGenerator<Member> {
  const { default: yauzl } = await import("yauzl");
  let block: { offset: number; bytes: Buffer } = { offset: 0, bytes: Buffer.alloc(0) };
  const readAhead = async (offset: number, length: number): Promise<Buffer> => {
    if (offset < block.offset || offset + length > block.offset + block.bytes.length) {
      block = { offset, bytes: await readAt(archive, offset, Math.max(length, READ_AHEAD_BYTES)) };
    }
    return block.bytes.subarray(offset - block.offset, offset - block.offset + length);
  };
  class Reader extends yauzl.RandomAccessReader {
    override read(into: Buffer, at: number, length: number, offset: number, done: (error: Error | null) => void): void {
      readAhead(offset, length).then((bytes) => {
        done(bytes.copy(into, at) < length ? new Error("unexpected end of file") : null);
      }, done);
    }
  }
  const size = archive.layers ? statSync(await unpack(archive)).size : archive.size;
  const options = { autoClose: false, decodeStrings: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(), size, options);
  const entries = [];
  for await (const entry of zip.eachEntry()) if (entries.push(entry) > MAX_FILES) break;
  for (const entry of entries) {
    const { fileNameRaw, generalPurposeBitFlag, extraFields, compressionMethod, crc32 } = entry;
    // macOS and Info-ZIP write UTF-8 without setting the flag that says so.
    const name = isUtf8(fileNameRaw)
      ? fileNameRaw.toString().replaceAll("\\", "/")
      : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
    if (name.endsWith("/")) continue;
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const isKnown = compressionMethod === STORED || compressionMethod === DEFLATED;
    yield {
      name,
      offset: fileDataStart,
      length: entry.compressedSize,
      compression: compressionMethod === DEFLATED ? "deflate" : undefined,
      crc32,
      fault: entry.isEncrypted() ? "encrypted" : isKnown ? undefined : "compressed by another method than deflate",
    };
  }
}
