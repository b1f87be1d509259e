/** Remembers the latest few results by key. A failure is forgotten. */
export function memo<T>(size = 1): (key: unknown, make: () => Promise<T>) => Promise<T> {
  const results = new Map<string, Promise<T>>();
  return (key, make) => {
    const text = JSON.stringify(key);
    const result = results.get(text) ?? make();
    results.delete(text);
    results.set(text, result);
    result.catch(() => results.delete(text));
    for (const oldest of results.keys()) if (results.size > size) results.delete(oldest);
    return result;
  };
}
