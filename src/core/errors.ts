/** Wrong usage or unusable input. The message names the file and the cause; the command exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
