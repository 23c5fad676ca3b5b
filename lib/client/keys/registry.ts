import { isInField, isTaken } from "./focus";
import { matchShortcut } from "./match";

export interface Shortcut {
  id: string;
  /** Such as "j", "shift+j", "mod+z", "1", "enter", "up" or "?". Empty for a command without a key. */
  keys: string[];
  label: string;
  group: string;
  run(event?: KeyboardEvent): void;
  enabled?: boolean;
  /** Also fires in a text field. For mod+enter and escape only. */
  inFields?: boolean;
  /** Fires again while the key is held. */
  repeat?: boolean;
}

type Source = { readonly current: Shortcut[] };

const sources: Source[] = [];
const listeners = new Set<() => void>();
let listing: Shortcut[] = [];

function enabledIn(source: Source): Shortcut[] {
  return source.current.filter((shortcut) => shortcut.enabled !== false);
}

function byPrecedence(): Shortcut[] {
  return sources.toReversed().flatMap(enabledIn);
}

function onKeyDown(event: KeyboardEvent): void {
  // Autofill sends keydown events that have no key.
  if (!event.key || isTaken(event)) return;
  const inField = isInField(event);
  const candidates = byPrecedence().filter((shortcut) => !inField || shortcut.inFields);
  const shortcut = matchShortcut(event, candidates);
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat || shortcut.repeat) shortcut.run(event);
}

/** The active shortcuts, the latest registered first. Each `run` calls the handler of that moment. */
export function getShortcuts(): Shortcut[] {
  return listing;
}

export function refreshListing(): void {
  const all = byPrecedence();
  listing = all
    .filter(({ id }, position) => all.findIndex((other) => other.id === id) === position)
    .map((shortcut) => ({
      ...shortcut,
      run: (event) =>
        byPrecedence()
          .find(({ id }) => id === shortcut.id)
          ?.run(event),
    }));
  for (const listener of listeners) listener();
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function register(source: Source): () => void {
  sources.push(source);
  window.addEventListener("keydown", onKeyDown);
  return () => {
    sources.splice(sources.indexOf(source), 1);
    if (sources.length === 0) window.removeEventListener("keydown", onKeyDown);
    refreshListing();
  };
}
