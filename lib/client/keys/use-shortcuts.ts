import { useLayoutEffect, useRef, useSyncExternalStore } from "react";
import { getShortcuts, refreshListing, register, subscribe, type Shortcut } from "./registry";

export type { Shortcut };

const NONE: Shortcut[] = [];

/** Binds keys while the component is mounted. The list may be rebuilt on every render. */
export function useShortcuts(shortcuts: Shortcut[]): void {
  const latest = useRef(shortcuts);
  useLayoutEffect(() => {
    latest.current = shortcuts;
  });
  useLayoutEffect(() => register(latest), []);

  const listed = shortcuts.map(({ id, keys, label, enabled }) => [id, keys, label, enabled]).join();
  useLayoutEffect(() => refreshListing(), [listed]);
}

export function useRegisteredShortcuts(): Shortcut[] {
  return useSyncExternalStore(subscribe, getShortcuts, () => NONE);
}
