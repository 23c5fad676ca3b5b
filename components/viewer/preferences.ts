import { useSyncExternalStore } from "react";

const DEFAULTS = { sideBySide: false, changes: false, magnifier: true };
type Name = keyof typeof DEFAULTS;

const listeners = new Set<() => void>();
const values = new Map<Name, boolean>();
const storageKey = (name: Name): string => `goldstep.viewer.${name}`;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function read(name: Name): boolean {
  const value =
    values.get(name) ?? (localStorage.getItem(storageKey(name)) ?? String(DEFAULTS[name])) === "true";
  values.set(name, value);
  return value;
}

export function usePreference(name: Name): [boolean, (value: boolean) => void] {
  const value = useSyncExternalStore(
    subscribe,
    () => read(name),
    () => DEFAULTS[name],
  );
  function write(next: boolean): void {
    values.set(name, next);
    for (const listener of listeners) listener();
    localStorage.setItem(storageKey(name), String(next));
  }
  return [value, write];
}
