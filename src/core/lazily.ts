/** Works something out when it is first asked for, and only then. */
export function lazily<T extends object>(compute: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= compute());
}
