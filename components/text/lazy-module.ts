import { useEffect, useSyncExternalStore } from "react";

export interface LazyModule<T> {
  load(): void;
  get(): T | undefined;
  subscribe(listener: () => void): () => void;
}

/**
 * Unlike React.lazy, a module that is already here renders without suspending, and one that cannot be
 * fetched (offline) leaves the plain text in place until the next text asks for it.
 */
export function lazyModule<T>(fetchModule: () => Promise<T>): LazyModule<T> {
  const listeners = new Set<() => void>();
  let loaded: T | undefined;
  let requested = false;
  return {
    load() {
      if (requested) return;
      requested = true;
      fetchModule().then(
        (result) => {
          loaded = result;
          for (const listener of listeners) listener();
        },
        () => (requested = false),
      );
    },
    get: () => loaded,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useModule<T>(lazy: LazyModule<T>, needed = true): T | undefined {
  useEffect(() => {
    if (needed) lazy.load();
  }, [lazy, needed]);
  const loaded = useSyncExternalStore(lazy.subscribe, lazy.get, () => undefined);
  return needed ? loaded : undefined;
}
