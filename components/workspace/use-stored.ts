import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A piece of text that this browser remembers. */
export function useStored(name: string): [string | null, (value: string) => void] {
  const key = `goldstep.${name}`;
  const value = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
  function store(next: string): void {
    localStorage.setItem(key, next);
    for (const listener of listeners) listener();
  }
  return [value, store];
}
