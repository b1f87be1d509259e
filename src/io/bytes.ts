// The bytes of a file, on a disk or in an S3-compatible store.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export function isS3(file: string): boolean {
  return file.startsWith("s3://");
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Whether the operating system refused, as when a file is gone or may not be read. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}

/** Up to `length` bytes of a file. */
export async function readBytes(file: string, offset: number, length: number): Promise<Buffer> {
  if (length === 0) return Buffer.alloc(0);
  if (isS3(file)) return (await import("./s3.ts")).readObject(file, offset, length);
  const handle = openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(handle).size - offset)));
    return bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(handle);
  }
}
