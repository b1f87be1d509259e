// What a user has typed or chosen outlasts a change of screen and a reload, for as long as the browser's tab is open.
import { useCallback, useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function kept<T>(key: string): T | undefined {
  return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
}

export function keep(key: string, value: unknown): void {
  if (value === undefined) sessionStorage.removeItem(key);
  else sessionStorage.setItem(key, JSON.stringify(value));
  for (const listener of listeners) listener();
}

/** An object whose parts all have defaults, and a function that changes some of them. */
export function useKept<T extends object>(key: string): [Partial<T>, (change: Partial<T>) => void] {
  const text = useSyncExternalStore(subscribe, () => sessionStorage.getItem(key));
  const change = useCallback((parts: Partial<T>) => keep(key, { ...kept<T>(key), ...parts }), [key]);
  return [useMemo(() => JSON.parse(text ?? "{}"), [text]), change];
}
