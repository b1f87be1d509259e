import { closeSync, fstatSync, openSync, readSync } from "node:fs";

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Up to `length` bytes of a file. */
export async function readBytes(file: string, offset: number, length: number): Promise<Buffer> {
  const handle = openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(handle).size - offset)));
    return bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(handle);
  }
}
